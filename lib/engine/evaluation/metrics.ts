/** One weight for each person. Every metric is NaN where it is undefined. */
export type Weights = Float64Array;

/** For each distinct score, rising: the weight of the people who had the outcome, and of everyone. */
interface Tally {
  readonly scores: Float64Array;
  readonly cases: Float64Array;
  readonly people: Float64Array;
}

export interface Bin {
  readonly predicted: number;
  readonly observed: number;
}

const CALIBRATION_BINS = 10;

/** Sorts `rows` once, then tallies them under any weights in one pass. Each call overwrites the last tally. */
export function tallier(
  rows: readonly number[],
  scoreOf: (row: number) => number,
  isCase: (row: number) => boolean,
): (weights: Weights) => Tally {
  const scores = Float64Array.from(new Set(rows.map(scoreOf))).sort();
  const places = new Map(Array.from(scores, (score, place) => [score, place]));
  const adder = (some: readonly number[]) => {
    const from = Int32Array.from(some);
    const to = from.map((row) => places.get(scoreOf(row))!);
    const totals = new Float64Array(scores.length);
    return (weights: Weights) => {
      totals.fill(0);
      for (let i = 0; i < from.length; i++) totals[to[i]!]! += weights[from[i]!]!;
      return totals;
    };
  };
  const [cases, people] = [adder(rows.filter(isCase)), adder(rows)];
  return (weights) => ({ scores, cases: cases(weights), people: people(weights) });
}

/** The chance that a case outscores a non-case, a tie counting half. */
export function auroc({ cases, people }: Tally): number {
  let allCases = 0;
  let below = 0;
  let wins = 0;
  for (let i = 0; i < cases.length; i++) {
    const others = people[i]! - cases[i]!;
    wins += cases[i]! * (below + others / 2);
    below += others;
    allCases += cases[i]!;
  }
  return wins / (allCases * below);
}

export function brier({ scores, cases, people }: Tally): number {
  let everyone = 0;
  let loss = 0;
  for (let i = 0; i < scores.length; i++) {
    loss += cases[i]! * (1 - 2 * scores[i]!) + people[i]! * scores[i]! * scores[i]!;
    everyone += people[i]!;
  }
  return loss / everyone;
}

/** Bins of equal weight, by rising score. People with one score are shared out, so their order decides nothing. */
export function calibrationBins({ scores, cases, people }: Tally): Bin[] {
  let everyone = 0;
  for (let i = 0; i < people.length; i++) everyone += people[i]!;
  const size = everyone / CALIBRATION_BINS;
  const bins: Bin[] = [];
  let at = 0;
  let left = people[0] ?? 0;
  while (bins.length < CALIBRATION_BINS) {
    let room = size;
    let predicted = 0;
    let observed = 0;
    while (at < scores.length && room > 0) {
      const taken = left < room ? left : room;
      predicted += taken * scores[at]!;
      if (cases[at]! > 0) observed += (taken * cases[at]!) / people[at]!;
      room -= taken;
      left -= taken;
      if (left === 0 && ++at < people.length) left = people[at]!;
    }
    bins.push({ predicted: predicted / size, observed: observed / size });
  }
  return bins;
}

export function calibrationError(bins: readonly Bin[]): number {
  return bins.reduce((total, bin) => total + Math.abs(bin.predicted - bin.observed), 0) / bins.length;
}

/** The mean score less the rate observed. */
export function overprediction(bins: readonly Bin[]): number {
  return bins.reduce((total, bin) => total + bin.predicted - bin.observed, 0) / bins.length;
}

/** Reads each row's value once, then gives their mean under any weights. */
export function averager(
  rows: readonly number[],
  valueOf: (row: number) => number,
): (weights: Weights) => number {
  const from = Int32Array.from(rows);
  const values = Float64Array.from(rows, valueOf);
  return (weights) => {
    let total = 0;
    let everyone = 0;
    for (let i = 0; i < from.length; i++) {
      total += weights[from[i]!]! * values[i]!;
      everyone += weights[from[i]!]!;
    }
    return total / everyone;
  };
}

/**
 * The chance that one of the `k` highest-scored options is right, when ties are broken at random.
 * An option that scores 0 is never offered.
 */
export function topAgreement(scores: readonly number[], isRight: readonly boolean[], k: number): number {
  const cutoff = scores.toSorted((a, b) => b - a)[k - 1] ?? 0;
  const above = isRight.filter((_, option) => scores[option]! > cutoff);
  if (above.includes(true)) return 1;
  if (cutoff === 0) return 0;
  const tied = isRight.filter((_, option) => scores[option] === cutoff);
  const wrong = tied.filter((right) => !right).length;
  let allWrong = 1;
  for (let drawn = 0; drawn < k - above.length; drawn++) allWrong *= (wrong - drawn) / (tied.length - drawn);
  return 1 - allWrong;
}
