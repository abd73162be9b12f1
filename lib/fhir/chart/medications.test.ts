import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { medicationReferenceToFetch, readMedication } from "./medications";
import { damaged } from "./testing/damaged";

const rx = (code) => ({ system: "http://www.nlm.nih.gov/research/umls/rxnorm", code });
const order = (fields) => ({ resourceType: "MedicationRequest", id: "1", status: "active", ...fields });
const read = (fields, held = {}) => readMedication(order(fields), (reference) => held[reference]);
const named = (text, fields) => read({ medicationCodeableConcept: { text }, ...fields });

const EPIC_ORDER = order({
  authoredOn: "2026-01-02",
  medicationReference: { reference: "Medication/e1", display: "sertraline (ZOLOFT) 50 MG tablet" },
  dosageInstruction: [
    {
      text: "Take 2 tablets (100 mg total) by mouth daily., Starting Sat 1/3/2026",
      route: { text: "Oral" },
      timing: { repeat: { boundsPeriod: { start: "2026-01-03" }, frequency: 1, period: 1, periodUnit: "d" } },
      doseAndRate: [
        { doseQuantity: { value: 2, unit: "tablet" } },
        { doseQuantity: { value: 100, unit: "mg" } },
      ],
    },
  ],
  dispenseRequest: { validityPeriod: { start: "2026-01-02", end: "2027-01-02" } },
});

const MIXTURE = order({
  medicationReference: { reference: "#mix" },
  contained: [
    {
      id: "mix",
      code: { text: "Pain cocktail" },
      ingredient: [
        { itemCodeableConcept: { coding: [rx("7052")] } },
        { itemReference: { reference: "#part" } },
        { itemCodeableConcept: { text: "cherry flavoring" }, isActive: false },
      ],
    },
    { id: "part", code: { text: "Ativan" } },
  ],
});

describe("the drug", () => {
  test("an order whose Medication is missing is read from its display, with no invented end", () => {
    expect(read(EPIC_ORDER)).toEqual({
      source: "MedicationRequest/1",
      reported: false,
      name: "sertraline (ZOLOFT) 50 MG tablet",
      ingredients: ["sertraline"],
      identified: true,
      status: "active",
      start: "2026-01-03",
      end: null,
      dailyMg: 100,
      strengthMg: 50,
      directions: EPIC_ORDER.dosageInstruction[0].text,
      topical: false,
    });
  });

  test("a referenced Medication is read by RxNorm's OID, and no other system's codes", () => {
    const coding = [
      { system: "urn:oid:2.16.840.1.113883.6.253", code: "36437" },
      { system: "urn:oid:2.16.840.1.113883.6.88", code: "197889" },
    ];
    const record = read(
      { medicationReference: { reference: "Medication/m" } },
      { "Medication/m": { code: { coding } } },
    );
    expect(record).toMatchObject({ name: "lithium", ingredients: ["lithium"], identified: true });
  });

  test("a contained mixture is read by its active ingredients", () => {
    expect(read(MIXTURE)).toMatchObject({ ingredients: ["morphine", "lorazepam"], identified: true });
    const stranger = structuredClone(MIXTURE);
    stranger.contained[1].code.text = "foozepam";
    expect(read(stranger)).toMatchObject({ ingredients: ["morphine"], identified: false });
  });

  test("a code and a text that disagree are both kept, with no dose", () => {
    const record = read({ medicationCodeableConcept: { text: "Zoloft 50 mg", coding: [rx("197889")] } });
    expect(record).toMatchObject({ ingredients: ["lithium", "sertraline"], strengthMg: null });
  });

  test("only a Medication held elsewhere is fetched", () => {
    const orders = [EPIC_ORDER, MIXTURE, { ...EPIC_ORDER, status: "entered-in-error" }, null];
    expect(orders.map(medicationReferenceToFetch)).toEqual(["Medication/e1", null, null, null]);
  });
});

test.each([
  [{ intent: "plan" }, "active"],
  [{ intent: "proposal" }, "not-taken"],
  [{ doNotPerform: true }, "not-taken"],
  [{ wasNotTaken: true }, "not-taken"],
  [{ status: "cancelled" }, "not-taken"],
  [{ status: "Stopped" }, "stopped"],
  [{ status: undefined }, "unknown"],
  [{ status: "entered-in-error" }, undefined],
])("%j has status %s", (fields, status) => expect(named("lithium", fields)?.status).toBe(status));

