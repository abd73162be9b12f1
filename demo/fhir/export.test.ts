import { afterEach, describe, expect, test, vi } from "vitest";
import { syntheticPatients } from "../patients";
import { CASES } from "../patients/cases";
import { startWithBackend } from "../testing/backend-client";
import { found, launch, NAMED_SCOPE, noteFor, post } from "../testing/smart-client";

const resources = syntheticPatients("2026-03-10");
const TYPES = ["DocumentReference", "MedicationRequest", "Observation", "Patient"];
const SCOPE = TYPES.map((type) => `system/${type}.rs`).join(" ");
const ALL = "Group/all/$export";
const SAMPLE = "Group/sample/$export";

afterEach(() => vi.useRealTimers());
const pass = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);
const bearer = ({ access_token }) => ({ authorization: `Bearer ${access_token}` });

/** Each call has a new token, so that the clock can be moved. */
async function start(options) {
  const { ehr, token } = await startWithBackend({ resources, ...options });
  const call = async (path, { scope = SCOPE, method = "GET", headers = {} } = {}) =>
    fetch(new URL(path, `${ehr.fhirUrl}/`), {
      method,
      headers: { ...bearer(await token(scope)), prefer: "respond-async", ...headers },
    });
  async function kickOff(path) {
    const response = await call(path);
    expect(response.status).toBe(202);
    return response.headers.get("content-location");
  }
  return {
    ehr,
    token,
    call,
    kickOff,
    statusOf: async (path, init) => (await call(path, init)).status,
    manifestOf: async (path) => (await call(await kickOff(path))).json(),
    async download({ url }) {
      const response = await call(url);
      expect(response.headers.get("content-type")).toMatch(/^application\/fhir\+ndjson/);
      return (await response.text())
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line));
    },
  };
}

describe.each(["standard", "epic", "cerner"])("%s", (mode) => {
  test("exports the records that its searches give", async () => {
    const { ehr, manifestOf, download } = await start({ mode, exportSeconds: 0 });
    const { output, ...manifest } = await manifestOf(ALL);
    expect(manifest).toEqual({
      transactionTime: expect.stringMatching(/^\d{4}-.*Z$/),
      request: `${ehr.fhirUrl}/${ALL}`,
      requiresAccessToken: true,
      error: [],
    });
    expect(output.map(({ type }) => type)).toEqual(["MedicationRequest", "Observation", "Patient"]);
    const files = await Promise.all(output.map(download));
    expect(files.map(({ length }) => length)).toEqual(output.map(({ count }) => count));
    const [orders, , patients] = files;
    expect(patients.map(({ id }) => id)).toEqual(CASES.map(({ id }) => id));
    expect(orders.filter(({ subject }) => subject.reference === "Patient/responding")).toEqual(
      await found(ehr, await launch(ehr, "responding", NAMED_SCOPE), "MedicationRequest?patient=responding"),
    );
    expect((await manifestOf(`${SAMPLE}?_type=Patient`)).output).toMatchObject([
      { type: "Patient", count: 3 },
    ]);
  });

  test("releases nothing until all is ready, or after a DELETE", async () => {
    const { call, kickOff, statusOf } = await start({ mode, exportSeconds: 60, retryAfterSeconds: 7 });
    const job = await kickOff(ALL);
    const statuses = async () => [await statusOf(job), await statusOf(`${job}/Patient`)];
    const poll = await call(job);
    expect([poll.headers.get("retry-after"), await poll.text()]).toEqual(["7", ""]);
    expect(await statuses()).toEqual([202, 404]);
    pass(60);
    expect(await statuses()).toEqual([200, 200]);
    expect(await statusOf(job, { method: "DELETE" })).toBe(202);
    expect(await statuses()).toEqual([404, 404]);
  });
});

test.each([
  [true, [200, 401]],
  [false, [400, 200]],
])("files follow requiresAccessToken: %s", async (requiresAccessToken, withAndWithout) => {
  const { call, kickOff, statusOf } = await start({ exportSeconds: 0, requiresAccessToken });
  const job = await kickOff(ALL);
  const manifest = await (await call(job)).json();
  expect(manifest.requiresAccessToken).toBe(requiresAccessToken);
  const [{ url }] = manifest.output;
  expect([await statusOf(url), (await fetch(url)).status]).toEqual(withAndWithout);
  expect((await fetch(job)).status).toBe(401);
});

