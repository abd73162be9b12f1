import { createRemoteJWKSet, decodeJwt, jwtVerify } from "jose";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { startDemoEhr } from "../ehr";
import { syntheticPatients } from "../patients";
import {
  APP_URL,
  authorize,
  authorizeRequest,
  get,
  launch,
  launchHandle,
  redeem,
  requestToken,
  SCOPE,
} from "../testing/smart-client";

const logged = ["warn", "info", "log", "error"].map((level) => vi.spyOn(console, level));
const ehr = await startDemoEhr({ port: 0, appUrl: APP_URL, resources: syntheticPatients("2026-03-10") });
afterAll(() => ehr.close());
afterEach(() => {
  vi.useRealTimers();
  expect(logged.flatMap((spy) => spy.mock.calls)).toEqual([]);
});

const json = async (url) => (await fetch(url)).json();
const refresh = ({ refresh_token }) => requestToken(ehr, { grant_type: "refresh_token", refresh_token });
const skipSeconds = (seconds) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + seconds * 1000 });

test("an EHR launch gives the patient, and an id_token that verifies by discovery", async () => {
  const tokens = await launch(ehr, "moderate");
  expect(tokens).toMatchObject({ patient: "moderate", scope: SCOPE, token_type: "Bearer" });

  const { issuer, jwks_uri, authorization_endpoint, token_endpoint } = await json(
    `${ehr.fhirUrl}/.well-known/smart-configuration`,
  );
  expect(await json(`${issuer}/.well-known/openid-configuration`)).toMatchObject({
    issuer,
    jwks_uri,
    authorization_endpoint,
    token_endpoint,
  });
  const { payload } = await jwtVerify(tokens.id_token, createRemoteJWKSet(new URL(jwks_uri)), {
    issuer,
    audience: ehr.clientId,
  });

  const user = await get(ehr, await launch(ehr, "well", "launch openid fhirUser"), payload.fhirUser);
  expect(user.body.resourceType).toBe("Practitioner");
});

test("launches that overlap keep their own patients", async () => {
  const patients = ["moderate", "self-harm", "teen", "moderate"];
  const tokens = await Promise.all(patients.map((id) => launch(ehr, id)));
  expect(tokens.map(({ patient }) => patient)).toEqual(patients);
  expect((await Promise.all(tokens.map(refresh))).map(({ patient }) => patient)).toEqual(patients);
});

test.each([
  ["no PKCE", { code_challenge: undefined, code_challenge_method: undefined }, "PKCE"],
  ["plain PKCE", { code_challenge_method: "plain" }, "code_challenge_method"],
  ["a short state", { state: "0123456789abcdef" }, "state is too short"],
  ["no aud", { aud: undefined }, "aud must be"],
  ["another aud", { aud: `${APP_URL}/fhir` }, "aud must be"],
  ["an unknown launch", { launch: "unknown" }, "launch is unknown"],
  ["no launch scope", { scope: "patient/*.rs" }, "launch scope"],
])("refuses %s", async (_name, parameters, reason) => {
  const result = await authorize(ehr, { launch: await launchHandle(ehr, "well"), ...parameters });
  expect(result.code).toBeUndefined();
  expect(result.error_description).toContain(reason);
});

test("never redirects to an address that is not registered", async () => {
  const response = await fetch(authorizeRequest(ehr, { redirect_uri: `${APP_URL}/other` }).url, {
    redirect: "manual",
  });
  expect(response.status).toBe(400);
  expect(await response.text()).toContain("The launch was refused");
});

test("a launch handle works once, and for five minutes", async () => {
  const [used, late] = [await launchHandle(ehr, "well"), await launchHandle(ehr, "well")];
  expect(await authorize(ehr, { launch: used })).toHaveProperty("code");
  expect(await authorize(ehr, { launch: used })).toMatchObject({ error: "invalid_request" });
  skipSeconds(301);
  expect(await authorize(ehr, { launch: late })).toMatchObject({ error: "invalid_request" });
});

