import { createSecretKey } from "node:crypto";
import { UnsecuredJWT } from "jose";
import { expect, it } from "vitest";
import { advance } from "../smart/testing/app";
import { ISS, listen, newKey, startHospital } from "./testing/hospital";

const DISCOVERY = "/cds-services";
const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;
const withHooks = (settings) => (ehr) => [{ ...ehr, cdsHooks: { ...ehr.cdsHooks, ...settings(ehr) } }];

it.each(["ES384", "RS384"])("accepts %s, with or without a jku, and reads the keys once", async (alg) => {
  const { ehr, app, jwks, discover } = await startHospital();
  ehr.keys = [newKey(alg)];
  expect((await discover()).status).toBe(200);
  expect((await discover({ header: { jku: undefined } })).status).toBe(200);
  expect((await discover({ claims: { aud: ["other", app.url + DISCOVERY] } })).status).toBe(200);
  expect(jwks.requests).toHaveLength(1);
});

it.each([
  ["kid", { header: { kid: undefined } }],
  ["typ", { header: { typ: undefined } }],
  ["typ", { header: { typ: "at+jwt" } }],
  ["aud", { claims: { aud: undefined } }],
  ["aud", { claims: { aud: "https://another.test/cds-services" } }],
  ["exp", { claims: { exp: undefined } }],
  ["exp", { claims: { exp: inSeconds(-120) } }],
  ["iat", { claims: { iat: undefined } }],
  ["iat", { claims: { iat: inSeconds(3600) } }],
  ["iat", { claims: { iat: inSeconds(-3600) } }],
  ["jti", { claims: { jti: undefined } }],
  ["jti", { claims: { jti: 7 } }],
])("refuses a bad %s, and names it", async (field, options) => {
  const { discover } = await startHospital();
  expect(await discover(options)).toEqual({ status: 401, cause: expect.stringContaining(field) });
});

it("refuses a call that is unsigned, signed with a shared secret or signed by another key", async () => {
  const { ehr, app, send, discover, view } = await startHospital();
  const [{ kid, jwk }] = ehr.keys;
  const [, payload] = new UnsecuredJWT({ iss: ISS, aud: app.url + DISCOVERY }).encode().split(".");
  const none = Buffer.from(JSON.stringify({ alg: "none", typ: "JWT", kid })).toString("base64url");
  const secret = { alg: "HS256", kid, privateKey: createSecretKey(JSON.stringify(jwk), "utf8") };
  const answers = [
    await send(DISCOVERY),
    await send(`${DISCOVERY}/patient-safety`, undefined, {}),
    await send(DISCOVERY, "not.a.jwt"),
    await send(DISCOVERY, `${none}.${payload}.`),
    await discover({ key: secret }),
    await discover({ key: { ...newKey(), kid } }),
  ];
  expect(answers.map(({ status }) => status)).toEqual(answers.map(() => 401));
  expect((await view()).status).toBe(412);
});

it("fetches no key for an iss or jku that is not configured", async () => {
  const { jwks, discover } = await startHospital();
  const key = newKey();
  const unlisted = await listen(() => Response.json({ keys: [key.jwk] }));
  expect((await discover({ key, header: { jku: unlisted.url } })).status).toBe(401);
  expect((await discover({ claims: { iss: "https://another.test" } })).status).toBe(401);
  expect([...jwks.requests, ...unlisted.requests]).toEqual([]);
});

it("refuses an EHR that has no cdsHooks setting", async () => {
  const { discover } = await startHospital([], (ehr) => [{ ...ehr, cdsHooks: undefined }]);
  expect((await discover()).status).toBe(401);
});

it("takes a JWT for one endpoint only, or for the site's audience", async () => {
  const { send, sign, discover } = await startHospital(
    [],
    withHooks(() => ({ audience: "atlas" })),
  );
  expect((await send(`${DISCOVERY}/patient-safety`, await sign(DISCOVERY), {})).cause).toContain("aud");
  expect((await discover({ claims: { aud: "atlas" } })).status).toBe(200);
});

it("takes a JWT once, among simultaneous calls and for as long as it is valid", async () => {
  const { send, sign } = await startHospital();
  const jwt = await sign(DISCOVERY, { claims: { exp: inSeconds(86_400) } });
  const answers = await Promise.all([1, 2, 3].map(() => send(DISCOVERY, jwt)));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 401, 401]);
  advance(650);
  expect((await send(DISCOVERY, jwt)).cause).toContain("jti");
  advance(12);
  expect((await send(DISCOVERY, jwt)).cause).toContain("iat");
});

it("follows a rotation, and drops a withdrawn key", async () => {
  const { ehr, jwks, discover } = await startHospital();
  const [old] = ehr.keys;
  await discover();
  advance(6);
  ehr.keys = [newKey(), old];
  expect((await discover()).status).toBe(200);
  for (let call = 0; call < 3; call++) expect((await discover({ key: newKey() })).status).toBe(401);
  expect(jwks.requests).toHaveLength(2);

  ehr.keys.pop();
  advance(301);
  expect((await discover({ key: old })).status).toBe(401);
});

it("tries each key set when there is no jku", async () => {
  const key = newKey();
  const second = await listen(() => Response.json({ keys: [key.jwk] }));
  const both = withHooks(({ cdsHooks }) => ({ jwksUrls: [...cdsHooks.jwksUrls, second.url] }));
  const { discover } = await startHospital([], both);
  expect((await discover({ key, header: { jku: undefined } })).status).toBe(200);
});

it("answers 503 while the key set is down, spares it, and recovers", async () => {
  const { ehr, jwks, discover } = await startHospital();
  const [key] = ehr.keys;
  ehr.keys = null;
  expect([(await discover({ key })).status, (await discover({ key })).status]).toEqual([503, 503]);
  expect(jwks.requests).toHaveLength(1);
  ehr.keys = [key];
  advance(6);
  expect((await discover()).status).toBe(200);
});
