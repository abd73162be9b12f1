import fc from "fast-check";
import { expect, test } from "vitest";
import { readAllergy } from "./allergies";
import { damaged } from "./testing/damaged";

const coded = (code, text) => ({ coding: [{ system: "http://snomed.info/sct", code }], text });
const named = (text, fields) => readAllergy({ code: { text }, ...fields });

const IN_REACTION = {
  code: { text: "Drug allergy" },
  recordedDate: "2025-03-04",
  reaction: [
    {
      substance: { coding: [{ system: "urn:oid:2.16.840.1.113883.6.88", code: "28439" }] },
      manifestation: [{ text: "Rash" }, { coding: [{ display: "Fever" }] }],
    },
  ],
};

test("the substance may be in the reaction alone", () => {
  expect(readAllergy(IN_REACTION)).toEqual({
    kind: "substance",
    text: "lamotrigine",
    ingredients: ["lamotrigine"],
    families: [],
    identified: true,
    reaction: "Rash, Fever",
    date: "2025-03-04",
  });
});

test.each([
  ["Zoloft", ["sertraline"], [], true],
  ["SSRIs", [], ["ssri"], true],
  ["Serotonin and norepinephrine reuptake inhibitors", [], ["snri"], true],
  ["Tricyclic Antidepressants", [], ["tca"], true],
  ["Atypical antipsychotics", [], ["atypical-antipsychotic"], true],
  ["PHENOTHIAZINES", [], ["typical-antipsychotic"], true],
  ["benzodiazepines, latex", [], ["benzodiazepine"], true],
  ["Opioids - Morphine Analogues", ["morphine"], ["opioid"], true],
  ["Penicillins", [], [], true],
  ["Sulfa (Sulfonamide Antibiotics)", [], [], true],
  ["Grass pollen (substance)", [], [], true],
  ["Peanuts", [], [], true],
  ["foozepam", [], [], false],
  ["foozepam (contains lactose)", [], [], false],
  ["Sulfa, foozepam", [], [], false],
  ["No known allergies except Paxil", ["paroxetine"], [], true],
  ["NKDA except foozepam", [], [], false],
])("%s", (text, ingredients, families, identified) => {
  expect(named(text)).toMatchObject({ kind: "substance", ingredients, families, identified });
});

test("an unlisted food is identified by its category", () => {
  expect(named("Jackfruit", { category: ["food"] }).identified).toBe(true);
  expect(named("Jackfruit", { category: ["food", "medication"] }).identified).toBe(false);
});

test.each([
  [coded("716186003"), "none-known"],
  [coded("409137002", "Patient denies any"), "none-known"],
  [{ text: "NKDA" }, "none-known"],
  [{ text: "No Known Medication Allergies" }, "none-known"],
  [{ text: "No known allergy (situation)" }, "none-known"],
  [coded("409137002", "foozepam"), "substance"],
  [coded("429625007"), undefined],
  [coded("716186003", "Not on File"), undefined],
  [{ text: "No known food allergy" }, undefined],
])("%j is %s", (code, kind) => expect(readAllergy({ code })?.kind).toBe(kind));

test("withdrawn records are skipped, and a resolved reaction is not", () => {
  const status = (code) => ({ coding: [{ code }] });
  expect(named("Zoloft", { verificationStatus: status("refuted") })).toBeNull();
  expect(named("Zoloft", { verificationStatus: status("entered-in-error") })).toBeNull();
  expect(named("NKDA", { clinicalStatus: status("inactive") })).toBeNull();
  expect(named("Zoloft", { clinicalStatus: status("resolved") }).ingredients).toEqual(["sertraline"]);
});

test("damage never turns an allergy into none", () => {
  const isKept = (resource) => readAllergy(resource).kind === "substance";
  fc.assert(fc.property(damaged(IN_REACTION), isKept), { seed: 1, numRuns: 1000 });
});