test("a code needs its verifier, and using it twice revokes its token", async () => {
  const granted = await authorize(ehr, { launch: await launchHandle(ehr, "well") });
  expect(await redeem(ehr, { ...granted, verifier: "x".repeat(43) })).toMatchObject({
    error: "invalid_grant",
  });
  const tokens = await redeem(ehr, granted);
  expect((await get(ehr, tokens, "Patient/well")).status).toBe(200);
  expect(await redeem(ehr, granted)).toMatchObject({ error: "invalid_grant" });
  expect((await get(ehr, tokens, "Patient/well")).status).toBe(401);
});

test("a token expires, and a refresh keeps its scopes and patient", async () => {
  const tokens = await launch(ehr, "well");
  skipSeconds(600);
  expect((await get(ehr, tokens, "Patient/well")).status).toBe(401);
  const renewed = await refresh(tokens);
  expect(renewed).toMatchObject({ patient: "well", scope: SCOPE });
  expect((await get(ehr, renewed, "Patient/well")).status).toBe(200);
});

test("grants only what it supports, and refreshes only with online_access", async () => {
  const tokens = await launch(
    ehr,
    "well",
    "launch patient/Patient.r patient/Patient.cu patient/Condition.sr system/*.rs",
  );
  expect(tokens.scope).toBe("launch patient/Patient.r");
  expect(tokens).not.toHaveProperty("refresh_token");
  expect(tokens).not.toHaveProperty("id_token");
});

test("a token with no patient opens no chart", async () => {
  const tokens = await redeem(ehr, await authorize(ehr, { scope: "openid patient/*.rs" }));
  expect(tokens).not.toHaveProperty("patient");
  expect((await get(ehr, tokens, "Observation")).status).toBe(403);
});

test("the picker opens only in the browser that began the launch", async () => {
  const begun = await fetch(authorizeRequest(ehr, { scope: "launch/patient patient/*.rs" }).url, {
    redirect: "manual",
  });
  const picker = new URL(begun.headers.get("location"), ehr.url);
  const cookie = begun.headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
  expect((await fetch(picker)).status).toBe(400);
  expect((await fetch(picker, { headers: { cookie } })).status).toBe(200);
  expect((await fetch(`${picker}?patient=nobody`, { headers: { cookie } })).status).toBe(404);

  const step = (url) =>
    fetch(url, { headers: { cookie }, redirect: "manual" }).then(({ headers }) => headers.get("location"));
  expect(await step(await step(`${picker}?patient=teen`))).toContain(`${APP_URL}/callback?code=`);
});

test("a launch can be the second user's, and names the visit", async () => {
  const tokens = await launch(ehr, "well", SCOPE, "user=2");
  expect(decodeJwt(tokens.id_token).fhirUser).toBe(`${ehr.fhirUrl}/Practitioner/second-clinician`);
  expect((await get(ehr, tokens, `Encounter/${tokens.encounter}`)).body.subject.reference).toBe(
    "Patient/well",
  );
});

test("a refresh token works once, and using it again ends the grant", async () => {
  const first = await launch(ehr, "well");
  const second = await refresh(first);
  expect(second.refresh_token).not.toBe(first.refresh_token);
  expect(await refresh(first)).toMatchObject({ error: "invalid_grant" });
  expect((await get(ehr, second, "Patient/well")).status).toBe(401);
});

test("the app can revoke one grant, and the EHR all of them", async () => {
  const [signedOut, other] = [await launch(ehr, "well"), await launch(ehr, "well")];
  const { revocation_endpoint } = await json(`${ehr.fhirUrl}/.well-known/smart-configuration`);
  const body = new URLSearchParams({ client_id: ehr.clientId, token: signedOut.refresh_token });
  await fetch(revocation_endpoint, { method: "POST", body });
  expect((await get(ehr, signedOut, "Patient/well")).status).toBe(401);
  expect((await get(ehr, other, "Patient/well")).status).toBe(200);

  ehr.revokeTokens();
  expect((await get(ehr, other, "Patient/well")).status).toBe(401);
  expect(await refresh(other)).toMatchObject({ error: "invalid_grant" });
});
