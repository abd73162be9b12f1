import { DRUG_CLASSES } from "../drugs/classes";
import { sum } from "../math/matrix";
import { casesOf, type Counts, peopleFor } from "../network/counts";
import { recommendedClasses } from "../network/paper-methods";
import { bootstrap, difference, recentered, type Resampled, withInterval } from "./bootstrap";
import {
  type Estimate,
  type GroupResult,
  type Measure,
  MEASURES,
  type Method,
  METHODS,
  TARGETS,
} from "./evaluation";
import {
  auroc,
  averager,
  brier,
  calibrationBins,
  calibrationError,
  overprediction,
  tallier,
  topAgreement,
  type Weights,
} from "./metrics";
import type { Subgroup } from "./subgroups";

/** Below these a figure is not estimable. An outcome needs that many people without it, too. */
export const FEWEST = { cases: 10, people: 20, toCalibrate: 100 } as const;

/** P(any drug), then P(class | treated) for each class. */
export type Shares = readonly number[];

interface Scored {
  readonly taken: readonly Counts[];
  readonly weights: Weights;
  readonly shares: Readonly<Record<Method, readonly Shares[]>>;
}

/** Every measure of every method in each group, all on the same resamples. */
export function measureGroups(
  { taken, weights, shares }: Scored,
  groups: readonly Subgroup[],
): GroupResult[] {
  const verdicts = METHODS.map((method) => shares[method].map((own, row) => verdictOn(own, taken[row]!)));
  const sorted = groups.map(({ rows }) => targetsIn(rows, taken));
  const measurers = sorted.map((targets) =>
    METHODS.map((method, m) => measurer(targets, shares[method], verdicts[m]!)),
  );
  const all = bootstrap(weights, (drawn) => measurers.flat().flatMap(({ measure }) => measure(drawn)));

  return groups.map(({ by, label, rows }, g) => {
    const resampled = (m: number, i: number) => {
      const own = all[(g * METHODS.length + m) * MEASURES.length + i]!;
      return MEASURES[i]!.startsWith("calibration") ? recentered(own) : own;
    };
    return {
      by,
      label,
      people: rows.length,
      cases: recordOf(TARGETS, (t) => sorted[g]![t]!.cases.length),
      methods: recordOf(METHODS, (m) =>
        recordOf(MEASURES, (i) => estimateOf(resampled(m, i), m > 0 ? resampled(0, i) : null)),
      ),
      calibration: recordOf(TARGETS, (t) => measurers[g]![0]!.bins(t, weights)?.map(rounded) ?? null),
    };
  });
}

/** How one method's ranking fared for one person. */
function verdictOn([any = NaN, ...classes]: Shares, taken: Counts) {
  const takes = DRUG_CLASSES.map((_, i) => casesOf(taken, i + 1) === 1);
  const options = [1 - any, ...classes.map((share) => any * share)];
  const isRight = [casesOf(taken, 0) === 0, ...takes];
  return {
    top1: topAgreement(options, isRight, 1),
    top2: topAgreement(options, isRight, 2),
    top1Treated: topAgreement(classes, takes, 1),
    top2Treated: topAgreement(classes, takes, 2),
    recommended: recommendedClasses(classes),
  };
}

function targetsIn(everyone: readonly number[], taken: readonly Counts[]) {
  return TARGETS.map((name, t) => {
    const rows = everyone.filter((row) => peopleFor(taken[row]!, t) === 1);
    const isCase = (row: number) => casesOf(taken[row]!, t) === 1;
    const cases = rows.filter(isCase);
    const isEstimable = Math.min(cases.length, rows.length - cases.length) >= FEWEST.cases;
    return { name, rows, isCase, cases, isEstimable, hasBins: rows.length >= FEWEST.toCalibrate };
  });
}

function measurer(
  targets: ReturnType<typeof targetsIn>,
  shares: readonly Shares[],
  verdicts: readonly ReturnType<typeof verdictOn>[],
) {
  const talliers = targets.map(({ rows, isCase, isEstimable }, t) =>
    isEstimable ? tallier(rows, (row) => shares[row]![t]!, isCase) : null,
  );
  const keys = TARGETS.map((name) => [`auroc${name}`, `brier${name}`, `calibration${name}`] as const);

  const means = new Map<Measure, (weights: Weights) => number>();
  const average = (measure: Measure, rows: number[], fewest: number, valueOf: (row: number) => number) => {
    if (rows.length >= fewest) means.set(measure, averager(rows, valueOf));
  };
  const { rows: everyone, cases: treated } = targets[0]!;
  for (const top of ["top1", "top2"] as const) {
    const amongTreated = `${top}Treated` as const;
    average(top, everyone, FEWEST.people, (row) => verdicts[row]![top]);
    average(amongTreated, treated, FEWEST.people, (row) => verdicts[row]![amongTreated]);
  }
  average("classesRecommended", treated, FEWEST.people, (row) => verdicts[row]!.recommended.length);
  DRUG_CLASSES.forEach((name, i) => {
    const isFound = (row: number) => Number(verdicts[row]!.recommended.includes(name));
    average(`recall${name}`, targets[i + 1]!.cases, FEWEST.cases, isFound);
  });

  return {
    bins(t: number, weights: Weights) {
      const tally = targets[t]!.hasBins ? talliers[t]?.(weights) : null;
      return tally && calibrationBins(tally);
    },
    /** In the order of `MEASURES`. */
    measure: (weights: Weights): number[] => {
      const found = new Map<Measure, number>();
      for (const [measure, mean] of means) found.set(measure, mean(weights));
      talliers.forEach((tallyOf, t) => {
        if (!tallyOf) return;
        const tally = tallyOf(weights);
        const [aurocKey, brierKey, calibrationKey] = keys[t]!;
        found.set(aurocKey, auroc(tally)).set(brierKey, brier(tally));
        if (!targets[t]!.hasBins) return;
        const bins = calibrationBins(tally);
        found.set(calibrationKey, calibrationError(bins));
        if (t === 0) found.set("overprediction", overprediction(bins));
      });
      const classes = keys.slice(1).map(([key]) => found.get(key) ?? NaN);
      found.set("aurocClasses", sum(classes) / classes.length);
      return MEASURES.map((measure) => found.get(measure) ?? NaN);
    },
  };
}

function estimateOf(own: Resampled, hybrid: Resampled | null): Estimate {
  const estimate = withInterval(own);
  const gap = hybrid && withInterval(difference(own, hybrid));
  return estimate && { ...rounded(estimate), ...(gap && { difference: rounded(gap) }) };
}

/** Adding 0 turns -0, which JSON cannot hold, into 0. */
function rounded<Key extends string>(numbers: Readonly<Record<Key, number>>): Record<Key, number> {
  const keys = Object.keys(numbers) as Key[];
  return recordOf(keys, (i) => Math.round(numbers[keys[i]!] * 1e4) / 1e4 + 0);
}

function recordOf<Key extends string, T>(
  keys: readonly Key[],
  valueAt: (index: number) => T,
): Record<Key, T> {
  return Object.fromEntries(keys.map((key, index) => [key, valueAt(index)])) as Record<Key, T>;
}
