import { cholesky, inverse, solve } from "./cholesky";
import { byGaps } from "./gaps";
import { affordableRows, gram, type Matrix, range, rowOf } from "./matrix";
import { sample } from "./random";

const ROUNDS = 3;
const RIDGE = 0.002;

/**
 * Replaces each NaN with its expectation given the rest of its row, and returns the covariance that says so.
 * It is estimated by expectation-maximization for a Gaussian. The columns must be centered and of unit scale.
 */
export function imputeInPlace(matrix: Matrix): Float64Array {
  const { width } = matrix;
  const rows = sample(range(matrix.rows), affordableRows(width));
  const original = rows.map((row) => rowOf(matrix, row).slice());
  const incomplete = rows.flatMap((row, i) =>
    original[i]!.includes(NaN) ? [{ row, values: original[i]! }] : [],
  );
  const all = range(width);
  // A total is the sum of its items, and a small cohort has few rows to a column: both need a ridge.
  const ridge = RIDGE + (0.5 * width) / rows.length;

  let covariance: Float64Array = new Float64Array(width * width);
  for (const j of all) covariance[j * width + j] = 1;
  for (let round = 0; round < (incomplete.length > 0 ? ROUNDS : 1); round++) {
    const fill = filler(covariance, width);
    const spread = new Float64Array(width * width);
    for (const { row } of incomplete) {
      const { absent, residual } = fill(rowOf(matrix, row));
      const block = residual();
      absent.forEach((j, a) =>
        absent.forEach((k, b) => (spread[j * width + k]! += block[a * absent.length + b]!)),
      );
    }
    covariance = gram(matrix, rows, () => 1).map((value, at) => (value + spread[at]!) / rows.length);
    for (const j of all) covariance[j * width + j]! += ridge;
    for (const { row, values } of incomplete) rowOf(matrix, row).set(values);
  }

  const fill = filler(covariance, width);
  for (let row = 0; row < matrix.rows; row++) if (rowOf(matrix, row).includes(NaN)) fill(rowOf(matrix, row));
  return covariance;
}

function filler(covariance: Float64Array, width: number) {
  const precision = inverse(cholesky(covariance, width, range(width)));
  const patternOf = byGaps(256, ({ present, absent }) => {
    const factor = cholesky(precision, width, absent);
    let residual: Float64Array | undefined;
    return { present, absent, factor, residual: () => (residual ??= inverse(factor)) };
  });
  return (row: Float32Array) => {
    const pattern = patternOf(row);
    const { present, absent, factor } = pattern;
    const pull = new Float64Array(absent.length);
    for (let a = 0; a < absent.length; a++) {
      const start = absent[a]! * width;
      let total = 0;
      for (let i = 0; i < present.length; i++) total -= precision[start + present[i]!]! * row[present[i]!]!;
      pull[a] = total;
    }
    solve(factor, pull).forEach((value, a) => (row[absent[a]!] = value));
    return pattern;
  };
}
