import { expect, it } from "vitest";
import { findDiagnosis } from "./diagnoses";

const matches = (id, condition) =>
  findDiagnosis(id, [{ text: "", icd10: [], snomed: [], active: true, date: null, ...condition }]).length ===
  1;

it.each([
  ["bipolar", "Bipolar II disorder"],
  ["bipolar", "History of hypomania"],
  ["bipolar", "Depression without psychosis, bipolar type"],
  ["psychosis", "Major depression, severe with psychotic features"],
  ["seizures", "Epilepsy, not intractable"],
  ["kidneyDisease", "Chronic kidney disease, stage 3a"],
  ["kidneyDisease", "CKD IV"],
  ["substanceUse", "Opioid dependence in remission"],
  ["breathingDisorder", "Obstructive sleep apnoea"],
  ["pregnancy", "Normal pregnancy"],
  ["selfHarm", "Intentional acetaminophen overdose"],
  ["selfHarm", "Overdose, intentional"],
  ["suicidalIdeation", "Passive SI"],
  ["suicidalIdeation", "At high risk for suicide"],
  ["eatingDisorder", "Anorexia, restricting type"],
  ["seizures", "Grand mal"],
  ["substanceUse", "Dependence on opioids"],
  ["substanceUse", "IV drug use"],
  ["bipolar", "BPAD"],

  ["kidneyDisease", "Stage 3a chronic kidney disease (HCC)"],
  ["kidneyDisease", "CKD3"],
  ["kidneyDisease", "Chronic renal insufficiency, stage 4"],
  ["selfHarm", "History of suicide attempts"],
  ["suicidalIdeation", "Thoughts of suicide"],
  ["suicidalIdeation", "Depression without psychosis with suicidal ideation"],
  ["bipolar", "Depression not responding to SSRI - bipolar II"],
  ["seizures", "Not intractable epilepsy"],
  ["substanceUse", "Opioid type dependence"],
  ["pregnancy", "Pregnancy with history of preterm labor"],
  ["pregnancy", "Positive pregnancy test"],
  ["metabolicRisk", "T2DM"],

  ["selfHarm", "History of suicide attempt"],
])("finds %s in “%s”", (id, text) => expect(matches(id, { text })).toBe(true));

it.each([
  ["bipolar", "Family history of bipolar disorder"],
  ["bipolar", "Trichotillomania"],
  ["bipolar", "Bipolar hemiarthroplasty of left hip"],
  ["psychosis", "Major depression, severe without psychotic features"],
  ["psychosis", "Long-term use of antipsychotic medication"],
  ["seizures", "No history of seizures"],
  ["eatingDisorder", "Anorexia"],
  ["kidneyDisease", "Chronic kidney disease stage 2"],
  ["kidneyDisease", "CKD II"],
  ["metabolicRisk", "Prediabetes"],
  ["metabolicRisk", "Diabetes insipidus"],
  ["pregnancy", "Past pregnancy history of miscarriage"],
  ["pregnancy", "Not pregnant"],
  ["psychosis", "Anti-psychotic medication monitoring"],
  ["psychosis", "Psychotic features absent"],
  ["selfHarm", "Unintentional drug overdose"],

  ["bipolar", "Mother has bipolar disorder"],
  ["bipolar", "Bipolar disorder in father"],
  ["bipolar", "Bipolar disorder, ruled out"],
  ["bipolar", "Family history of depression, bipolar disorder"],
  ["dementia", "Caregiver of spouse with dementia"],
  ["pregnancy", "Desire for pregnancy"],
  ["pregnancy", "Pregnancy test negative"],
  ["substanceUse", "Antidepressant drug withdrawal"],
  ["seizures", "Psychogenic nonepileptic seizures"],

  ["suicidalIdeation", "Denies suicidal thoughts"],
])("finds no %s in “%s”", (id, text) => expect(matches(id, { text })).toBe(false));

it("matches a SNOMED descendant that has no text", () => {
  expect(matches("dementia", { snomed: ["26929004"] })).toBe(true);
});

it("takes a puerperium code for no pregnancy", () => {
  expect(
    matches("pregnancy", { icd10: ["O99345"], text: "Other mental disorders complicating the puerperium" }),
  ).toBe(false);
});

it("counts a resolved record only where the rule asks “ever”", () => {
  expect(matches("seizures", { icd10: ["G40909"], active: false })).toBe(true);
  expect(matches("kidneyDisease", { icd10: ["N179"], active: false })).toBe(false);
});
