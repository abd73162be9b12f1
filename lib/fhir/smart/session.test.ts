import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { openTestStore } from "../../store/testing/scratch";
import { advance, handleOf, patientSeenBy, setUp, signal } from "./testing/app";
import { hang, startServer, status } from "./testing/mock-ehr";

async function launched(prepare = () => undefined, options = {}) {
  const app = await setUp({}, options);
  prepare(app.ehr);
  const done = await app.browser.launch();
  return { ...app, done, open: (instance) => app.browser.session(done, instance) };
}

describe("limits", () => {
  test("a session ends when idle, and each use resets that clock", async () => {
    const { open } = await launched();
    for (const minutes of [14, 14]) {
      advance(minutes * 60);
      expect(await open()).not.toBeNull();
    }
    advance(15 * 60);
    expect(await open()).toBeNull();
  });

  test("a session ends at the absolute limit, however busy", async () => {
    const { open } = await launched();
    for (let minutes = 10; minutes < 60; minutes += 10) {
      advance(600);
      expect(await open()).not.toBeNull();
    }
    advance(600);
    expect(await open()).toBeNull();
  });

  test("a session ends when its EHR leaves the configuration", async () => {
    const { open, anotherInstance } = await launched();
    expect(await open(await anotherInstance({ issuer: "https://other.test" }))).toBeNull();
  });
});

describe("fetch", () => {
  test("sends the token nowhere but the FHIR base", async () => {
    const { ehr, open } = await launched();
    const elsewhere = await startServer(status(200));
    const session = await open();
    const before = ehr.requests.length;
    for (const url of [
      `${elsewhere.url}/fhir/Patient`,
      `${ehr.fhirUrl}2/Patient`,
      `${ehr.fhirUrl}/../token`,
    ]) {
      await expect(session.fetch(url, { signal })).rejects.toThrow("outside the EHR's FHIR base");
    }
    expect([...elsewhere.requests, ...ehr.requests.slice(before)]).toEqual([]);
    expect((await session.fetch(`${ehr.fhirUrl}?_getpages=2`, { signal })).status).toBe(200);
    expect(ehr.requests.at(-1).headers.accept).toBe("application/fhir+json");
  });

  test("follows no redirect", async () => {
    const { ehr, open } = await launched();
    const elsewhere = await startServer(status(200));
    ehr.routes.fhir = status(302, { location: elsewhere.url });
    expect(await patientSeenBy(await open())).toBe(302);
    expect(elsewhere.requests).toEqual([]);
  });

  test("gives up on a silent EHR, or sooner if the caller does", async () => {
    const { ehr, open } = await launched(undefined, { timeouts: { authMs: 10_000, fhirMs: 200 } });
    ehr.routes.fhir = hang;
    const session = await open();
    await expect(session.fetch("Patient", { signal })).rejects.toMatchObject({ name: "TimeoutError" });
    const caller = new AbortController();
    const pending = session.fetch("Patient", { signal: caller.signal });
    caller.abort();
    await expect(pending).rejects.toMatchObject({ name: "AbortError" });
  });
});

