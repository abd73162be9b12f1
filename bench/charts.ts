import type { Resource } from "@medplum/fhirtypes";
import { addDays, type IsoDate } from "../lib/engine/dates";
import * as make from "../demo/patients";

const DRUGS = [
  "sertraline",
  "bupropion",
  "quetiapine",
  "lithium",
  "zolpidem",
  "oxycodone",
  "lisinopril",
  "metformin",
  "atorvastatin",
  "ibuprofen",
];
const DIAGNOSES = [
  ["F33.1", "Recurrent depression"],
  ["I10", "Hypertension"],
  ["E11.9", "Type 2 diabetes"],
  ["J44.9", "COPD"],
  ["M54.5", "Back pain"],
] as const;

/** A seeded synthetic chart of `visits` visits, a month apart, with skipped items and bare totals among them. */
export function randomChart(id: string, seed: number, visits: number, today: IsoDate): Resource[] {
  let state = seed * 7919 + 1;
  const below = (limit: number) => (state = (state * 48_271) % 2_147_483_647) % limit;
  const answers = (length: number) => Array.from({ length }, () => (below(15) === 0 ? null : below(4)));
  const birthDate = addDays(today, -(19 + below(70)) * 365);

  return [
    make.patient({ id, given: "Bench", gender: below(2) ? "female" : "male", birthDate, mrn: id }),
    ...Array.from({ length: visits }, (_, visit) => {
      const day = addDays(today, -30 * visit);
      const [code, text] = DIAGNOSES[below(DIAGNOSES.length)] ?? DIAGNOSES[0];
      const course = { start: day, ...(visit > 3 && { end: addDays(day, 30) }) };
      return [
        below(4) === 0
          ? make.totalScore(id, make.PHQ9, day, below(28))
          : make.questionnaireResponse(id, make.PHQ9, day, answers(9)),
        ...make.observationPanel(id, make.GAD7, day, answers(7)),
        ...make.referencedMedicationRequest(
          id,
          { name: `${DRUGS[below(DRUGS.length)] ?? ""} tablet` },
          course,
        ),
        make.condition(id, code, text, day),
      ];
    }).flat(),
  ];
}
