import { cholesky, inverse, solve } from "./cholesky";
import { byGaps, gapsOf } from "./gaps";
import { affordableRows, gram } from "./gram";
import { dotRow, type Matrix, range, rowOf } from "./matrix";
import { sample } from "./random";

const ROUNDS = 4;
const RIDGE = 0.002;

/**
 * Replaces each NaN with its expectation given the rest of its row, and returns the covariance that says so.
 * It is estimated by expectation-maximization for a Gaussian. The columns must be centered and of unit scale.
 */
export function imputeInPlace(matrix: Matrix): Float64Array {
  const { width } = matrix;
  const rows = sample(range(matrix.rows), affordableRows(width));
  const all = range(width);
  const hasGap = (row: number) => gapsOf(rowOf(matrix, row)).length > 0;
  const incomplete = range(matrix.rows).filter(hasGap);
  const sampled = rows.filter(hasGap).map((row) => ({ row, answers: rowOf(matrix, row).slice() }));
  // A total is the sum of its items, and a small cohort has few rows to a column: both need a ridge.
  const ridge = RIDGE + (0.5 * width) / rows.length;

  let covariance: Float64Array = new Float64Array(width * width);
  for (const j of all) covariance[j * width + j] = 1;
  for (let roundsLeft = incomplete.length > 0 ? ROUNDS : 1; roundsLeft > 0; roundsLeft--) {
    const fill = filler(matrix, covariance);
    const spread = new Float64Array(width * width);
    for (const { row, answers } of sampled) {
      rowOf(matrix, row).set(answers);
      const { absent, residual } = fill(row);
      const block = residual();
      absent.forEach((j, a) =>
        absent.forEach((k, b) => (spread[j * width + k]! += block[a * absent.length + b]!)),
      );
    }
    if (roundsLeft === 1) for (const row of incomplete) fill(row);
    covariance = gram(matrix, rows, () => 1).map((value, at) => (value + spread[at]!) / rows.length);
    for (const j of all) covariance[j * width + j]! += ridge;
  }
  return covariance;
}

function filler(matrix: Matrix, covariance: Float64Array) {
  const { width } = matrix;
  const precision = inverse(cholesky(covariance, width, range(width)));
  const pulls = range(width).map((j) => precision.subarray(j * width, (j + 1) * width));
  const patternOf = byGaps(256, (absent) => {
    const factor = cholesky(precision, width, absent);
    let residual: Float64Array | undefined;
    return { absent, factor, residual: () => (residual ??= inverse(factor)) };
  });
  return (row: number) => {
    const point = rowOf(matrix, row);
    const pattern = patternOf(point);
    const { absent, factor } = pattern;
    for (const j of absent) point[j] = 0;
    const pull = new Float64Array(absent.length);
    absent.forEach((j, a) => (pull[a] = -dotRow(matrix, row, pulls[j]!)));
    solve(factor, pull);
    absent.forEach((j, a) => (point[j] = pull[a]!));
    return pattern;
  };
}
