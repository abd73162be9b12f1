/** The lower triangle L of a positive-definite matrix L × Lᵀ. */
export interface Cholesky {
  readonly size: number;
  readonly lower: Float64Array;
}

/** Factors the rows and columns `keep` of a symmetric `width` × `width` matrix. */
export function cholesky(square: Float64Array, width: number, keep: readonly number[]): Cholesky {
  const size = keep.length;
  const lower = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    const source = keep[i]! * width;
    const row = i * size;
    for (let j = 0; j <= i; j++) {
      const other = j * size;
      let rest = square[source + keep[j]!]!;
      for (let k = 0; k < j; k++) rest -= lower[row + k]! * lower[other + k]!;
      if (j < i) lower[row + j] = rest / lower[other + j]!;
      else if (rest > 0) lower[row + j] = Math.sqrt(rest);
      else throw new RangeError("The matrix is not positive definite.");
    }
  }
  return { size, lower };
}

/** Overwrites `vector` with L⁻¹ × vector, whose squared length is vectorᵀ × matrix⁻¹ × vector. */
export function whiten({ size, lower }: Cholesky, vector: Float64Array): Float64Array {
  for (let i = 0; i < size; i++) {
    let rest = vector[i]!;
    for (let k = 0, at = i * size; k < i; k++, at++) rest -= lower[at]! * vector[k]!;
    vector[i] = rest / lower[i * size + i]!;
  }
  return vector;
}

/** Overwrites `vector` with matrix⁻¹ × vector. */
export function solve(factor: Cholesky, vector: Float64Array): Float64Array {
  const { size, lower } = factor;
  whiten(factor, vector);
  for (let i = size - 1; i >= 0; i--) {
    const value = (vector[i]! /= lower[i * size + i]!);
    for (let k = 0, at = i * size; k < i; k++, at++) vector[k]! -= lower[at]! * value;
  }
  return vector;
}

export function inverse(factor: Cholesky): Float64Array {
  const { size } = factor;
  const square = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    square[i * size + i] = 1;
    solve(factor, square.subarray(i * size, (i + 1) * size));
  }
  return square;
}
