import type { Matrix } from "./matrix";

/** Rows taken at a time, so that they stay in cache. */
const BLOCK = 64;

/** The sum of `weight × row × rowᵀ`, as a full square. No weight may be negative. */
export function gram(
  { data, width }: Matrix,
  rows: readonly number[],
  weightOf: (row: number) => number,
): Float64Array {
  const side = 3 * Math.ceil(width / 3);
  const padded = new Float64Array(side * side);
  // Each three columns lie together, row after row.
  const block = new Float64Array(side * BLOCK);
  for (let first = 0; first < rows.length; first += BLOCK) {
    block.fill(0);
    rows.slice(first, first + BLOCK).forEach((row, i) => {
      const root = Math.sqrt(weightOf(row));
      for (let j = 0; j < width; j++)
        block[(j - (j % 3)) * BLOCK + 3 * i + (j % 3)] = root * data[row * width + j]!;
    });
    for (let j = 0; j < side; j += 3) for (let k = 0; k <= j; k += 3) addTile(block, j, k, padded, side);
  }
  const square = new Float64Array(width * width);
  for (let j = 0; j < width; j++)
    for (let k = 0; k <= j; k++) square[j * width + k] = square[k * width + j] = padded[j * side + k]!;
  return square;
}

/** Three columns by three: nine sums fit in registers, and cost six reads a row. */
// prettier-ignore
function addTile(block: Float64Array, j: number, k: number, square: Float64Array, side: number): void {
  let ax = 0, ay = 0, az = 0, bx = 0, by = 0, bz = 0, cx = 0, cy = 0, cz = 0;
  for (let left = j * BLOCK, right = k * BLOCK; left < (j + 3) * BLOCK; left += 3, right += 3) {
    const x = block[right]!, y = block[right + 1]!, z = block[right + 2]!;
    const a = block[left]!;     ax += a * x; ay += a * y; az += a * z;
    const b = block[left + 1]!; bx += b * x; by += b * y; bz += b * z;
    const c = block[left + 2]!; cx += c * x; cy += c * y; cz += c * z;
  }
  const top = j * side + k, middle = top + side, bottom = middle + side;
  square[top]! += ax;    square[top + 1]! += ay;    square[top + 2]! += az;
  square[middle]! += bx; square[middle + 1]! += by; square[middle + 2]! += bz;
  square[bottom]! += cx; square[bottom + 1]! += cy; square[bottom + 2]! += cz;
}

/** As many rows as `gram` handles in a tenth of a second, and never under ten to a column. */
export function affordableRows(width: number): number {
  return Math.max(10 * width, Math.floor(4e8 / width ** 2));
}
