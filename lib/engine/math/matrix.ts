export type Vector = Float32Array | Float64Array | readonly number[];

/** Row-major, in single precision to halve a large cohort's memory. Sums are taken in double. */
export interface Matrix {
  readonly rows: number;
  readonly width: number;
  readonly data: Float32Array;
}

export function emptyMatrix(rows: number, width: number): Matrix {
  return { rows, width, data: new Float32Array(rows * width) };
}

export function rowOf({ data, width }: Matrix, row: number): Float32Array {
  return data.subarray(row * width, (row + 1) * width);
}

export function range(length: number): number[] {
  const indexes: number[] = [];
  for (let index = 0; index < length; index++) indexes.push(index);
  return indexes;
}

export function sum(values: Vector): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i]!;
  return total;
}

export function indexOfLeast(values: Vector): number {
  let least = 0;
  for (let i = 1; i < values.length; i++) if (values[i]! < values[least]!) least = i;
  return least;
}

/** Four sums, since each addition to one sum must wait for the last. */
export function dotRow({ data, width }: Matrix, row: number, weights: Float64Array): number {
  let a = 0,
    b = 0,
    c = 0,
    d = 0;
  let at = row * width;
  let j = 0;
  for (; j + 3 < width; j += 4, at += 4) {
    a += data[at]! * weights[j]!;
    b += data[at + 1]! * weights[j + 1]!;
    c += data[at + 2]! * weights[j + 2]!;
    d += data[at + 3]! * weights[j + 3]!;
  }
  for (; j < width; j++, at++) a += data[at]! * weights[j]!;
  return a + b + c + d;
}

/** `target += factor × row`. */
export function addRow({ data, width }: Matrix, row: number, factor: number, target: Float64Array): void {
  let at = row * width;
  let j = 0;
  for (; j + 3 < width; j += 4, at += 4) {
    target[j]! += factor * data[at]!;
    target[j + 1]! += factor * data[at + 1]!;
    target[j + 2]! += factor * data[at + 2]!;
    target[j + 3]! += factor * data[at + 3]!;
  }
  for (; j < width; j++, at++) target[j]! += factor * data[at]!;
}

export function meanRow(matrix: Matrix, rows: readonly number[]): Float64Array {
  const mean = new Float64Array(matrix.width);
  for (const row of rows) addRow(matrix, row, 1 / rows.length, mean);
  return mean;
}
