import { byGaps } from "../math/gaps";
import { sigmoid } from "../math/logit";
import { distancesTo, visitNearest } from "../math/nearest";
import { projector } from "../math/projection";
import { addCounts, casesOf, noCounts, peopleFor } from "./counts";
import { encode } from "./encode";
import type { Model } from "./model";
import type { Values } from "./variables";

export interface Estimate {
  readonly share: number;
  readonly interval: readonly [number, number];
  readonly people: number;
}

/** A neighborhood widens until it holds this many treated people, or a third of the cohort's. */
const TREATED_NEIGHBORS = 100;
/** The weight of the wider estimate against the neighbors' counts, as a precision in log odds. */
const WIDER_PRECISION = 60;
/** The most that absent answers add to the variance. */
const GAP_WIDENING = 0.5;
const Z_95 = 1.96;

export type LinearScores = Pick<Model["hybrid"], "features" | "moments"> & {
  readonly scores: readonly { readonly intercept: number; readonly weights: readonly number[] }[];
};

interface Score {
  readonly logOdds: number;
  /** The share of the score's variance that rests on absent answers. */
  readonly unexplained: number;
}

/**
 * What a score's calibration weighs: its own shape, then the point's `leads` (age, sex and totals).
 * Each term vanishes when nothing is left unexplained.
 */
export function calibrationTerms(
  { logOdds, unexplained }: Score,
  point: Float64Array,
  leads: readonly number[],
): number[] {
  const squared = unexplained * unexplained;
  const terms = [
    unexplained,
    unexplained * logOdds,
    unexplained * sigmoid(logOdds),
    squared,
    squared * logOdds,
  ];
  for (const lead of leads) terms.push(unexplained * (point[lead]! || 0));
  return terms;
}

/** Gives each score's expectation from an encoded point's known features. */
export function scorer({ moments, scores }: LinearScores): (point: Float64Array) => Score[] {
  const weights = scores.map((score) => score.weights);
  const projectTreated = projector(symmetric(moments.borderline.covariance), weights.slice(0, 1));
  const projectClasses = projector(symmetric(moments.treated.covariance), weights.slice(1));
  const projected = byGaps(512, ({ present, absent }) => ({
    present,
    projections: [...projectTreated(present, absent), ...projectClasses(present, absent)],
  }));

  return (point) => {
    const { present, projections } = projected(point);
    return projections.map(({ weights, unexplained }, outcome) => {
      const { mean } = outcome === 0 ? moments.borderline : moments.treated;
      let logOdds = scores[outcome]!.intercept;
      for (let i = 0; i < present.length; i++)
        logOdds += weights[i]! * (point[present[i]!]! - mean[present[i]!]!);
      return { logOdds, unexplained };
    });
  };
}

function symmetric(triangle: readonly (readonly number[])[]): Float64Array {
  const width = triangle.length;
  const square = new Float64Array(width * width);
  triangle.forEach((row, i) =>
    row.forEach((value, j) => (square[i * width + j] = square[j * width + i] = value)),
  );
  return square;
}

/** Gives an estimate for each of `OUTCOMES`, from the nearest cells in the space learned from prescriptions. */
export function hybridEstimator({
  hybrid,
  counts: everyone,
}: Pick<Model, "hybrid" | "counts">): (values: Values) => Estimate[] {
  const { features, scores, cells } = hybrid;
  const centers = cells.map(({ center }) => center);
  const wanted = Math.min(TREATED_NEIGHBORS, casesOf(everyone, 0) / 3);
  const score = scorer(hybrid);
  const point = new Float64Array(features.length);

  function neighborhood(place: Float64Array) {
    const counts = noCounts();
    const expected = scores.map(() => 0);
    const variance = scores.map(() => 0);
    visitNearest(distancesTo(centers, place), (index) => {
      const cell = cells[index]!;
      addCounts(counts, cell.counts);
      for (let outcome = 0; outcome < scores.length; outcome++) {
        expected[outcome]! += cell.expected[outcome]!;
        variance[outcome]! += cell.variance[outcome]! * cell.counts[0]!;
      }
      return casesOf(counts, 0) < wanted;
    });
    return { counts, expected, variance };
  }

  return (values) => {
    const wider = score(encode(values, features, point));
    const place = new Float64Array(scores.length);
    wider.forEach((each, outcome) => {
      const { calibration } = scores[outcome]!;
      place[outcome] = calibrationTerms(each, point, hybrid.leads).reduce(
        (total, term, i) => total + term * calibration[i]!,
        each.logOdds,
      );
    });

    const near = neighborhood(place);
    return wider.map(({ unexplained }, outcome) => {
      const people = peopleFor(near.counts, outcome);
      const expected = near.expected[outcome]!;
      const spread = expected * (1 - expected / people);
      // The neighbors' places come from full answers, so they count for less beside someone who gave few.
      const trust = 1 / (spread + WIDER_PRECISION / Math.max(1 - unexplained, 0.01));
      // They also differ a little from the person, so their count is read against what was expected of them.
      const logOdds = place[outcome]! + trust * (casesOf(near.counts, outcome) - expected);
      // The fit's variance and the count's, as they are with full answers. Gaps can only widen them.
      const variance = near.variance[outcome]! / near.counts[0]! + spread / (spread + WIDER_PRECISION) ** 2;
      const margin = Z_95 * Math.sqrt(variance * (1 + GAP_WIDENING * unexplained));
      return {
        share: sigmoid(logOdds),
        interval: [sigmoid(logOdds - margin), sigmoid(logOdds + margin)],
        people,
      };
    });
  };
}
