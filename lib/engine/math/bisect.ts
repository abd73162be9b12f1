import { addRow, dotRow, type Matrix, meanRow, range } from "./matrix";
import { type Random, randomSource } from "./random";

/** Rows that are enough to find a group's widest direction. */
const PROBE = 400;
const POWER_STEPS = 5;

/** Splits a matrix's rows into groups of near neighbors, each of at least `least` rows and under twice that. */
export function bisect(matrix: Matrix, least: number): number[][] {
  const random = randomSource();
  const groups: number[][] = [];
  const pending = [range(matrix.rows)];
  for (let rows = pending.pop(); rows; rows = pending.pop()) {
    if (rows.length < 2 * least) groups.push(rows);
    else pending.push(...halves(matrix, rows, least, random));
  }
  return groups;
}

function halves(matrix: Matrix, rows: readonly number[], least: number, random: Random): number[][] {
  const direction = widestDirection(matrix, rows, random);
  const positions = rows.map((row) => dotRow(matrix, row, direction));
  const sorted = Float64Array.from(positions).sort();
  const cut = bestCut(sorted, Math.max(least, Math.floor(rows.length / 20)));
  const edge = sorted[cut]!;
  let tiesBelow = cut - sorted.indexOf(edge);
  const sides: [number[], number[]] = [[], []];
  rows.forEach((row, i) => {
    const below = positions[i]! < edge || (positions[i] === edge && tiesBelow-- > 0);
    sides[below ? 0 : 1].push(row);
  });
  return sides;
}

/** The cut that best separates two means, so that a natural group is not sliced at the median. */
function bestCut(sorted: Float64Array, least: number): number {
  const count = sorted.length;
  const total = sorted.reduce((a, b) => a + b);
  let best = { cut: count >> 1, separation: 1e-9 };
  let below = 0;
  for (let cut = 1; cut <= count - least; cut++) {
    below += sorted[cut - 1]!;
    const separation = cut * (count - cut) * (below / cut - (total - below) / (count - cut)) ** 2;
    if (cut >= least && separation > best.separation) best = { cut, separation };
  }
  return best.cut;
}

/** The first principal component, by power iteration. */
function widestDirection(matrix: Matrix, rows: readonly number[], random: Random): Float64Array {
  const size = Math.min(PROBE, rows.length);
  const probe = range(size).map((i) => rows[Math.floor((i * rows.length) / size)]!);
  const mean = meanRow(matrix, probe);
  let direction = mean.map(() => random() - 0.5);
  for (let step = 0; step < POWER_STEPS; step++) {
    const middle = direction.reduce((total, value, j) => total + value * mean[j]!, 0);
    const next = new Float64Array(matrix.width);
    for (const row of probe) addRow(matrix, row, dotRow(matrix, row, direction) - middle, next);
    const length = Math.sqrt(next.reduce((total, value) => total + value * value, 1e-300));
    direction = next.map((value) => value / length);
  }
  return direction;
}
