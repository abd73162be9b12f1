import { byGaps } from "../math/gaps";
import { sigmoid } from "../math/logit";
import { projector } from "../math/projection";
import type { Model } from "./model";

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
  const projected = byGaps(512, (absent) => [...projectTreated(absent), ...projectClasses(absent)]);
  const amongBorderline = centerer(moments.borderline.mean);
  const amongTreated = centerer(moments.treated.mean);

  return (point) => {
    const [borderline, treated] = [amongBorderline(point), amongTreated(point)];
    return projected(point).map(({ weights, unexplained }, outcome) => {
      const centered = outcome === 0 ? borderline : treated;
      let logOdds = scores[outcome]!.intercept;
      for (let j = 0; j < centered.length; j++) logOdds += weights[j]! * centered[j]!;
      return { logOdds, unexplained };
    });
  };
}

/** Subtracts `mean`, leaving 0 for a gap. Each call overwrites the last one's result. */
function centerer(mean: readonly number[]) {
  const centered = new Float64Array(mean.length);
  return (point: Float64Array) => {
    for (let j = 0; j < centered.length; j++) centered[j] = Number.isNaN(point[j]) ? 0 : point[j]! - mean[j]!;
    return centered;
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
