import { randomSource } from "../math/random";
import type { Weights } from "./metrics";

export const RESAMPLES = 500;

/** A statistic on the data, and on each resample. Those of one call to `bootstrap` are paired. */
export interface Resampled {
  readonly value: number;
  readonly draws: Float64Array;
}

/** Draws people with replacement. A resample only changes weights, so nothing is sorted or copied again. */
export function bootstrap(weights: Weights, statistics: (weights: Weights) => number[]): Resampled[] {
  const results = statistics(weights).map((value) => ({ value, draws: new Float64Array(RESAMPLES) }));
  const random = randomSource();
  const drawn = new Float64Array(weights.length);
  for (let draw = 0; draw < RESAMPLES; draw++) {
    drawn.fill(0);
    for (let i = 0; i < drawn.length; i++) {
      const row = Math.floor(random() * drawn.length);
      drawn[row]! += weights[row]!;
    }
    statistics(drawn).forEach((value, i) => (results[i]!.draws[draw] = value));
  }
  return results;
}

export function difference(of: Resampled, from: Resampled): Resampled {
  return { value: of.value - from.value, draws: of.draws.map((draw, i) => draw - from.draws[i]!) };
}

/** Centers the draws on the value, for a statistic of 0 or more that resampling's own noise inflates. */
export function recentered({ value, draws }: Resampled): Resampled {
  const sorted = draws.filter(Number.isFinite).sort();
  const excess = (sorted[sorted.length >> 1] ?? value) - value;
  return { value, draws: draws.map((draw) => Math.max(0, draw - excess)) };
}

/** The value with its 95% percentile interval, over the resamples that define it. `null` where the data does not. */
export function withInterval({
  value,
  draws,
}: Resampled): { value: number; low: number; high: number } | null {
  const sorted = draws.filter(Number.isFinite).sort();
  if (!Number.isFinite(value) || sorted.length === 0) return null;
  const tail = Math.floor(0.025 * sorted.length);
  return { value, low: sorted[tail]!, high: sorted[sorted.length - 1 - tail]! };
}
