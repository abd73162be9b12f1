import { cholesky, inverse, solve } from "./cholesky";
import { range } from "./matrix";

/** The best linear stand-in for a score when some of its inputs are absent. */
interface Projection {
  /** One for each input: 0 for an absent one. */
  readonly weights: readonly number[];
  /** The share of the score's variance that the absent inputs take with them. */
  readonly unexplained: number;
}

/** Gives, for any inputs that are absent, the expectation of each linear score of centered inputs. */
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
      const weights = withInputs.slice().fill(0);
      let explained = 0;
      solve(factor, pick(withInputs, present)).forEach((weight, i) => {
        weights[present[i]!] = weight;
        explained += weight * withInputs[present[i]!]!;
      });
      return { weights, unexplained: 1 - explained / variance };
    });
  }

  function fromAbsent(absent: readonly number[]): Projection[] {
    const factor = cholesky(precision, width, absent);
    return moments.map(({ score, variance }) => {
      const lost = solve(factor, pick(score, absent));
      const weights = score.slice();
      let unexplained = 0;
      for (let a = 0; a < absent.length; a++) {
        const row = absent[a]! * width;
        const amount = lost[a]!;
        for (let j = 0; j < width; j++) weights[j]! -= amount * precision[row + j]!;
        unexplained += (amount * score[absent[a]!]!) / variance;
      }
      for (const input of absent) weights[input] = 0;
      return { weights, unexplained };
    });
  }

  function others(absent: readonly number[]): number[] {
    const gaps = new Set(absent);
    return all.filter((j) => !gaps.has(j));
  }

  // The two agree. Factoring the smaller side makes the worst case an eighth of the work.
  return (absent: readonly number[]): Projection[] =>
    2 * absent.length > width ? fromPresent(others(absent)) : fromAbsent(absent);
}

function pick(values: readonly number[], indexes: readonly number[]): Float64Array {
  const picked = new Float64Array(indexes.length);
  for (let i = 0; i < indexes.length; i++) picked[i] = values[indexes[i]!]!;
  return picked;
}
