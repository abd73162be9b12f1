import { generateKeyPair } from "jose";
import { expect, onTestFinished, test, vi } from "vitest";
import { startWithBackend } from "../testing/backend-client";
import { get, launch, requestToken } from "../testing/smart-client";

const SCOPE = "system/Patient.rs";

test.each(["RS384", "ES384"])("an %s assertion works once, and its token for 300 seconds", async (alg) => {
  const { ehr, sign, token } = await startWithBackend({ alg });
  const assertion = await sign();
  const tokens = await token(SCOPE, assertion);
  expect(tokens).toEqual({
    access_token: expect.any(String),
    token_type: "Bearer",
    expires_in: 300,
    scope: SCOPE,
  });
  expect(await token(SCOPE, assertion)).toMatchObject({ error: "invalid_client" });

  expect((await get(ehr, tokens, "exports/unknown")).status).toBe(404);
  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(Date.now() + 301_000);
  expect((await get(ehr, tokens, "exports/unknown")).status).toBe(401);
});

test("refuses an assertion that SMART does not allow", async () => {
  const { ehr, sign, token } = await startWithBackend();
  const faults = {
    "too long a life": { seconds: 330 },
    expired: { seconds: -1 },
    "no jti": { claims: { jti: undefined } },
    "an aud that is not the token endpoint": { claims: { aud: ehr.url } },
    "no kid": { header: { kid: undefined } },
    "no typ": { header: { typ: undefined } },
    "a jku that is not registered": { header: { jku: `${ehr.url}/oauth/jwks` } },
    "another key": { key: (await generateKeyPair("ES384")).privateKey },
  };
  for (const [name, fault] of Object.entries(faults))
    expect(await token(SCOPE, sign(fault)), name).toMatchObject({ error: "invalid_client" });

  const weaker = await startWithBackend({ alg: "RS256" });
  expect(await weaker.token(SCOPE)).toMatchObject({ error: "invalid_client" });
});

test.each([
  ["standard", "system/*.rs system/Patient.rs system/MedicationStatement.read"],
  ["epic", "system/*.read system/Patient.read"],
  ["cerner", "system/Patient.rs"],
])("grants system scopes to the backend client alone: %s", async (mode, granted) => {
  const { ehr, token } = await startWithBackend({ mode, resources: [{ resourceType: "Patient", id: "a" }] });
  const tokens = await token(
    "system/*.rs system/Patient.rs system/MedicationStatement.read system/DocumentReference.c patient/Patient.rs openid",
  );
  expect(tokens.scope).toBe(granted);
  expect((await get(ehr, tokens, "Patient/a")).status).toBe(403);
  expect(await token("patient/Patient.rs")).toMatchObject({ error: "invalid_scope" });

  expect((await launch(ehr, "a", `launch patient/Patient.read ${SCOPE}`)).scope).toBe(
    "launch patient/Patient.read",
  );
  expect(await requestToken(ehr, { grant_type: "client_credentials", scope: SCOPE })).toHaveProperty("error");

  expect((await get(ehr, {}, ".well-known/smart-configuration")).body).toMatchObject({
    grant_types_supported: expect.arrayContaining(["client_credentials"]),
    token_endpoint_auth_methods_supported: ["none", "private_key_jwt"],
    capabilities: expect.arrayContaining(["client-public", "client-confidential-asymmetric"]),
  });
});
