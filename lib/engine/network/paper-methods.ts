import { DRUG_CLASSES, type DrugClass } from "../drugs/classes";
import { distancesTo, visitNearest } from "../math/nearest";
import { addCounts, casesOf, type Counts, noCounts, peopleFor, shareOf } from "./counts";
import type { Model } from "./model";
import { rankerFor } from "./ranker";
import type { RankedOption, Respondent } from "./ranking";
import type { Values } from "./variables";

export const TREATED_NEIGHBORS = 20;
/** The paper does not give its threshold. */
export const RECOMMENDED_SHARE = 0.25;

export interface PaperMethods<T> {
  readonly cluster: T;
  readonly network: T;
}

interface PaperRanking {
  /** "none", then the classes by falling share. An option with nobody behind it is left out. */
  readonly options: readonly Pick<RankedOption, "option" | "share" | "people">[];
  readonly recommended: readonly DrugClass[];
}

/** The paper's two rankings, from the model's symptom cells. `null` for someone whom `rank` declines. */
export function paperRankings(respondent: Respondent, model: Model): PaperMethods<PaperRanking> | null {
  const counts = cellCounter(model)(rankerFor(model).read.ofRespondent(respondent));
  return counts && { cluster: rankingOf(counts.cluster), network: rankingOf(counts.network) };
}

/** Gives the prescriptions of a person's cluster and of their nearest cells, or `null` where `rank` declines. */
export function cellCounter(model: Model): (values: Values) => PaperMethods<Counts> | null {
  const { check, network: placer } = rankerFor(model);
  const { clusters, cells } = model.network;
  const centers = cells.map(({ center }) => center);
  return (values) => {
    const eligibility = check(values);
    if (eligibility.kind !== "eligible") return null;
    const { cluster } = placer.place(values, eligibility.basis);
    const distances = distancesTo(centers, placer.completed(values, cluster));
    return {
      cluster: clusters[cluster]!.counts,
      network: widen(distances, (cell) => cells[cell]!.counts).counts,
    };
  };
}

/**
 * Takes the nearest nodes until they hold 20 treated people, with any that are as near as the last, so that
 * the order of a file decides nothing. `reach` is that distance, and infinite when there are not 20 to find.
 */
export function widen(
  distances: readonly number[],
  countsAt: (node: number) => Counts,
): { counts: number[]; reach: number } {
  const counts = noCounts();
  let reach = Infinity;
  visitNearest(distances, (node) => {
    if (distances[node]! > reach) return false;
    addCounts(counts, countsAt(node));
    if (casesOf(counts, 0) >= TREATED_NEIGHBORS) reach = distances[node]!;
    return true;
  });
  return { counts, reach };
}

/**
 * The paper's recommendation, commonest first: the leading class, any that tie with it, and any other that a
 * quarter of the treated take. `shares` are P(class | treated) in the order of `DRUG_CLASSES`.
 */
export function recommendedClasses(shares: readonly number[]): DrugClass[] {
  const least = Math.min(RECOMMENDED_SHARE, Math.max(...shares));
  return DRUG_CLASSES.map((name, i) => ({ name, share: shares[i]! }))
    .filter(({ share }) => share > 0 && share >= least)
    .sort((a, b) => b.share - a.share)
    .map(({ name }) => name);
}

export function rankingOf(counts: Counts): PaperRanking {
  const classes = DRUG_CLASSES.map((option, i) => ({
    option,
    share: shareOf(counts, i + 1),
    people: peopleFor(counts, i + 1),
  }));
  const none = { option: "none" as const, share: 1 - shareOf(counts, 0), people: peopleFor(counts, 0) };
  return {
    options: [none, ...classes.toSorted((a, b) => b.share - a.share)].filter(({ people }) => people > 0),
    recommended: recommendedClasses(classes.map(({ share }) => share)),
  };
}