describe("refresh", () => {
  test("comes a minute before expiry, and no earlier", async () => {
    const { ehr, open } = await launched();
    advance(500);
    const session = await open();
    expect(ehr.refreshes()).toBe(0);
    advance(11);
    expect(await patientSeenBy(session)).toBe("p1");
    expect([ehr.refreshes(), ehr.count("/fhir/Patient")]).toEqual([1, 1]);
  });

  test("does not run on every request when tokens last under a minute", async () => {
    const { ehr, open } = await launched((ehr) => (ehr.tokenResponse = { expires_in: "50" }));
    await patientSeenBy(await open());
    expect(ehr.refreshes()).toBe(0);
    advance(26);
    await patientSeenBy(await open());
    expect(ehr.refreshes()).toBe(1);
  });

  test("runs once for parallel searches that each meet a 401", async () => {
    const { ehr, open } = await launched();
    const session = await open();
    ehr.accessTokens.clear();
    expect(await Promise.all(Array.from({ length: 8 }, () => patientSeenBy(session)))).toEqual(
      Array(8).fill("p1"),
    );
    expect(ehr.refreshes()).toBe(1);
  });

  test("retries a request once, and a second 401 leaves the session open", async () => {
    const { ehr, open } = await launched();
    ehr.routes.fhir = status(401);
    expect(await patientSeenBy(await open())).toBe(401);
    expect([ehr.refreshes(), ehr.count("/fhir/Patient")]).toEqual([1, 2]);
    expect(await open()).not.toBeNull();
  });

  test("runs once across instances", async () => {
    const { ehr, launcher, open, anotherInstance } = await launched();
    const instances = [launcher, await anotherInstance(), await anotherInstance()];
    ehr.routes["/token"] = (request) => sleep(100).then(() => ehr.standard["/token"](request));
    advance(571);
    const sessions = await Promise.all([...instances, ...instances].map(open));
    expect(await Promise.all(sessions.map(patientSeenBy))).toEqual(Array(6).fill("p1"));
    expect(ehr.refreshes()).toBe(1);
  });

  test("takes over from an instance that died holding the lease", async () => {
    const { ehr, done, database, open } = await launched();
    advance(571);
    await (await openTestStore(database)).sessions.lease(handleOf(done), 0, Date.now() + 20_000);
    const waiting = open();
    await sleep(100);
    expect(ehr.refreshes()).toBe(0);
    advance(21);
    expect(await patientSeenBy(await waiting)).toBe("p1");
  });

  test("keeps a refresh token that the EHR does not rotate, and takes a narrower scope", async () => {
    const { ehr, open } = await launched((ehr) => (ehr.rotatesRefreshTokens = false));
    ehr.tokenResponse = { refresh_token: undefined, patient: undefined, scope: "patient/Patient.rs" };
    for (const refreshes of [1, 2]) {
      advance(571);
      expect(await open()).toMatchObject({ patientId: "p1", scopes: ["patient/Patient.rs"] });
      expect(ehr.refreshes()).toBe(refreshes);
    }
  });

  test("rides out an outage on the old token, and recovers after it", async () => {
    const { ehr, open } = await launched();
    ehr.routes["/token"] = status(503);
    advance(520);
    expect(await patientSeenBy(await open())).toBe("p1");
    expect(ehr.refreshes()).toBe(1);
    advance(60);
    expect(await open()).toBeNull();
    ehr.routes = {};
    expect(await patientSeenBy(await open())).toBe("p1");
  });

  test.each([
    ["is refused", (ehr) => (ehr.routes["/token"] = status(400))],
    ["names another patient", (ehr) => (ehr.tokenResponse = { patient: "p2" })],
  ])("ends the session with its token when it %s", async (_, change) => {
    const { ehr, open } = await launched();
    change(ehr);
    advance(520);
    const session = await open();
    expect(await patientSeenBy(session)).toBe("p1");
    advance(60);
    expect(await patientSeenBy(session)).toBe(401);
    expect(await open()).toBeNull();
    expect(ehr.refreshes()).toBe(1);
  });

  test("ends the session when the EHR rejects a token that can't be renewed", async () => {
    const { ehr, open } = await launched((ehr) => (ehr.tokenResponse = { refresh_token: undefined }));
    ehr.accessTokens.clear();
    expect(await patientSeenBy(await open())).toBe(401);
    expect(await open()).toBeNull();
    expect(ehr.refreshes()).toBe(0);
  });

  test("does not bring back a session that ended meanwhile", async () => {
    const { ehr, done, database, open } = await launched();
    const store = await openTestStore(database);
    ehr.routes["/token"] = (request) =>
      store.sessions.remove(handleOf(done)).then(() => ehr.standard["/token"](request));
    advance(571);
    expect(await open()).toBeNull();
    expect(await store.sessions.read(handleOf(done))).toBeNull();
  });
});

test("a rotated refresh token outlives one failed write to the database", async () => {
  const storage = await openTestStore();
  const { ehr, browser } = await setUp({}, { storage });
  const launched = await browser.launch();
  vi.spyOn(storage.sessions, "replace").mockRejectedValueOnce(new Error("The connection dropped."));
  for (const refreshes of [1, 2]) {
    advance(560);
    expect([await patientSeenBy(await browser.session(launched)), ehr.refreshes()]).toEqual([
      "p1",
      refreshes,
    ]);
  }
});
