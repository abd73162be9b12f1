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
const Z_95 = 1.96;

/** What a score's calibration weighs. Each term vanishes when nothing is left unexplained. */
export function calibrationTerms(score: number, unexplained: number): number[] {
  const squared = unexplained * unexplained;
  return [unexplained, unexplained * score, unexplained * Math.tanh(score / 2), squared, squared * score];
}

export function unpackCovariance(triangle: readonly (readonly number[])[]): Float64Array {
  const width = triangle.length;
  const square = new Float64Array(width * width);
  triangle.forEach((row, i) =>
    row.forEach((value, j) => (square[i * width + j] = square[j * width + i] = value)),
  );
  return square;
}

/** Gives an estimate for each of `OUTCOMES`, from the nearest cells in the space learned from prescriptions. */
export function hybridEstimator({ hybrid, counts: everyone }: Model): (values: Values) => Estimate[] {
  const { features, scores, cells } = hybrid;
  const centers = cells.map(({ center }) => center);
  const wanted = Math.min(TREATED_NEIGHBORS, casesOf(everyone, 0) / 3);
  const project = projector(
    unpackCovariance(hybrid.covariance),
    scores.map(({ weights }) => weights),
  );
  const projected = byGaps(512, ({ present, absent }) => ({
    present,
    projections: project(present, absent),
  }));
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
    const { present, projections } = projected(encode(values, features, point));
    const place = new Float64Array(scores.length);
    scores.forEach(({ intercept, calibration }, outcome) => {
      const { weights, unexplained } = projections[outcome]!;
      let score = intercept;
      for (let i = 0; i < present.length; i++) score += weights[i]! * point[present[i]!]!;
      place[outcome] = calibrationTerms(score, unexplained).reduce(
        (total, term, i) => total + term * (calibration[i] ?? 0),
        score,
      );
    });

    const near = neighborhood(place);
    return projections.map(({ unexplained }, outcome) => {
      const people = peopleFor(near.counts, outcome);
      const expected = near.expected[outcome]!;
      // Neighbors differ a little from the person, so their count is read against what was expected of them.
      const surplus = casesOf(near.counts, outcome) - expected;
      const logOdds = place[outcome]! + surplus / (expected * (1 - expected / people) + WIDER_PRECISION);
      // The variance is that of neighbors who answered everything, and each gap can only add to it.
      const margin = Z_95 * Math.sqrt((near.variance[outcome]! / near.counts[0]!) * (1 + unexplained));
      return {
        share: sigmoid(logOdds),
        interval: [sigmoid(logOdds - margin), sigmoid(logOdds + margin)],
        people,
      };
    });
  };
}
