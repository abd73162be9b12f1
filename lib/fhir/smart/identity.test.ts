import { decodeJwt, UnsecuredJWT } from "jose";
import { expect, test } from "vitest";
import { failed } from "./problem";
import { setUp } from "./testing/app";
import { CLIENT_ID, newSigningKey, status } from "./testing/mock-ehr";

test.each([
  [{}, "Practitioner/7"],
  [{ fhirUser: "Practitioner/7" }, "Practitioner/7"],
  [{ fhirUser: "https://directory.test/Practitioner/7" }, "https://directory.test/Practitioner/7"],
  [{ fhirUser: undefined }, "sub:u7"],
])("names the user of an id_token with %o", async (claims, user) => {
  const { ehr, browser } = await setUp();
  ehr.claims = claims;
  expect((await browser.session(await browser.launch())).user).toBe(user);
});

test.each([
  { iss: "https://other.test" },
  { aud: "another-app" },
  { aud: [CLIENT_ID, "another-app"], azp: "another-app" },
  { exp: 1 },
  { exp: undefined },
  { sub: undefined },
])("refuses an id_token with %o", async (claims) => {
  const { ehr, browser } = await setUp();
  ehr.claims = claims;
  expect(await browser.launch()).toEqual(failed("bad-token"));
});

test.each([
  ["signed by another key", async (ehr) => ehr.idToken({ ...(await newSigningKey()), kid: ehr.key.kid })],
  [
    "signed with a shared secret",
    (ehr) => ehr.idToken({ kid: ehr.key.kid, privateKey: new Uint8Array(32) }, "HS256"),
  ],
  ["unsigned", async (ehr) => new UnsecuredJWT(decodeJwt(await ehr.idToken())).encode()],
  ["missing", () => undefined],
])("refuses an id_token that is %s", async (_, idToken) => {
  const { ehr, browser } = await setUp();
  ehr.tokenResponse = { id_token: await idToken(ehr) };
  expect(await browser.launch()).toEqual(failed("bad-token"));
});

test("has no user when openid is not granted", async () => {
  const { ehr, browser } = await setUp();
  ehr.tokenResponse = { id_token: undefined, scope: "patient/Patient.rs" };
  expect((await browser.session(await browser.launch())).user).toBeNull();
});

test("believes no id_token that it did not ask for", async () => {
  const { browser } = await setUp({ scopes: ["patient/Patient.rs"] });
  expect((await browser.session(await browser.launch())).user).toBeNull();
});

test("follows the EHR's key rotation at once", async () => {
  const { ehr, browser } = await setUp();
  await browser.launch();
  ehr.key = await newSigningKey();
  expect((await browser.launch()).kind).toBe("redirect");
});

test("fails while the keys are down, and recovers", async () => {
  const { ehr, browser } = await setUp();
  ehr.routes["/keys"] = status(503);
  expect(await browser.launch()).toEqual(failed("ehr-unreachable"));
  ehr.routes = {};
  expect((await browser.launch()).kind).toBe("redirect");
});

test("asks the EHR for nothing after the token, even on an instance that has just started", async () => {
  const { ehr, browser, anotherInstance } = await setUp();
  await browser.launch();
  const callback = await browser.authorize(await browser.begin());

  // The token is held until the keys are asked for, so fetching them afterward would time out.
  const keysAsked = new Promise((resolve) => {
    ehr.routes["/keys"] = () => {
      resolve();
      return ehr.standard["/keys"]();
    };
  });
  let requestsBeforeToken;
  ehr.routes["/token"] = async (request) => {
    await keysAsked;
    requestsBeforeToken = ehr.requests.length;
    return ehr.standard["/token"](request);
  };
  expect(await browser.session(await browser.complete(callback, await anotherInstance()))).not.toBeNull();
  expect(ehr.requests).toHaveLength(requestsBeforeToken);
});
