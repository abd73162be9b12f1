import { DRUG_CLASSES } from "../drugs/classes";

/** What a model predicts: any of the four classes, then each class among the treated. */
export const OUTCOMES = ["treated", ...DRUG_CLASSES] as const;

/** People whose prescriptions are known, then those with each of `OUTCOMES`. */
export type Counts = readonly number[];

export function noCounts(): number[] {
  return [0, 0, 0, 0, 0, 0];
}

export function addCounts(total: number[], counts: Counts): void {
  for (let i = 0; i < total.length; i++) total[i]! += counts[i]!;
}

export function casesOf(counts: Counts, outcome: number): number {
  return counts[outcome + 1]!;
}

/** The people whom an outcome is a share of: everyone for "treated", the treated for a class. */
export function peopleFor(counts: Counts, outcome: number): number {
  return counts[outcome === 0 ? 0 : 1]!;
}

export function shareOf(counts: Counts, outcome: number): number {
  return casesOf(counts, outcome) / peopleFor(counts, outcome);
}
