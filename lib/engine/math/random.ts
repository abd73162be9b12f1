import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { sum } from "./matrix";

export type Random = () => number;

/** Uniform on [0, 1), and the same on every run. */
export function randomSource(seed = 1): Random {
  const generator = xoroshiro128plus(seed);
  // The first draws after a small seed are not yet mixed.
  generator.jump();
  return () => uniformFloat64(generator);
}

export function shuffled<T>(values: readonly T[], random: Random): T[] {
  const result = [...values];
  for (let i = result.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    const moved = result[i]!;
    result[i] = result[j]!;
    result[j] = moved;
  }
  return result;
}

/** At most `limit` of `rows`, in rising order so that a matrix is read front to back. */
export function sample(rows: readonly number[], limit: number): readonly number[] {
  if (rows.length <= limit) return rows;
  return shuffled(rows, randomSource())
    .slice(0, limit)
    .sort((a, b) => a - b);
}

/** An index, drawn in proportion to its weight. */
export function pick(weights: readonly number[], random: Random): number {
  let left = random() * sum(weights);
  let index = 0;
  while (index + 1 < weights.length && (left -= weights[index]!) >= 0) index++;
  return index;
}
