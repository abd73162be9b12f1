import { afterAll, expect, test } from "vitest";
import { startDemoEhr } from "./ehr";
import { syntheticPatients } from "./patients";
import { APP_URL, found, get, launch, NAMED_SCOPE, requestToken } from "./testing/smart-client";

const ehr = await startDemoEhr({ port: 0, appUrl: APP_URL, resources: syntheticPatients("2026-03-10") });
afterAll(() => ehr.close());

const openWith = (...faults) =>
  launch(ehr, "interactions", NAMED_SCOPE, faults.map((name) => `fault=${name}`).join("&"));
const nextOf = ({ body }) => body.link.find(({ relation }) => relation === "next").url;
const refresh = ({ refresh_token }) => requestToken(ehr, { grant_type: "refresh_token", refresh_token });

test("faults combine, and belong to their launch alone", async () => {
  const [faulty, sound] = [await openWith("server-error", "dropped"), await openWith()];
  expect((await get(ehr, faulty, "AllergyIntolerance")).status).toBe(503);
  await expect(get(ehr, faulty, "Condition")).rejects.toThrow("terminated");
  expect((await get(ehr, sound, "AllergyIntolerance")).status).toBe(200);
});

test("rate-limit refuses a retry that comes before its Retry-After", async () => {
  const headers = { authorization: `Bearer ${(await openWith("rate-limit")).access_token}` };
  const ask = () => fetch(`${ehr.fhirUrl}/MedicationRequest`, { headers });
  const answers = await Promise.all([ask(), ask()]);
  expect(answers.map((answer) => `${answer.status} ${answer.headers.get("retry-after")}`)).toEqual([
    "429 1",
    "429 1",
  ]);
});

test("token-expires ends the token at the second page, which a renewed token reads", async () => {
  const tokens = await openWith("token-expires");
  const next = nextOf(await get(ehr, tokens, "Observation"));
  expect((await get(ehr, tokens, next)).status).toBe(401);
  expect((await get(ehr, tokens, "Condition")).status).toBe(401);
  expect(await found(ehr, await refresh(tokens), next)).toHaveLength(2);
});

test("token-revoked ends the refresh token too", async () => {
  const tokens = await openWith("token-revoked");
  expect((await get(ehr, tokens, nextOf(await get(ehr, tokens, "Observation")))).status).toBe(401);
  expect(await refresh(tokens)).toMatchObject({ error: "invalid_grant" });
});

test("narrow-scope grants less, and a refresh does not widen it", async () => {
  const tokens = await openWith("narrow-scope");
  for (const granted of [tokens, await refresh(tokens)]) {
    expect(granted.scope).not.toMatch(/Allergy|Document/);
    expect((await get(ehr, granted, "AllergyIntolerance")).status).toBe(403);
    expect((await get(ehr, granted, "Condition")).status).toBe(200);
  }
});

test("the outside server catches a client that follows a link or a redirect", async () => {
  const tokens = await openWith("outside-next", "outside-redirect");
  const headers = { authorization: `Bearer ${tokens.access_token}` };
  await fetch(nextOf(await get(ehr, tokens, "MedicationRequest")), { headers });
  expect(ehr.outside).toEqual({ requests: 1, tokens: 1 });
  await fetch(`${ehr.fhirUrl}/Condition`, { headers });
  expect(ehr.outside.requests).toBe(2);
});

test.each(["fault=gremlins", "fault=constructor", "user=3", "user=x"])("?%s is not found", async (query) => {
  expect((await fetch(`${ehr.url}/patients/well?${query}`)).status).toBe(404);
});
