import { describe, expect, test } from "vitest";
import { bytesOnDisk } from "../../store/testing/scratch";
import { DEFAULT_SCOPES } from "./ehr";
import { failed } from "./problem";
import {
  advance,
  entryFor,
  handleOf,
  locationOf,
  newBrowser,
  patientSeenBy,
  PUBLIC_URL,
  setUp,
  startInstance,
} from "./testing/app";
import { CLIENT_ID, hang, startMockEhr, startServer, status } from "./testing/mock-ehr";

describe("begin", () => {
  test("asks for an EHR launch with PKCE and the FHIR base as audience", async () => {
    const { ehr, browser } = await setUp();
    expect(Object.fromEntries(locationOf(await browser.begin({ launch: "a b&c" })).searchParams)).toEqual({
      response_type: "code",
      client_id: CLIENT_ID,
      scope: `launch ${DEFAULT_SCOPES.join(" ")}`,
      redirect_uri: `${PUBLIC_URL}/callback`,
      aud: ehr.fhirUrl,
      launch: "a b&c",
      state: expect.stringMatching(/^[\w-]{32}$/),
      code_challenge: expect.stringMatching(/^[\w-]{43}$/),
      code_challenge_method: "S256",
    });
  });

  test.each([{}, { launch: "" }])("asks the EHR to pick a patient, given %j", async (query) => {
    const { browser } = await setUp();
    const { searchParams } = locationOf(await browser.begin(query));
    expect(searchParams.get("scope")).toBe(`launch/patient ${DEFAULT_SCOPES.join(" ")}`);
    expect(searchParams.has("launch")).toBe(false);
  });

  test("refuses an unlisted issuer before any request", async () => {
    const { ehr, browser } = await setUp();
    const stranger = await startMockEhr();
    const lookalikes = [`${ehr.fhirUrl}2`, `${ehr.fhirUrl}/tenant`, `${ehr.fhirUrl}?a`, ehr.url, "not a url"];
    for (const iss of [stranger.fhirUrl, ...lookalikes]) {
      expect(await browser.begin({ iss })).toEqual(failed("unknown-issuer"));
    }
    expect([...ehr.requests, ...stranger.requests]).toEqual([]);
  });

  test("takes an issuer with a trailing slash", async () => {
    const { ehr, browser } = await setUp();
    expect(locationOf(await browser.begin({ iss: `${ehr.fhirUrl}/` })).searchParams.get("aud")).toBe(
      ehr.fhirUrl,
    );
  });

  test("builds URLs from the public URL, whatever host the request names", async () => {
    const { ehr, launcher } = await setUp();
    const headers = { "x-forwarded-host": "proxy.test", "x-forwarded-proto": "http" };
    const begun = await launcher.begin(
      new Request(`http://inner.test/launch?iss=${ehr.fhirUrl}`, { headers }),
    );
    expect(locationOf(begun).searchParams.get("redirect_uri")).toBe(`${PUBLIC_URL}/callback`);

    const { search } = await newBrowser().authorize(begun);
    const cookie = begun.response.headers.get("set-cookie").split(";")[0];
    const done = await launcher.complete(
      new Request(`http://inner.test/callback${search}`, { headers: { ...headers, cookie } }),
    );
    expect(locationOf(done).href).toMatch(/^https:\/\/atlas\.test\/chart\/[\w-]{32}$/);
  });
});

