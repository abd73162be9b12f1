import { validateResource } from "@medplum/core";
import { decodeJwt } from "jose";
import { afterAll, describe, expect, test } from "vitest";
import { fetchChart } from "../../lib/fhir/search/fetch-chart";
import { startDemoEhr } from "../ehr";
import { PHQ9, syntheticPatients, totalScore } from "../patients";
import { CASES } from "../patients/cases";
import { APP_URL, found, get, launch, NAMED_SCOPE } from "../testing/smart-client";
import { MODES } from ".";

const synthetic = syntheticPatients("2026-03-10");
const resources = [
  ...synthetic,
  { resourceType: "Patient", id: "long" },
  ...Array.from({ length: 210 }, (_, index) => totalScore("long", PHQ9, `${1800 + index}-01-01`, 5)),
  {
    resourceType: "MedicationRequest",
    id: "from-a-file",
    subject: { reference: "Patient/long" },
    contained: 7,
  },
];
const [standard, epic, cerner] = await Promise.all(
  Object.keys(MODES).map((mode) => startDemoEhr({ port: 0, appUrl: APP_URL, resources, mode })),
);
afterAll(() => Promise.all([standard, epic, cerner].map((ehr) => ehr.close())));

const open = (ehr, id) => launch(ehr, id, NAMED_SCOPE);
const search = async (ehr, id, type, more = "") =>
  found(ehr, await open(ehr, id), `${type}?patient=${id}${more}`);
const statusOf = async (ehr, path) => (await get(ehr, await open(ehr, "well"), path)).status;

async function readByApp(ehr, patientId) {
  const headers = { authorization: `Bearer ${(await open(ehr, patientId)).access_token}` };
  return fetchChart({
    baseUrl: ehr.fhirUrl,
    patientId,
    codeMap: ehr.codeMap,
    fetch: (url, init) => fetch(url, { ...init, headers }),
  });
}

describe.each(Object.entries({ epic, cerner }))("%s", (mode, ehr) => {
  test("refiles the patients as valid R4, but for the length of ids", () => {
    for (const record of MODES[mode].refile(synthetic))
      expect(() => validateResource(JSON.parse(JSON.stringify({ ...record, id: "a" })))).not.toThrow();
  });

  test.each(CASES.map(({ id }) => id))("the app reads %s as it does in the standard mode", async (id) => {
    const facts = ({ sittings, medications }) =>
      [
        ...sittings.map(({ instrument, date, answers, statedTotal }) => [
          instrument,
          date,
          statedTotal,
          Object.entries(answers).sort(),
        ]),
        ...medications
          .filter(({ name }) => name !== "Compounded mouthwash")
          .map(({ ingredients, start, end, dailyMg }) => [ingredients, start, end, dailyMg]),
      ]
        .map((fact) => JSON.stringify(fact))
        .sort();
    expect(facts(await readByApp(ehr, id))).toEqual(facts(await readByApp(standard, id)));
  });

  test("takes scopes in either spelling, and grants no letters out of order", async () => {
    const tokens = await launch(
      ehr,
      "well",
      "launch patient/Patient.read patient/Condition.rs patient/Observation.sr",
    );
    const paths = ["Patient/well", "Condition?patient=well", "Observation?patient=well&category=survey"];
    const answers = await Promise.all(paths.map((path) => get(ehr, tokens, path)));
    expect(answers.map(({ status }) => status)).toEqual([200, 200, 403]);
  });

  test("has no MedicationStatement", async () => {
    expect((await open(ehr, "well")).scope).not.toContain("MedicationStatement");
    expect(await statusOf(ehr, "MedicationStatement?patient=well")).toBe(404);
    expect((await readByApp(ehr, "interactions")).gaps).toEqual([]);
  });

  test("serves a record from a file as it is", async () => {
    expect(await search(ehr, "long", "MedicationRequest")).toMatchObject([
      { id: "from-a-file", contained: 7 },
    ]);
  });
});

