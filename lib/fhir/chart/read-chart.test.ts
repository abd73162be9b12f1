import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../engine/input-error";
import { ITEMS } from "../../engine/instruments/definitions";
import { readChart } from "./read-chart";
import {
  answered,
  AT,
  loinc,
  observation,
  PATIENT,
  phqItems,
  phqObservations,
  resource,
  response,
  scoresOf,
  SURVEY,
} from "./testing/resources";

describe("the patient", () => {
  const typed = (code, value) => ({ type: { coding: [{ code }] }, value });
  const read = (fields) => readChart([{ ...PATIENT, ...fields }]).patient;

  it("has the official name and the record number", () => {
    const name = [
      { use: "maiden", family: "Old" },
      { use: "official", given: ["Synthetic", "A"], family: "Case" },
    ];
    const identifier = [typed("SS", "999-00-1111"), { ...typed("MR", "1"), use: "old" }, typed("MR", "42")];
    expect(read({ name, identifier })).toEqual({
      id: "p1",
      name: "Synthetic A Case",
      birthDate: "1980-05-06",
      sex: "female",
      recordNumber: "42",
      deceased: false,
    });
  });

  it.each([
    [[{ value: "12345" }]],
    [[typed("MR", "999-00-1111")]],
    [[typed("MR", "999001111"), typed("SS", "999-00-1111")]],
  ])("has no record number among %j", (identifier) => {
    expect(read({ identifier }).recordNumber).toBeNull();
  });

  it("has no birth date that is not on the calendar", () => {
    expect(read({ birthDate: "1980-02-30", gender: "other" })).toMatchObject({ birthDate: null, sex: null });
  });
});

describe("whose records they are", () => {
  const score = (subject) => observation("44261-6", { valueInteger: 9, subject });
  const patient = { ...PATIENT, identifier: [{ system: "urn:mrn", value: "7" }] };

  it.each([
    { reference: "urn:uuid:p1" },
    { reference: "https://ehr.example/fhir/Patient/p1/_history/2" },
    { reference: "Patient?identifier=urn:mrn|7" },
    { identifier: { system: "urn:mrn", value: "7" } },
    undefined,
  ])("accepts the subject %j", (subject) => {
    for (const options of [{}, { patientId: "p1" }]) {
      expect(readChart([patient, score(subject)], options)).toMatchObject({ sittings: [{}], gaps: [] });
    }
  });

  it.each([
    { reference: "Patient/p10" },
    { reference: "urn:uuid:p2" },
    { reference: "https://ehr.example/fhir/Patient/p2" },
    { reference: "Group/p1" },
    { identifier: { system: "urn:mrn", value: "8" } },
  ])("drops or refuses the subject %j", (subject) => {
    const chart = readChart([patient, score(subject)], { patientId: "p1" });
    expect(chart.sittings).toEqual([]);
    expect(chart.gaps).toContainEqual({
      section: "questionnaires",
      kind: "unreadable",
      detail: expect.stringContaining("another patient"),
    });
    expect(() => readChart([patient, score(subject)])).toThrow(InputError);
  });

  it("refuses one id that stands for two people", () => {
    expect(() => readChart([PATIENT, { ...PATIENT, birthDate: "1999-01-01" }])).toThrow(
      /more than one patient/,
    );
    const elsewhere = ["a", "b"].map((host) => score({ reference: `https://${host}.example/Patient/p1` }));
    expect(() => readChart(elsewhere)).toThrow(/2 different servers/);
  });
});

describe("dates", () => {
  const read = (effectiveDateTime) =>
    readChart([observation("44261-6", { valueInteger: 9, effectiveDateTime })]);

  it.each([
    ["2024-02-29 23:10:00-0500", "2024-02-29T23:10:00-05:00"],
    ["2026/03/04", "2026-03-04"],
    ["2026-03-04T23:10:00", "2026-03-04"],
    ["2026-03", "2026-03"],
  ])("reads %s as %s", (written, date) => {
    expect(read(written)).toMatchObject({ sittings: [{ date }], gaps: [] });
  });

  it.each(["03/04/2026", "2026-02-29", 20260304])("keeps the record and leaves a gap for %s", (written) => {
    expect(read(written)).toMatchObject({
      sittings: [{ date: null }],
      gaps: [{ section: "questionnaires" }],
    });
  });
});

