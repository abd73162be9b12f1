import { INSTRUMENTS } from "../engine/instruments/definitions";
import type { InstrumentId } from "../engine/instruments/instrument";
import type { Item } from "../engine/network/cohort";

/** Short forms are left out: their items belong to the full instrument. */
const CATEGORIES = {
  phq9: "Depression",
  gad7: "Anxiety",
  auditc: "Substance use",
  pcptsd5: "Trauma",
  epds: "Depression",
  cssrs: "Suicidality",
} as const satisfies Partial<Record<InstrumentId, string>>;

/** The PHQ-9 spans several kinds of symptom, and a profile with one bar would tell clusters apart by severity alone. */
const PHQ_CATEGORIES: Readonly<Record<string, string>> = {
  "phq.interest": "Mood",
  "phq.mood": "Mood",
  "phq.selfWorth": "Mood",
  "phq.sleep": "Sleep",
  "phq.energy": "Energy and appetite",
  "phq.appetite": "Energy and appetite",
  "phq.concentration": "Thinking and movement",
  "phq.psychomotor": "Thinking and movement",
  "phq.selfHarm": "Suicidality",
  "phq.difficulty": "Functioning",
};

/** An instrument's questions as a cohort's items, the scored ones first. */
export function itemsOf(id: keyof typeof CATEGORIES): Item[] {
  const { items, unscored, stem, maxMissing } = INSTRUMENTS[id];
  return [...items, ...unscored].map((question): Item => {
    const scored = items.includes(question);
    const wording = question.wording ?? question.label;
    const [loinc] = question.loinc;
    return {
      id: question.id,
      label: question.label,
      text: scored && stem !== null ? `${stem} ${wording}` : wording,
      category: PHQ_CATEGORIES[question.id] ?? CATEGORIES[id],
      role: "symptom",
      type: "ordinal",
      options: question.options.map(({ value, label }) => ({ value, label })),
      ...(scored && maxMissing !== null && { addsTo: id }),
      ...(loinc !== undefined && { loinc }),
    };
  });
}

export const INSTRUMENT_ITEMS = (Object.keys(CATEGORIES) as (keyof typeof CATEGORIES)[]).flatMap(itemsOf);
