import { cholesky, inverse, solve } from "./cholesky";
import { range, type Vector } from "./matrix";

/** The best linear stand-in for a score when some of its inputs are absent. */
export interface Projection {
  /** One for each present input. */
  readonly weights: Vector;
  /** The share of the score's variance that the absent inputs take with them. */
  readonly unexplained: number;
}

/** Gives, for any inputs that are present, the expectation of each linear score of centered inputs. */
export function projector(covariance: Float64Array, scores: readonly (readonly number[])[]) {
  const width = Math.sqrt(covariance.length);
  const all = range(width);
  const precision = inverse(cholesky(covariance, width, all));
  const moments = scores.map((score) => {
    const withInputs = all.map((i) =>
      score.reduce((total, w, j) => total + w * covariance[i * width + j]!, 0),
    );
    return { score, withInputs, variance: score.reduce((total, w, j) => total + w * withInputs[j]!, 1e-12) };
  });

  function fromPresent(present: readonly number[]): Projection[] {
    const factor = cholesky(covariance, width, present);
    return moments.map(({ withInputs, variance }) => {
      const weights = solve(factor, pick(withInputs, present));
      let explained = 0;
      for (let i = 0; i < present.length; i++) explained += weights[i]! * withInputs[present[i]!]!;
      return { weights, unexplained: 1 - explained / variance };
    });
  }

  function fromAbsent(present: readonly number[], absent: readonly number[]): Projection[] {
    const factor = cholesky(precision, width, absent);
    return moments.map(({ score, variance }) => {
      const lost = solve(factor, pick(score, absent));
      const weights = present.map((input) => score[input]!);
      let unexplained = 0;
      for (let a = 0; a < absent.length; a++) {
        const row = absent[a]! * width;
        const amount = lost[a]!;
        for (let i = 0; i < present.length; i++) weights[i]! -= amount * precision[row + present[i]!]!;
        unexplained += (amount * score[absent[a]!]!) / variance;
      }
      return { weights, unexplained };
    });
  }

  // The two agree. Factoring the smaller side makes the worst case an eighth of the work.
  return (present: readonly number[], absent: readonly number[]): Projection[] =>
    present.length < absent.length ? fromPresent(present) : fromAbsent(present, absent);
}

function pick(values: readonly number[], indexes: readonly number[]): Float64Array {
  const picked = new Float64Array(indexes.length);
  for (let i = 0; i < indexes.length; i++) picked[i] = values[indexes[i]!]!;
  return picked;
}
