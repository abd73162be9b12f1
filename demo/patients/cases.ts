import type { Resource } from "@medplum/fhirtypes";
import type { IsoDate } from "../../lib/engine/dates";
import { AUDIT_C, GAD7, PC_PTSD5, PHQ2, PHQ9, TEEN_PHQ9 } from "./forms";
import { condition, drugAllergy, egfr, noKnownAllergies, pregnant } from "./history";
import {
  containedMedicationRequest,
  medicationRequest,
  medicationStatement,
  referencedMedicationRequest,
} from "./medications";
import { localQuestionnaire, observationPanel, questionnaireResponse, totalScore } from "./scores";

export interface Case {
  readonly id: string;
  readonly given: string;
  readonly gender: "female" | "male";
  readonly age: number;
  readonly shows: string;
  /** The type whose search the demo EHR answers with 500. */
  readonly failingSearch?: string;
  readonly chart: (id: string, daysAgo: (days: number) => IsoDate) => Resource[];
}

const SERTRALINE_50 = { name: "sertraline 50 MG Oral Tablet", rxnorm: "312941" };
const SERTRALINE_100 = { name: "sertraline 100 MG Oral Tablet", rxnorm: "312938" };
const FLUOXETINE_20 = { name: "fluoxetine 20 MG Oral Capsule", rxnorm: "310385" };
const VENLAFAXINE_150 = { name: "24 HR venlafaxine 150 MG Extended Release Oral Capsule", rxnorm: "313581" };
const ESCITALOPRAM_10 = { name: "escitalopram 10 MG Oral Tablet", rxnorm: "349332" };
const LORAZEPAM_1 = { name: "lorazepam 1 MG Oral Tablet", rxnorm: "197901" };

const daily = (mg: number, timesADay = 1) => ({ mg, timesADay });