test("an export is the charts at its transactionTime, and _since gives the rest", async () => {
  const { ehr, call, kickOff, manifestOf } = await start({ exportSeconds: 0 });
  pass(1);
  const job = await kickOff(`${ALL}?_type=DocumentReference`);
  pass(1);
  const tokens = await launch(ehr, "well", NAMED_SCOPE);
  await post(ehr, tokens, noteFor(tokens));
  const { output, transactionTime } = await (await call(job)).json();
  expect(output).toEqual([]);
  expect((await manifestOf(`${ALL}?_since=${transactionTime}`)).output).toMatchObject([
    { type: "DocumentReference", count: 1 },
  ]);
});

test("refuses a bad request, and a token that does not cover it", async () => {
  const { ehr, token, kickOff, statusOf } = await start({ exportSeconds: 0 });
  for (const query of ["_type=Nothing", "_type=", "_since=2026", "_outputFormat=csv", "_elements=id"])
    expect(await statusOf(`${ALL}?${query}`), query).toBe(400);
  expect(await statusOf(ALL, { headers: { prefer: "" } })).toBe(400);
  expect(await statusOf("Group/other/$export")).toBe(404);
  expect(await statusOf(ALL, { method: "DELETE" })).toBe(405);

  const job = await kickOff(ALL);
  expect(await statusOf(`${job}/Observation`, { scope: "system/Patient.rs" })).toBe(403);
  const clinician = bearer(await launch(ehr, "well"));
  for (const path of [ALL, job, `${job}/Patient`])
    expect(await statusOf(path, { headers: clinician })).toBe(403);
  const expired = bearer(await token(SCOPE));
  ehr.expireTokens();
  expect([await statusOf(job, { headers: expired }), await statusOf(job)]).toEqual([401, 200]);
});

test("standard: takes any number of exports, a repeated _type and Patient/$export", async () => {
  const { manifestOf } = await start({ exportSeconds: 0 });
  for (const path of [ALL, ALL, "Patient/$export"]) {
    const { output } = await manifestOf(`${path}?_type=Patient&_type=Observation`);
    expect(output).toMatchObject([{ type: "Observation" }, { type: "Patient", count: CASES.length }]);
  }
});

test("cerner: exports only a Group, with one _type list and a scope for each type", async () => {
  const { statusOf } = await start({ mode: "cerner" });
  for (const [path, status] of [
    ["Patient/$export", 404],
    ["$export", 404],
    [`${ALL}?_type=Patient&_type=Observation`, 400],
    [`${ALL}?_type=QuestionnaireResponse`, 400],
    [`${ALL}?_type=Patient,Condition`, 403],
    [`${ALL}?_type=Patient,Observation`, 202],
  ])
    expect(await statusOf(path), path).toBe(status);
});

test("cerner: runs one export at a time, and asks for a wait of five hours", async () => {
  const { call, statusOf } = await start({ mode: "cerner" });
  const both = await Promise.all([call(ALL), call(SAMPLE)]);
  expect(both.map(({ status }) => status).sort()).toEqual([202, 429]);
  const job = both.find(({ ok }) => ok).headers.get("content-location");
  expect((await call(job)).headers.get("retry-after")).toBe("18000");
  pass(600);
  expect([await statusOf(job), await statusOf(ALL)]).toEqual([200, 202]);
});

test("epic: takes two weeks, and holds one export of a group until it is deleted", async () => {
  const { kickOff, statusOf } = await start({ mode: "epic" });
  const job = await kickOff(ALL);
  expect(await statusOf("Patient/$export")).toBe(404);
  expect([await statusOf(ALL), await statusOf(SAMPLE)]).toEqual([429, 202]);
  pass(13 * 86_400);
  expect(await statusOf(job)).toBe(202);
  pass(86_400);
  expect([await statusOf(job), await statusOf(ALL)]).toEqual([200, 429]);
  await statusOf(job, { method: "DELETE" });
  expect(await statusOf(ALL)).toBe(202);
});