describe("complete", () => {
  test("opens a session with the patient, user and scopes that the EHR granted", async () => {
    const { ehr, browser } = await setUp();
    const patient = `e${"Ab.9-".repeat(26)}`;
    ehr.tokenResponse = { scope: "openid  patient/Patient.read" };
    const session = await browser.session(await browser.launch(patient));
    expect(session).toMatchObject({
      patientId: patient,
      user: "Practitioner/7",
      scopes: ["openid", "patient/Patient.read"],
    });
    expect(await patientSeenBy(session)).toBe(patient);
  });

  test("lets a state be used once, even by two callbacks at the same moment", async () => {
    const { ehr, browser, anotherInstance } = await setUp();
    const other = await anotherInstance();
    const callback = await browser.authorize(await browser.begin());
    const outcomes = await Promise.all([browser.complete(callback), browser.complete(callback, other)]);
    expect(outcomes.map(({ kind, problem }) => problem ?? kind).sort()).toEqual([
      "launch-expired",
      "redirect",
    ]);
    expect(ehr.count("/token")).toBe(1);
  });

  test("refuses a state that is old, unknown or absent", async () => {
    const { browser } = await setUp();
    const callback = await browser.authorize(await browser.begin());
    expect(await browser.complete(`${PUBLIC_URL}/callback?code=c&state=s`)).toEqual(failed("launch-expired"));
    expect(await browser.complete(`${PUBLIC_URL}/callback?code=c`)).toEqual(failed("launch-expired"));
    advance(601);
    expect(await browser.complete(callback)).toEqual(failed("launch-expired"));
  });

  test("refuses a callback in a browser other than the one that began", async () => {
    const { ehr, launcher, browser } = await setUp();
    const [cookieless, other] = [newBrowser(launcher, ehr.fhirUrl), newBrowser(launcher, ehr.fhirUrl)];
    await other.begin();
    for (const stranger of [cookieless, other]) {
      const callback = await browser.authorize(await browser.begin());
      expect(await stranger.complete(callback)).toEqual(failed("cookie-blocked"));
    }
    expect(ehr.count("/token")).toBe(0);
  });

  test("refuses a code that another issuer says it sent", async () => {
    const { ehr, browser } = await setUp();
    const from = async (iss) =>
      browser.complete(`${await browser.authorize(await browser.begin())}&iss=${iss}`);
    expect(await from("https://other.test")).toEqual(failed("bad-token"));
    expect(ehr.count("/token")).toBe(0);
    expect((await from(ehr.url)).kind).toBe("redirect");
  });

  test.each([
    ["access_denied", "access-denied"],
    ["invalid_scope", "ehr-refused"],
    ["temporarily_unavailable", "ehr-unreachable"],
  ])("reports the error %s as %s", async (error, problem) => {
    const { browser } = await setUp();
    const state = locationOf(await browser.begin()).searchParams.get("state");
    expect(await browser.complete(`${PUBLIC_URL}/callback?state=${state}&error=${error}`)).toEqual(
      failed(problem),
    );
  });

  test.each([
    [{ patient: undefined }, "no-patient"],
    [{ patient: "" }, "no-patient"],
    [{ patient: "1,2" }, "bad-token"],
    [{ patient: ".." }, "bad-token"],
    [{ access_token: undefined }, "bad-token"],
    [{ access_token: "a\nb" }, "bad-token"],
    [{ token_type: "DPoP" }, "bad-token"],
  ])("reports a token response with %o as %s", async (change, problem) => {
    const { ehr, browser } = await setUp();
    ehr.tokenResponse = change;
    expect(await browser.launch()).toEqual(failed(problem));
  });

  test("takes a token response that leaves out all it may", async () => {
    const { ehr, browser } = await setUp();
    ehr.tokenResponse = {
      token_type: "bearer",
      expires_in: undefined,
      scope: undefined,
      refresh_token: null,
    };
    const session = await browser.session(await browser.launch());
    expect(session.scopes).toEqual(["launch", ...DEFAULT_SCOPES]);
  });

  test.each([
    ["refuses", status(400), "ehr-refused"],
    ["fails", status(503), "ehr-unreachable"],
    ["hangs", hang, "ehr-unreachable"],
    ["stalls in the body", (_, outgoing) => hang(outgoing.writeHead(200).write("{")), "ehr-unreachable"],
    ["drops the connection", (_, outgoing) => hang(outgoing.destroy()), "ehr-unreachable"],
    ["sends over 1 MB", () => Response.json({ padding: "x".repeat(1_000_000) }), "ehr-unreachable"],
    ["sends a page", () => new Response("<html>"), "bad-token"],
  ])("names the problem when the token endpoint %s", async (_, route, problem) => {
    const { ehr, browser } = await setUp({}, { timeouts: { authMs: 1000, fhirMs: 1000 } });
    ehr.routes["/token"] = route;
    expect(await browser.launch()).toEqual(failed(problem));
    expect(ehr.count("/token")).toBe(1);
  });

  test("does not follow a token endpoint's redirect", async () => {
    const { ehr, browser } = await setUp();
    const elsewhere = await startServer(status(200));
    ehr.routes["/token"] = status(307, { location: elsewhere.url });
    expect(await browser.launch()).toEqual(failed("ehr-refused"));
    expect(elsewhere.requests).toEqual([]);
  });

  test("finishes on another instance", async () => {
    const { browser, anotherInstance } = await setUp();
    const done = await browser.complete(
      await browser.authorize(await browser.begin()),
      await anotherInstance(),
    );
    expect(await patientSeenBy(await browser.session(done))).toBe("p1");
  });

  test("keeps two EHRs apart when both have a patient with one id", async () => {
    const ehrs = [await startMockEhr(), await startMockEhr()];
    const browser = newBrowser(await startInstance(ehrs.map((ehr) => entryFor(ehr))));
    const begun = [];
    for (const ehr of ehrs) begun.push(await browser.begin({ iss: ehr.fhirUrl, launch: "1" }));
    for (const [index, ehr] of ehrs.entries()) {
      const session = await browser.session(await browser.complete(await browser.authorize(begun[index])));
      expect([session.ehr.issuer, await patientSeenBy(session)]).toEqual([ehr.fhirUrl, "1"]);
      expect(ehr.count("/fhir/Patient")).toBe(1);
    }
  });

  test("leaves no token in the browser, the session object or the database file", async () => {
    const { ehr, browser, database } = await setUp();
    const begun = await browser.begin({ launch: "patient-one" });
    const callback = await browser.authorize(begun);
    const done = await browser.complete(callback);
    const [[access, { refresh }]] = ehr.accessTokens;
    const verifier = ehr.requests.find(({ path }) => path === "/token").form.get("code_verifier");

    const visible = JSON.stringify([
      [...begun.response.headers],
      [...done.response.headers],
      await browser.session(done),
    ]);
    for (const secret of [access, refresh, verifier]) expect(visible).not.toContain(secret);
    const keys = [handleOf(done), callback.searchParams.get("state"), browser.cookies().split("=")[1]];
    const disk = bytesOnDisk(database);
    expect(
      [access, refresh, verifier, "patient-one", ...keys].filter((secret) => disk.includes(secret)),
    ).toEqual([]);
  });
});