export const CASES: readonly Case[] = [
  {
    id: "moderate",
    given: "Avery",
    gender: "female",
    age: 34,
    shows: "Moderate symptoms and no treatment: the full ranking",
    chart: (id, ago) => [
      questionnaireResponse(id, PHQ9, ago(150), [1, 1, 1, 2, 1, 0, 1, 0, 0]),
      questionnaireResponse(id, PHQ9, ago(62), [1, 2, 2, 2, 1, 1, 1, 0, 0]),
      questionnaireResponse(id, PHQ9, ago(2), [2, 2, 3, 3, 1, 1, 2, 0, 0]),
      questionnaireResponse(id, GAD7, ago(2), [2, 2, 2, 2, 1, 1, 1]),
      ...observationPanel(id, AUDIT_C, ago(2), [1, 0, 0]),
      noKnownAllergies(id, ago(150)),
    ],
  },
  {
    id: "self-harm",
    given: "Blake",
    gender: "male",
    age: 22,
    shows: "Severe symptoms, thoughts of self-harm and a positive PTSD screen",
    chart: (id, ago) => [
      ...observationPanel(id, PHQ9, ago(1), [3, 3, 3, 3, 2, 2, 2, 1, 2]),
      questionnaireResponse(id, PC_PTSD5, ago(1), [1, 1, 1, 1, 0]),
    ],
  },
  {
    id: "responding",
    given: "Casey",
    gender: "female",
    age: 45,
    shows: "In remission on sertraline, after a dose increase and an earlier trial",
    chart: (id, ago) => [
      questionnaireResponse(id, PHQ9, ago(153), [3, 3, 3, 3, 2, 2, 2, 1, 0]),
      questionnaireResponse(id, PHQ9, ago(111), [2, 2, 2, 3, 1, 2, 1, 1, 0]),
      questionnaireResponse(id, PHQ9, ago(60), [1, 1, 2, 2, 1, 1, 1, 0, 0]),
      questionnaireResponse(id, PHQ9, ago(3), [0, 1, 1, 1, 0, 0, 1, 0, 0]),
      ...observationPanel(id, GAD7, ago(153), [2, 2, 2, 2, 1, 2, 2]),
      ...observationPanel(id, GAD7, ago(60), [1, 1, 2, 1, 1, 1, 0]),
      ...observationPanel(id, GAD7, ago(3), [1, 0, 1, 1, 0, 0, 0]),
      medicationStatement(id, FLUOXETINE_20, { start: ago(280), end: ago(210), dose: daily(20) }),
      ...referencedMedicationRequest(id, SERTRALINE_50, { start: ago(153), end: ago(111), dose: daily(50) }),
      ...referencedMedicationRequest(id, SERTRALINE_100, { start: ago(111), dose: daily(100) }),
      condition(id, "F33.9", "Major depressive disorder, recurrent", ago(280)),
      noKnownAllergies(id, ago(153)),
    ],
  },
  {
    id: "not-responding",
    given: "Drew",
    gender: "male",
    age: 52,
    shows: "No better after 10 weeks of venlafaxine, with epilepsy and a sertraline allergy",
    chart: (id, ago) => [
      ...observationPanel(id, PHQ9, ago(70), [3, 2, 2, 3, 2, 2, 2, 1, 0]),
      ...observationPanel(id, PHQ9, ago(2), [3, 3, 2, 3, 2, 2, 2, 1, 0]),
      containedMedicationRequest(id, VENLAFAXINE_150, { start: ago(70), dose: daily(150) }),
      condition(id, "F32.9", "Major depressive disorder, single episode", ago(100)),
      condition(id, "G40.909", "Epilepsy", ago(4000)),
      drugAllergy(id, "Sertraline", "Rash", ago(85)),
    ],
  },
  {
    id: "well",
    given: "Emery",
    gender: "male",
    age: 40,
    shows: "Minimal symptoms and nothing else",
    chart: (id, ago) => [
      questionnaireResponse(id, PHQ9, ago(4), [0, 0, 1, 1, 0, 0, 0, 0, 0]),
      noKnownAllergies(id, ago(4)),
    ],
  },
  {
    id: "total-only",
    given: "Finley",
    gender: "female",
    age: 58,
    shows: "A PHQ-9 total without its items, so item 9 is unknown",
    chart: (id, ago) => [totalScore(id, PHQ9, ago(5), 16)],
  },
  {
    id: "old-answers",
    given: "Gray",
    gender: "male",
    age: 37,
    shows: "Answers from seven months ago",
    chart: (id, ago) => [questionnaireResponse(id, PHQ9, ago(216), [2, 2, 2, 2, 1, 1, 1, 1, 0])],
  },
  {
    id: "no-questionnaire",
    given: "Harper",
    gender: "female",
    age: 29,
    shows: "Pregnant, with no questionnaire on file",
    chart: (id, ago) => [
      condition(id, "Z34.90", "Supervision of normal pregnancy", ago(42)),
      pregnant(id, ago(14)),
    ],
  },
  {
    id: "too-few",
    given: "Indigo",
    gender: "male",
    age: 61,
    shows: "Too few answers: a positive PHQ-2, and a form that the app does not know",
    chart: (id, ago) => [
      questionnaireResponse(id, PHQ2, ago(1), [2, 2]),
      localQuestionnaire(id, "Clinic sleep diary", ago(1), {
        "When do you usually go to bed?": "Around midnight",
        "Do you nap in the day?": "On weekends",
      }),
    ],
  },
  {
    id: "teen",
    given: "Jordan",
    gender: "female",
    age: 15,
    shows: "Younger than the model’s population, with the teen PHQ-9",
    chart: (id, ago) => observationPanel(id, TEEN_PHQ9, ago(3), [2, 2, 2, 2, 1, 2, 2, 0, 0]),
  },
  {
    id: "interactions",
    given: "Kendall",
    gender: "female",
    age: 78,
    shows: "Drug conflicts with reduced kidney function and COPD, and an unidentified medication",
    chart: (id, ago) => [
      ...observationPanel(id, PHQ9, ago(6), [1, 2, 2, 2, 1, 1, 1, 1, 0]),
      medicationRequest(id, { name: "Oxycodone 5 mg tablet" }, { start: ago(45), dose: daily(5, 3) }),
      medicationRequest(id, LORAZEPAM_1, { start: ago(400), dose: daily(1) }),
      containedMedicationRequest(
        id,
        { name: "Lithium carbonate 300 mg capsule" },
        { start: ago(900), dose: daily(300, 2) },
      ),
      medicationStatement(id, { name: "Ibuprofen 400 mg tablet" }, { start: ago(30), dose: daily(400, 3) }),
      medicationStatement(id, { name: "Small white tablet from another clinic" }, { start: ago(20) }),
      condition(id, "J44.9", "Chronic obstructive pulmonary disease", ago(2200)),
      egfr(id, 48, ago(21)),
    ],
  },
  {
    id: "bipolar",
    given: "Logan",
    gender: "male",
    age: 31,
    shows: "Bipolar disorder on an antidepressant alone, and a positive alcohol screen",
    chart: (id, ago) => [
      questionnaireResponse(id, PHQ9, ago(2), [2, 2, 3, 2, 1, 2, 2, 1, 0]),
      questionnaireResponse(id, AUDIT_C, ago(2), [3, 2, 2]),
      medicationRequest(id, ESCITALOPRAM_10, { start: ago(24), dose: daily(10) }),
      condition(id, "F31.9", "Bipolar disorder", ago(1800)),
    ],
  },
  {
    id: "failed-search",
    given: "Morgan",
    gender: "female",
    age: 47,
    shows: "The EHR fails the search for her medication orders",
    failingSearch: "MedicationRequest",
    chart: (id, ago) => [questionnaireResponse(id, PHQ9, ago(3), [2, 2, 2, 2, 2, 1, 1, 1, 0])],
  },
];