describe("conditions", () => {
  const code = {
    coding: [
      { system: "http://hl7.org/fhir/sid/icd-10-cm", code: "f31.9" },
      { system: "http://snomed.info/sct", code: "13746004" },
    ],
    text: "Bipolar disorder",
  };
  const status = (name) => ({ coding: [{ code: name }] });
  const read = (fields) => readChart([resource("Condition", { code, ...fields })]);

  it("have their codes, text and date", () => {
    expect(read({ onsetDateTime: "2019" }).conditions).toEqual([
      {
        text: "Bipolar disorder",
        icd10: ["F319"],
        snomed: ["13746004"],
        active: true,
        date: "2019",
        recorded: null,
      },
    ]);
  });

  it.each([
    [{ clinicalStatus: status("resolved") }, [false]],
    [{ abatementDateTime: "2020" }, [false]],
    [{ clinicalStatus: status("relapse"), abatementDateTime: "2020" }, [true]],
    [{ verificationStatus: status("refuted") }, []],
    [{ verificationStatus: status("entered-in-error") }, []],
  ])("with %j are active: %j", (fields, active) => {
    expect(read(fields).conditions.map((condition) => condition.active)).toEqual(active);
  });

  it("leave a gap when they name nothing", () => {
    expect(read({ code: {} }).gaps).toMatchObject([{ section: "conditions", kind: "unreadable" }]);
  });
});

describe("measurements", () => {
  it.each([
    ["98979-8", { valueQuantity: { value: 60, comparator: ">" } }, ["egfr", 60, ">"]],
    ["33914-3", { valueString: "≥ 60 mL/min/1.73m2" }, ["egfr", 60, ">="]],
    ["62238-1", { valueQuantity: { value: 0.75, code: "mL/s/{1.73_m2}" } }, ["egfr", 45, null]],
    ["8636-3", { valueQuantity: { value: 0.51, code: "s" } }, ["qtc", 510, null]],
    [
      "11524-6",
      { component: [{ code: loinc("76635-2"), valueQuantity: { value: 440 } }] },
      ["qtc", 440, null],
    ],
    ["39156-5", { valueQuantity: { value: 31.2 } }, ["bmi", 31.2, null]],
    ["82810-3", { valueCodeableConcept: { coding: [{ code: "77386006" }] } }, ["pregnant", 1, null]],
    ["82810-3", { valueCodeableConcept: { text: "Not pregnant" } }, ["pregnant", 0, null]],
  ])("reads %s %j", (code, fields, [kind, value, comparator]) => {
    expect(readChart([observation(code, fields)]).measurements).toEqual([
      { kind, value, comparator, date: AT },
    ]);
  });

  it.each([
    ["8636-3", { valueQuantity: { value: 45 } }],
    ["98979-8", { valueString: "see note" }],
  ])("leaves a gap for %s %j", (code, fields) => {
    expect(readChart([observation(code, fields)])).toMatchObject({
      measurements: [],
      gaps: [{ section: "measurements" }],
    });
  });
});

it("never takes one Medication for another with the same id", () => {
  const medication = (text) => ({ resourceType: "Medication", id: "1", code: { text } });
  const order = resource("MedicationRequest", {
    status: "active",
    medicationReference: { reference: "Medication/1" },
  });
  const read = (...texts) => readChart([order, ...texts.map(medication)]).medications;
  expect(read("lithium", "lithium")).toMatchObject([{ ingredients: ["lithium"] }]);
  expect(read("lithium", "sertraline")).toMatchObject([{ ingredients: [], identified: false }]);
});

it.each(["observation", "Observation."])("leaves a gap for a record of type %j", (resourceType) => {
  const { gaps } = readChart([observation("44260-8", { resourceType, valueInteger: 2 })]);
  expect(gaps.map(({ section }) => section)).toContain("questionnaires");
});

it("reads items and Bundles nested beyond any stack", () => {
  let item = answered("/44260-8", 2);
  for (let depth = 0; depth < 20_000; depth++) item = { linkId: "g", item: [item] };
  let bundle = response([item]);
  for (let depth = 0; depth < 20_000; depth++)
    bundle = { resourceType: "Bundle", entry: [{ fullUrl: `urn:uuid:${depth}`, resource: bundle }] };
  expect(scoresOf([bundle, bundle])).toMatchObject([{ selfHarm: { kind: "positive" } }]);
});