test("a course ends only when its last step does", () => {
  const step = (start, end) => ({ timing: { repeat: { boundsPeriod: { start, end } } } });
  const first = step("2026-01-01", "2026-01-07");
  const dates = (...dosageInstruction) => named("lithium", { dosageInstruction });
  expect(dates(step("2026-01-08", "2026-02-01"), first)).toMatchObject({
    start: "2026-01-01",
    end: "2026-02-01",
  });
  expect(dates(first, step("2026-01-08")).end).toBeNull();
});

describe("dose", () => {
  const daily = (...dosageInstruction) => named("doxepin 3 MG Oral Tablet", { dosageInstruction }).dailyMg;
  const every = (period, periodUnit, more) => ({
    doseAndRate: [{ doseQuantity: { value: 1 } }],
    timing: { repeat: { frequency: 1, period, periodUnit } },
    ...more,
  });

  test.each([
    ["Doxepin 6 MG Oral Tablet", 6],
    ["alprazolam .25mg tab", 0.25],
    ["levetiracetam 1,000 mg tablet", 1000],
    ["levothyroxine 50 mcg tablet", 0.05],
    ["doxepin 10 MG/ML Oral Solution", null],
    ["Emsam 6 mg/24 hr patch", null],
    ["trazodone 50-100 mg", null],
    ["Symbyax 6 mg", null],
  ])("%s has strength %s", (text, mg) => expect(named(text).strengthMg).toBe(mg));

  test.each([
    ["Take 1 tablet by mouth at bedtime", 3],
    ["Take two tablets (6 mg total) by mouth 2 (two) times a day.", 12],
    ["6 mg = 2 tab(s), Oral, Daily", 6],
    ["Take 1 tablet at bedtime as needed", null],
    ["Take 1-2 tablets nightly", null],
    ["Take 1 tablet in the morning, 2 tablets at bedtime", null],
    ["Take 1 tablet every morning and at bedtime", null],
    ["Take 1 tablet at bedtime every 3 days", null],
    ["Take 1 tablet daily for 7 days, then 2 daily", null],
    ["Take 1/2 tablet daily", null],
  ])("%s is %s mg a day", (text, mg) => expect(daily({ text })).toBe(mg));

  test("structured timing gives a dose only when every day is alike", () => {
    expect(daily(every(8, "h"))).toBe(9);
    expect(daily(every(1, "wk"))).toBeNull();
    expect(daily(every(1, "d", { asNeededBoolean: true }))).toBeNull();
    expect(daily(every(1, "d", { sequence: 1 }), every(12, "h", { sequence: 1 }))).toBe(9);
    expect(daily(every(1, "d", { sequence: 1 }), every(12, "h", { sequence: 2 }))).toBeNull();
  });
});

test.each([
  ["diclofenac 1% gel", undefined, true],
  ["ketorolac 0.5% solution", "Both Eyes", true],
  ["doxepin topical", undefined, true],
  ["diclofenac 1.3% patch", "Transdermal", true],
  ["Advil Liqui-Gel", undefined, false],
  ["Emsam", "Topical", false],
  ["fentanyl 25 mcg/hr", "Topical", false],
  ["Diastat gel", undefined, false],
])("%s by route %s is topical: %s", (name, text, topical) => {
  expect(named(name, { dosageInstruction: [{ route: { text } }] }).topical).toBe(topical);
});

test("a damaged record still gives a well-formed result", () => {
  const check = (resource, medication) => {
    const record = readMedication(resource, () => medication);
    expect(medicationReferenceToFetch(resource) ?? "").toBeTypeOf("string");
    expect(record.name).not.toBe("");
    expect(record.identified && record.ingredients.length === 0).toBe(false);
    for (const mg of [record.dailyMg, record.strengthMg])
      expect(mg === null || (mg > 0 && mg < Infinity)).toBe(true);
  };
  const resources = fc.oneof(damaged(EPIC_ORDER), damaged(MIXTURE));
  fc.assert(fc.property(resources, damaged(MIXTURE.contained[0]), check), { seed: 1, numRuns: 1000 });
});

test("reads a strength after a no-break space", () => {
  expect(read({ medicationCodeableConcept: { text: "Zoloft 50\u00a0mg" } }).strengthMg).toBe(50);
});

test("reads an ingredient that a referenced Medication contains", () => {
  const medication = {
    contained: [{ id: "part", code: { text: "lithium" } }],
    ingredient: [{ itemReference: { reference: "#part" } }],
  };
  expect(
    read(
      { medicationCodeableConcept: undefined, medicationReference: { reference: "m" } },
      { m: medication },
    ),
  ).toMatchObject({ ingredients: ["lithium"], identified: true });
});
