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
  return Array.from({ length }, (_, index) => index);
}

export function sum(values: Vector): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function indexOfLeast(values: Vector): number {
  let least = 0;
  for (let i = 1; i < values.length; i++) if (values[i]! < values[least]!) least = i;
  return least;
}

export function dotRow({ data, width }: Matrix, row: number, weights: Float64Array): number {
  let total = 0;
  for (let j = 0, at = row * width; j < width; j++, at++) total += data[at]! * weights[j]!;
  return total;
}

/** `target += factor × row`. */
export function addRow({ data, width }: Matrix, row: number, factor: number, target: Float64Array): void {
  for (let j = 0, at = row * width; j < width; j++, at++) target[j]! += factor * data[at]!;
}

export function meanRow(matrix: Matrix, rows: readonly number[]): Float64Array {
  const mean = new Float64Array(matrix.width);
  for (const row of rows) addRow(matrix, row, 1 / rows.length, mean);
  return mean;
}

/** The sum of `weight × row × rowᵀ`, as a full square. Four rows a pass keep the square in cache. */
export function gram(
  matrix: Matrix,
  rows: readonly number[],
  weightOf: (row: number) => number,
): Float64Array {
  const { data, width } = matrix;
  const square = new Float64Array(width * width);
  const start = (i: number) => (rows[i] ?? rows[0]!) * width;
  const weight = (i: number) => (i < rows.length ? weightOf(rows[i]!) : 0);
  for (let i = 0; i < rows.length; i += 4) {
    const [a, b, c, d] = [start(i), start(i + 1), start(i + 2), start(i + 3)];
    const [wa, wb, wc, wd] = [weight(i), weight(i + 1), weight(i + 2), weight(i + 3)];
    for (let j = 0; j < width; j++) {
      const xa = wa * data[a + j]!;
      const xb = wb * data[b + j]!;
      const xc = wc * data[c + j]!;
      const xd = wd * data[d + j]!;
      for (let k = 0, at = j * width; k <= j; k++, at++) {
        square[at]! += xa * data[a + k]! + xb * data[b + k]! + xc * data[c + k]! + xd * data[d + k]!;
      }
    }
  }
  for (let j = 0; j < width; j++) for (let k = 0; k < j; k++) square[k * width + j] = square[j * width + k]!;
  return square;
}

/** As many rows as `gram` handles in a few tenths of a second, and never under ten to a column. */
export function affordableRows(width: number): number {
  return Math.max(10 * width, Math.floor(4e8 / width ** 2));
}