describe("properties", () => {
  const members = phqObservations([1, 1, 2, 2, 0, 0, 3, 3, 0], { effectiveDateTime: "2026-02-01" });
  const selfHarm = observation("44260-8", { valueCodeableConcept: loinc("LA6569-3") });
  const others = JSON.parse(
    JSON.stringify([
      {
        ...PATIENT,
        name: [{ given: ["A"], family: "B" }],
        identifier: [{ type: { text: "MRN" }, value: "1" }],
      },
      {
        resourceType: "Questionnaire",
        id: "q",
        title: "GAD-7",
        item: [{ linkId: "1", answerOption: [{ valueCoding: { code: "a", display: "Several days" } }] }],
      },
      response([answered("1", { valueCoding: { code: "a" } }), answered("2", 3)], {
        questionnaire: "Questionnaire/q",
      }),
      response([{ linkId: "g", item: phqItems([3, 3, 3, 3, 3, 3, 3, 3, 0]) }, answered("/44261-6", 24)]),
      response(phqItems([1, 2]), { status: "in-progress" }),
      response([answered("history.mania", { valueBoolean: true })], {
        questionnaire: "urn:symptom-atlas:intake",
      }),
      ...members,
      observation("44249-1", {
        effectiveDateTime: "2026-02-01",
        hasMember: members.map(({ id }) => ({ reference: `Observation/${id}` })),
      }),
      observation("44261-6", {
        valueQuantity: { value: 13 },
        effectiveDateTime: "2026-02-01T09:00:00-05:00",
      }),
      observation("72109-2", { component: [{ code: loinc("75626-2"), valueString: "5" }] }),
      observation("76504-0", { category: SURVEY, valueInteger: 1 }),
      observation("98979-8", { valueQuantity: { value: 55, comparator: "<" } }),
      resource("Condition", { code: { text: "Epilepsy" }, clinicalStatus: { coding: [{ code: "active" }] } }),
      resource("MedicationRequest", { status: "active", medicationReference: { reference: "Medication/m" } }),
      { resourceType: "Medication", id: "m", code: { text: "sertraline 50 mg" } },
      resource("AllergyIntolerance", { code: { text: "Bupropion" } }),
    ]),
  );

  function pathsIn(value, path = []) {
    const children = value && typeof value === "object" ? Object.keys(value) : [];
    return children.flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])]);
  }

  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(
      undefined,
      null,
      [],
      {},
      [null],
      [[]],
      -1,
      4,
      28,
      1e308,
      "",
      "__proto__",
      "constructor",
      "PHQ-9",
      "44260-8",
      "2026-13-01",
    ),
  );
  const mutated = fc
    .array(fc.tuple(fc.constantFrom(...pathsIn(others)), junk), { minLength: 1, maxLength: 6 })
    .map((changes) => {
      const resources = structuredClone(others);
      for (const [path, value] of changes) {
        const parent = path.slice(0, -1).reduce((element, key) => element?.[key], resources);
        if (parent && typeof parent === "object") parent[path.at(-1)] = structuredClone(value);
      }
      return resources;
    });

  it("any damage gives scores in range or a named error, and spares a positive item 9", () => {
    fc.assert(
      fc.property(mutated, (resources) => {
        try {
          readChart(resources);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
        const scores = scoresOf([...resources, selfHarm], { patientId: "p1" });
        for (const { total, max, answers } of scores) {
          expect(total === null || (Number.isInteger(total) && total >= 0 && total <= max)).toBe(true);
          for (const [id, value] of Object.entries(answers))
            expect(ITEMS.get(id).options[value]).toBeDefined();
        }
        expect(scores.some((score) => score.selfHarm.kind === "positive")).toBe(true);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it("neither order nor repetition changes a chart", () => {
    const shuffled = mutated.chain((resources) =>
      fc.tuple(
        fc.constant(resources),
        fc.shuffledSubarray([...resources, ...resources], { minLength: resources.length * 2 }),
      ),
    );
    fc.assert(
      fc.property(shuffled, ([resources, again]) => {
        expect(readChart(again, { patientId: "p1" })).toEqual(readChart(resources, { patientId: "p1" }));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
