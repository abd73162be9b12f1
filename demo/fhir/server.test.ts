import { validateResource } from "@medplum/core";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { startDemoEhr } from "../ehr";
import { syntheticPatients } from "../patients";
import { APP_URL, get, launch } from "../testing/smart-client";

const resources = syntheticPatients("2026-03-10");
const ehr = await startDemoEhr({ port: 0, appUrl: APP_URL, resources, pageSize: 10 });
afterAll(() => ehr.close());

const tokens = await launch(ehr, "responding");
const observations = resources.filter(
  (r) => r.resourceType === "Observation" && r.subject.reference === "Patient/responding",
);

test("metadata is public and valid", async () => {
  const statement = await (await fetch(`${ehr.fhirUrl}/metadata`)).json();
  expect(statement.fhirVersion).toBe("4.0.1");
  expect(() => validateResource(statement)).not.toThrow();
});

test.each([
  ["Observation?patient=responding&category=survey", 27],
  ["Observation?patient=Patient/responding&category=laboratory", 0],
  ["Observation?patient=responding&code=http://loinc.org|70274-6,69737-5", 6],
  ["Observation?patient=responding&code=http://snomed.info/sct|70274-6", 0],
  ["Observation?code=70274-6&date=ge2026-03-01", 1],
  ["QuestionnaireResponse?patient=responding", 4],
  ["MedicationRequest?patient=responding&status=active", 1],
  ["AllergyIntolerance?patient=responding", 1],
  ["Patient", 1],
])("%s finds %i", async (search, total) => {
  expect((await get(ehr, tokens, search)).body.total).toBe(total);
});

test("next links give every record once, in pages no larger than asked or allowed", async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 30 }), async (count) => {
      const ids = [];
      for (let next = `Observation?patient=responding&_count=${count}`; next;) {
        const { body } = await get(ehr, tokens, next);
        expect(body.entry.length).toBeLessThanOrEqual(Math.min(count, 10));
        ids.push(...body.entry.map(({ resource }) => resource.id));
        next = body.link.find(({ relation }) => relation === "next")?.url;
      }
      expect(ids).toEqual(observations.map(({ id }) => id));
    }),
    { seed: 1, numRuns: 12 },
  );
});

test("an order's Medication can be read", async () => {
  const { body } = await get(ehr, tokens, "MedicationRequest?patient=responding&status=active");
  const medication = await get(ehr, tokens, body.entry[0].resource.medicationReference.reference);
  expect(medication.body.code.text).toBe("sertraline 100 MG Oral Tablet");
});

test.each([
  ["Patient/moderate", 403],
  ["Observation?patient=moderate", 403],
  ["Observation?patient=responding,moderate", 403],
  ["Observation?subject=Patient/moderate", 403],
  ["Observation?subject:Patient=moderate", 403],
  ["Observation?patient:not=responding", 400],
  [`QuestionnaireResponse/${resources.find((r) => r.resourceType === "QuestionnaireResponse").id}`, 404],
  ["Observation?colour=red", 400],
  ["Observation?_count=many", 400],
  ["Observation?date=yesterday", 400],
  ["Nonsense", 404],
])("%s is refused with %i", async (path, status) => {
  expect(await get(ehr, tokens, path)).toMatchObject({ status, body: { resourceType: "OperationOutcome" } });
});

test("needs a token, and creates no Observation", async () => {
  expect((await fetch(`${ehr.fhirUrl}/Patient/responding`)).status).toBe(401);
  expect((await get(ehr, { access_token: tokens.refresh_token }, "Patient/responding")).status).toBe(401);
  expect((await fetch(`${ehr.fhirUrl}/Observation`, { method: "POST", body: "{}" })).status).toBe(405);
});

test.each([
  ["patient/Observation.read", 200, 200],
  ["patient/*.read", 200, 200],
  ["patient/Observation.rs", 200, 200],
  ["patient/Observation.r", 200, 403],
  ["patient/Observation.s", 403, 200],
  ["patient/Observation.write", 403, 403],
  ["patient/Condition.rs", 403, 403],
])("%s reads with %i and searches with %i", async (scope, read, search) => {
  const limited = await launch(ehr, "responding", `launch ${scope}`);
  expect((await get(ehr, limited, `Observation/${observations[0].id}`)).status).toBe(read);
  expect((await get(ehr, limited, "Observation?patient=responding")).status).toBe(search);
});

test("a tag on the Patient fails that one search", async () => {
  const failing = await launch(ehr, "failed-search");
  expect((await get(ehr, failing, "MedicationRequest?patient=failed-search")).status).toBe(500);
  expect((await get(ehr, failing, "MedicationStatement?patient=failed-search")).status).toBe(200);
});
