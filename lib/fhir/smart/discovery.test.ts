import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { failed } from "./problem";
import { advance, setUp } from "./testing/app";
import { DISCOVERY, hang, status } from "./testing/mock-ehr";

// fhirclient turns its own cache off under NODE_ENV=test, which would hide what these tests look for.
beforeEach(() => vi.stubEnv("NODE_ENV", "production"));
afterEach(() => vi.unstubAllEnvs());

test.each([
  ["fails", status(503), "ehr-unreachable"],
  ["hangs", hang, "ehr-unreachable"],
  ["is missing", status(404), "ehr-unsupported"],
  ["is a sign-in page", () => new Response("<html>"), "ehr-unsupported"],
])("recovers after a discovery that %s", async (_, route, problem) => {
  const { ehr, browser } = await setUp({}, { timeouts: { authMs: 1000, fhirMs: 1000 } });
  ehr.routes[DISCOVERY] = route;
  expect(await browser.launch()).toEqual(failed(problem));
  ehr.routes = {};
  expect((await browser.launch()).kind).toBe("redirect");
});

test("discovers once for many launches, and again after ten minutes", async () => {
  const { ehr, browser } = await setUp();
  await Promise.all([browser.launch(), browser.launch()]);
  await browser.launch();
  expect([ehr.count(DISCOVERY), ehr.count("/keys")]).toEqual([1, 1]);

  ehr.discovery = { authorization_endpoint: `${ehr.url}/moved` };
  advance(601);
  expect((await browser.begin()).response.headers.get("location")).toContain("/moved?");
});

test.each([
  { token_endpoint: "http://ehr.test/token" },
  { authorization_endpoint: "javascript:void(0)" },
  { issuer: undefined },
])("refuses an EHR that publishes %o", async (change) => {
  const { ehr, browser } = await setUp();
  ehr.discovery = change;
  expect(await browser.begin()).toEqual(failed("ehr-unsupported"));
});

test("finds the keys through OpenID discovery when SMART's leaves them out", async () => {
  const { ehr, browser, anotherInstance } = await setUp();
  ehr.discovery = { jwks_uri: undefined };
  const callback = await browser.authorize(await browser.begin());
  ehr.discovery = { jwks_uri: undefined, issuer: undefined };
  const done = await browser.complete(callback, await anotherInstance({ openIdIssuer: ehr.url }));
  expect((await browser.session(done)).user).toBe("Practitioner/7");
});

test("takes the issuer's spelling from its OpenID configuration, which at Cerner ends in a slash", async () => {
  const { ehr, browser, anotherInstance } = await setUp();
  const iss = `${ehr.url}/`;
  ehr.claims = { iss };
  ehr.routes["/.well-known/openid-configuration"] = () =>
    Response.json({ issuer: iss, jwks_uri: `${iss}keys` });
  for (const openIdIssuer of [`${ehr.url}/`, ehr.url]) {
    const callback = await browser.authorize(await browser.begin());
    ehr.discovery = { issuer: undefined };
    expect((await browser.complete(callback, await anotherInstance({ openIdIssuer }))).kind).toBe("redirect");
  }
});