describe("epic", () => {
  test("refers to each drug by name, and ignores _include", async () => {
    const orders = await search(
      epic,
      "interactions",
      "MedicationRequest",
      "&_include=MedicationRequest:medication",
    );
    expect(orders.map(({ medicationReference }) => medicationReference)).toEqual(
      Array(5).fill({ reference: expect.stringMatching(/^Medication\//), display: expect.any(String) }),
    );
  });

  test("keeps an ended order active, and gives its drug nine codings with no display", async () => {
    const order = (await search(epic, "responding", "MedicationRequest")).find(({ medicationReference }) =>
      medicationReference.display.startsWith("sertraline 50"),
    );
    expect([order.status, order.dosageInstruction[0].timing.repeat.boundsPeriod.end]).toEqual([
      "active",
      "2025-11-19",
    ]);
    const { coding } = (await get(epic, await open(epic, "responding"), order.medicationReference.reference))
      .body.code;
    expect(coding.map(Object.keys)).toEqual(Array(9).fill(["system", "code"]));
    expect(coding.filter(({ system }) => system.endsWith("rxnorm"))).toHaveLength(6);
  });

  test("files a PHQ-9 as vital signs, under local codes that differ from production's", async () => {
    expect(await search(epic, "self-harm", "Observation", "&category=vital-signs")).toHaveLength(10);
    const [{ system, code }] = epic.codeMap.codes;
    const under = (oid) => search(epic, "self-harm", "Observation", `&code=${oid}|${code}`);
    expect(await under(system)).toMatchObject([{ valueString: "Nearly every day" }]);
    expect(await under(system.replace(".999.3.", ".999.2."))).toMatchObject([
      { resourceType: "OperationOutcome" },
    ]);
  });

  test.each([
    ["", 400],
    ["&category=procedure", 400],
    ["&category=survey,therapy", 400],
    ["&category=http://terminology.hl7.org/CodeSystem/observation-category|activity", 400],
    ["&category=survey", 200],
    ["&code=44261-6", 200],
  ])("answers Observation?patient=well%s with %i", async (more, status) => {
    expect(await statusOf(epic, `Observation?patient=well${more}`)).toBe(status);
  });

  test.each([
    ["well", "Condition", ["4101"]],
    ["too-few", "MedicationRequest", ["4101", "4119"]],
    ["bipolar", "Condition", ["59204"]],
  ])("puts notices among the results: %s, %s", async (id, type, codes) => {
    const { issue } = (await search(epic, id, type)).at(-1);
    expect(issue.map(({ details }) => details.coding[0].code)).toEqual(codes);
  });

  test("has ids of 88 characters, which its references use", async () => {
    const [panel] = await search(epic, "not-responding", "Observation", "&code=44249-1");
    const member = await get(epic, await open(epic, "not-responding"), panel.hasMember[0].reference);
    expect([panel.id.length, member.body.id.length]).toEqual([88, 88]);
  });

  test("grants scopes in v1 spelling, and gives a relative fhirUser", async () => {
    const tokens = await launch(epic, "well", "launch openid fhirUser patient/DocumentReference.crs");
    expect(tokens.scope).toBe(
      "launch openid fhirUser patient/DocumentReference.read patient/DocumentReference.write",
    );
    expect(decodeJwt(tokens.id_token).fhirUser).toBe("Practitioner/demo-clinician");
  });
});

describe("cerner", () => {
  test("names drugs inline, and files home medicines as plans", async () => {
    const orders = await search(cerner, "responding", "MedicationRequest");
    expect(
      orders.map(({ intent, medicationCodeableConcept: { text } }) => `${intent} ${text.split(" ")[0]}`),
    ).toEqual(["plan fluoxetine", "order sertraline", "order sertraline"]);
  });

  test("contains a mixture, with text in code and RxNorm in its ingredients", async () => {
    const [{ contained }] = await search(cerner, "too-few", "MedicationRequest");
    expect(contained[0].code).toEqual({ text: "Compounded mouthwash" });
    expect(contained[0].ingredient.map((one) => one.itemCodeableConcept.coding[0].code)).toEqual([
      "6387",
      "3498",
    ]);
  });

  test("keeps scores in Observations, and only an unanswered social history in responses", async () => {
    const responses = await search(cerner, "moderate", "QuestionnaireResponse");
    expect(responses.map(({ id }) => id)).toEqual(["SH-moderate"]);
    expect(JSON.stringify(responses)).not.toContain("answer");
    expect((await readByApp(cerner, "moderate")).unrecognised).toEqual([]);
    const totals = await search(cerner, "moderate", "Observation", "&code=44261-6");
    expect(totals.map(({ valueQuantity }) => valueQuantity.value)).toEqual([14, 10, 7]);
  });

  test.each([
    ["?patient=well", 200],
    ["?_id=SH-well", 200],
    ["?patient=well&status=completed", 400],
    ["", 400],
  ])("answers QuestionnaireResponse%s with %i", async (query, status) => {
    expect(await statusOf(cerner, `QuestionnaireResponse${query}`)).toBe(status);
  });

  test("pages Observations by 50, and by 200 at most", async () => {
    expect(await search(cerner, "long", "Observation")).toHaveLength(50);
    expect(await search(cerner, "long", "Observation", "&_count=1000")).toHaveLength(200);
    expect((await readByApp(cerner, "long")).sittings).toHaveLength(210);
  });

  test("grants no wildcard, for 570 seconds", async () => {
    expect(await launch(cerner, "well", "launch patient/*.rs patient/Patient.rs")).toMatchObject({
      scope: "launch patient/Patient.rs",
      expires_in: 570,
    });
  });
});
