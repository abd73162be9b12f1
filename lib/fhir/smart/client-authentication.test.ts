import { createSecretKey, generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { failed } from "./problem";
import { advance, entryFor, patientSeenBy, setUp, startInstance } from "./testing/app";

const SECRET = "s3:cr+t/%é=";
const rsa = { alg: "RS384", privateKey: generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey };
const ec = { alg: "ES384", privateKey: generateKeyPairSync("ec", { namedCurve: "P-384" }).privateKey };
const withKeys = (...keys) => ({ authentication: { method: "private_key_jwt", keys } });

test.each([
  ["public", {}],
  ["secret", { authentication: { method: "secret", secret: createSecretKey(SECRET, "utf8") } }],
  ["RS384", withKeys(rsa)],
  ["ES384", withKeys(ec)],
])("a %s client authenticates at launch and at each refresh", async (kind, settings) => {
  const { ehr, launcher, browser } = await setUp(settings);
  if (kind === "secret") ehr.clientSecret = SECRET;
  if (kind.endsWith("384")) ehr.clientKeys = await launcher.jwks();
  const done = await browser.launch();
  for (const refreshes of [1, 2]) {
    advance(571);
    expect(await patientSeenBy(await browser.session(done))).toBe("p1");
    expect(ehr.refreshes()).toBe(refreshes);
  }
});

test("a wrong secret is reported as a refusal", async () => {
  const { ehr, browser } = await setUp({
    authentication: { method: "secret", secret: createSecretKey("old", "utf8") },
  });
  ehr.clientSecret = SECRET;
  expect(await browser.launch()).toEqual(failed("ehr-refused"));
});

test("a session outlives a rotation of the client's key", async () => {
  const { ehr, launcher, browser, anotherInstance } = await setUp(withKeys(rsa, ec));
  ehr.clientKeys = await launcher.jwks();
  const done = await browser.launch();

  const rotated = await anotherInstance(withKeys(ec));
  expect((await rotated.jwks()).keys).toEqual([ehr.clientKeys.keys[1]]);
  ehr.clientKeys = await rotated.jwks();
  advance(571);
  expect(await patientSeenBy(await browser.session(done, rotated))).toBe("p1");
});

test("the key set holds each public key once, and nothing private", async () => {
  const entries = [withKeys(rsa, ec), withKeys(ec), {}];
  const launcher = await startInstance(
    entries.map((settings, n) => entryFor({ fhirUrl: `https://${n}.test` }, settings)),
  );
  expect((await launcher.jwks()).keys.map((key) => Object.keys(key).sort().join())).toEqual([
    "alg,e,kid,kty,n,use",
    "alg,crv,kid,kty,use,x,y",
  ]);
});
