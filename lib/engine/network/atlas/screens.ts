import { INSTRUMENTS } from "../../instruments/definitions";
import type { InstrumentId, ItemId } from "../../instruments/instrument";
import type { Cohort } from "../cohort";

/** A score-based diagnosis: a sum of answers that reaches a cut-off. */
export interface Screen {
  /** It is compared with the recorded diagnosis of the same name. */
  readonly name: string;
  /** The score's own name: "PHQ-9". */
  readonly score: string;
  readonly items: readonly ItemId[];
  readonly cutoff: number;
}

/** What a site states about its diagnoses, beyond the columns that record them. */
export interface DiagnosisTerms {
  /** What a recorded diagnosis is in this cohort. */
  readonly diagnosisMeaning?: string | undefined;
  readonly screens?: readonly Screen[] | undefined;
}

export interface Diagnosis {
  readonly name: string;
  readonly rule?: string;
  /** 1, 0 or NaN for each row of the cohort. */
  readonly values: Float32Array;
}

/** In order of preference: a short form counts only in a cohort that lacks the long one. */
const SCREENED_FOR: readonly (readonly [InstrumentId, string])[] = [
  ["phq9", "Depression"],
  ["phq2", "Depression"],
  ["gad7", "Anxiety"],
  ["gad2", "Anxiety"],
  ["auditc", "Alcohol misuse"],
  ["pcptsd5", "PTSD"],
];

/** The site's own screens, then those of the built-in instruments that the cohort holds. */
export function screenedDiagnoses(cohort: Cohort): Diagnosis[] {
  const own = (cohort.screens ?? []).map(({ name, score, items, cutoff }) => ({
    name,
    rule: `${score} of ${cutoff} or more`,
    values: reaching(cohort, items, () => cutoff),
  }));
  const builtIn = SCREENED_FOR.flatMap(([id, name]) => byInstrument(cohort, id, name));
  return [...own, ...builtIn].filter(
    ({ name }, at, all) => all.findIndex((other) => isSameName(other.name, name)) === at,
  );
}

export function isSameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

function byInstrument(cohort: Cohort, id: InstrumentId, name: string): Diagnosis[] {
  const { name: score, items, cutoff } = INSTRUMENTS[id];
  const ids = items.map((item) => item.id);
  const stated = cohort.totals[id];
  if (!cutoff || !(stated ?? ids.every((item) => columnOf(cohort, item)))) return [];

  const sexes = columnOf(cohort, "sex");
  const cutoffFor = (row: number) => (sexes?.[row] === 0 ? (cutoff.male ?? cutoff.usual) : cutoff.usual);
  const values = reaching(cohort, ids, cutoffFor).map((value, row) => {
    const total = stated?.[row] ?? NaN;
    return Number.isNaN(value) && !Number.isNaN(total) ? Number(total >= cutoffFor(row)) : value;
  });
  const forMen = cutoff.male === undefined ? "" : ` (${cutoff.male} for men)`;
  return [{ name, rule: `${score} of ${cutoff.usual} or more${forMen}`, values }];
}

/** With answers missing, the result stands only if no way of filling them would change it. */
function reaching(cohort: Cohort, ids: readonly ItemId[], cutoffFor: (row: number) => number): Float32Array {
  const least = new Float64Array(cohort.ids.length);
  const most = new Float64Array(cohort.ids.length);
  for (const id of ids) {
    const column = columnOf(cohort, id);
    const offered = cohort.items.find((item) => item.id === id)?.options.map(({ value }) => value) ?? [];
    const [low, high] =
      offered.length > 0 ? [Math.min(...offered), Math.max(...offered)] : [-Infinity, Infinity];
    for (let row = 0; row < least.length; row++) {
      const answer = column?.[row] ?? NaN;
      least[row]! += Number.isNaN(answer) ? low : answer;
      most[row]! += Number.isNaN(answer) ? high : answer;
    }
  }
  return new Float32Array(least.length).map((_, row) =>
    least[row]! >= cutoffFor(row) ? 1 : most[row]! < cutoffFor(row) ? 0 : NaN,
  );
}

function columnOf({ items, columns }: Cohort, id: ItemId): Float32Array | undefined {
  return columns[items.findIndex((item) => item.id === id)];
}
