import { describe, expect, test } from "vitest";
import { handleOf, newBrowser, patientSeenBy, PUBLIC_URL, setUp } from "./testing/app";
import { hang } from "./testing/mock-ehr";

const PATIENTS = Array.from({ length: 50 }, (_, index) => `p${index}`);

describe("the cookie", () => {
  test.each([
    [PUBLIC_URL, /^__Host-atlas-\w+=[\w-]{32}$/],
    ["http://localhost:3000", /^atlas-\w+=[\w-]{32}$/],
  ])("works in a cross-site frame and is hidden from scripts, at %s", async (publicUrl, pattern) => {
    const { browser } = await setUp({}, { publicUrl });
    const [pair, ...attributes] = (await browser.begin()).response.headers.get("set-cookie").split("; ");
    expect(pair).toMatch(pattern);
    expect(attributes.sort()).toEqual(["HttpOnly", "Partitioned", "Path=/", "SameSite=None", "Secure"]);
  });

  test("stays one cookie through fifty launches", async () => {
    const { browser } = await setUp();
    const first = await browser.launch("first");
    for (const patient of PATIENTS) await browser.launch(patient);
    expect(browser.cookies().split("; ")).toHaveLength(1);
    expect(await patientSeenBy(await browser.session(first))).toBe("first");
  });

  test("keeps fifty simultaneous first launches apart, within 4 KB", async () => {
    const { browser } = await setUp();
    const outcomes = await Promise.all(PATIENTS.map((patient) => browser.launch(patient)));
    const sessions = await Promise.all(outcomes.map((outcome) => browser.session(outcome)));
    expect(sessions.map(({ patientId }) => patientId)).toEqual(PATIENTS);
    expect(await Promise.all(sessions.map(patientSeenBy))).toEqual(PATIENTS);
    expect(browser.cookies().length).toBeLessThan(4096);
  });

  test("is needed as well as the handle", async () => {
    const { ehr, launcher, browser } = await setUp();
    const other = newBrowser(launcher, ehr.fhirUrl);
    const [mine] = [await browser.launch("p1"), await other.launch("p2")];
    expect(await other.session(mine)).toBeNull();
    expect(await launcher.session(handleOf(mine), null)).toBeNull();
    expect(await launcher.session(handleOf(mine), "=; %; __Host-atlas-1=%E0")).toBeNull();
    expect(await launcher.session("unknown", browser.cookies())).toBeNull();
    expect(await launcher.session(handleOf(mine), `a=b; ${browser.cookies()}`)).not.toBeNull();
  });
});

describe("a second user's launch", () => {
  test("ends the first user's sessions in that browser alone", async () => {
    const { ehr, launcher, browser } = await setUp();
    const other = newBrowser(launcher, ehr.fhirUrl);
    const [first, second, elsewhere] = await Promise.all([
      browser.launch("p1"),
      browser.launch("p2"),
      other.launch("p3"),
    ]);
    ehr.claims = { fhirUser: "Practitioner/8" };
    const next = await browser.launch("p1");
    expect([await browser.session(first), await browser.session(second)]).toEqual([null, null]);
    expect((await browser.session(next)).user).toBe("Practitioner/8");
    expect((await other.session(elsewhere)).user).toBe("Practitioner/7");
  });

  test("ends nothing until its id_token is verified", async () => {
    const { ehr, browser } = await setUp();
    const first = await browser.launch();
    ehr.claims = { fhirUser: "Practitioner/8", aud: "another app" };
    expect((await browser.launch()).problem).toBe("bad-token");
    expect(await browser.session(first)).not.toBeNull();
  });
});

describe("sign-out", () => {
  const signOut = (launcher, outcome, headers, method = "POST") =>
    launcher.signOut(handleOf(outcome), new Request(PUBLIC_URL, { method, headers }));

  test.each([{ origin: PUBLIC_URL }, { origin: "null", "sec-fetch-site": "same-origin" }])(
    "ends every session in that browser, and no other, given %j",
    async (headers) => {
      const { ehr, launcher, browser } = await setUp();
      const other = newBrowser(launcher, ehr.fhirUrl);
      // Two first launches at once leave the browser with two cookies.
      const [first, second, elsewhere] = await Promise.all([
        browser.launch("p1"),
        browser.launch("p2"),
        other.launch("p3"),
      ]);
      const response = await signOut(launcher, first, { ...headers, cookie: browser.cookies() });
      expect([response.status, response.headers.get("location")]).toEqual([303, `${PUBLIC_URL}/signed-out`]);
      expect([await browser.session(first), await browser.session(second)]).toEqual([null, null]);
      expect((await other.session(elsewhere)).patientId).toBe("p3");
    },
  );

  test("revokes both tokens where the EHR offers that", async () => {
    const { ehr, launcher, browser } = await setUp();
    ehr.discovery = { revocation_endpoint: `${ehr.url}/revoke` };
    await signOut(launcher, await browser.launch(), { origin: PUBLIC_URL, cookie: browser.cookies() });
    await expect
      .poll(() => [ehr.revokedRefreshTokens, ehr.accessTokens.size], { timeout: 20_000 })
      .toEqual([1, 0]);
  });

  test("does not wait for an EHR that hangs", async () => {
    const { ehr, launcher, browser } = await setUp({}, { timeouts: { authMs: 600_000, fhirMs: 1000 } });
    ehr.discovery = { revocation_endpoint: `${ehr.url}/revoke` };
    ehr.routes["/revoke"] = hang;
    const launched = await browser.launch();
    await signOut(launcher, launched, { origin: PUBLIC_URL, cookie: browser.cookies() });
    expect(await browser.session(launched)).toBeNull();
  });

  test("refuses a request from another site", async () => {
    const { launcher, browser } = await setUp();
    const done = await browser.launch();
    const cookie = browser.cookies();
    const foreign = [
      {},
      { origin: "null" },
      { origin: "https://other.test" },
      { "sec-fetch-site": "same-site" },
    ];
    for (const headers of foreign)
      expect((await signOut(launcher, done, { ...headers, cookie })).status).toBe(403);
    expect((await signOut(launcher, done, { origin: PUBLIC_URL, cookie }, "GET")).status).toBe(403);
    expect(await browser.session(done)).not.toBeNull();
  });

  test("cannot end another browser's session", async () => {
    const { launcher, browser } = await setUp();
    const done = await browser.launch();
    await signOut(launcher, done, { origin: PUBLIC_URL });
    expect(await browser.session(done)).not.toBeNull();
  });
});
