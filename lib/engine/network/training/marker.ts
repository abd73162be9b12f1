import type { Item } from "../cohort";
import type { PlainFeature } from "../model";
import { type People, precise } from "./people";

/** A span of one item's answers that sets a group apart. */
export interface Marker {
  readonly variable: number;
  readonly low: number;
  readonly high: number;
  /** The span in words. */
  readonly typical: string;
  /** Whether the span lies above the cohort's usual answer. */
  readonly raised: boolean;
}

/** A marker holds for this share of its group, and for `GAP` more of it than of the cohort. */
const MOST = 0.6;
const GAP = 0.08;
/** Stands for "no bound", which JSON cannot hold. */
const OPEN = 1e30;
/** "More than half the days" already takes in "nearly every day". */
const OPEN_ENDED = /^(more than|at least) /i;
/** "At least" suits an amount. Of a rating, "at least fair" could mean better or worse. */
const AMOUNT =
  /^(\d|several|some|a little|slight|mild|moderate|rarely|occasional|often|once|monthly|weekly)/i;

/** The span that best tells `members` from `everyone`, on the side where the group's `height` lies. */
export function markerOf(
  people: People,
  feature: PlainFeature,
  height: number,
  members: readonly number[],
  everyone: readonly number[],
): Marker | null {
  const { variable } = feature;
  const item = people.items[variable]!;
  const raised = height > 0;
  const [own, all] = [members, everyone].map((rows) => answersOf(people.columns[variable]!, rows));

  let best: { low: number; high: number } | null = null;
  let widest = GAP;
  for (const [low, high] of spans(item, feature, raised, own!)) {
    const share = shareWithin(own!, low, high);
    const gap = share - shareWithin(all!, low, high);
    if (share >= MOST && gap > widest) [best, widest] = [{ low, high }, gap];
  }
  return best && { variable, ...best, raised, typical: inWords(item, best.low, best.high) };
}

function spans(
  item: Item,
  feature: PlainFeature,
  raised: boolean,
  own: readonly number[],
): [number, number][] {
  if (feature.kind === "equals") {
    const others = item.options.map(({ value }) => value).filter((value) => value !== feature.value);
    // Not giving one answer marks a group only where that leaves a single other.
    return (raised ? [feature.value] : others.length === 1 ? others : []).map((value) => [value, value]);
  }
  const sorted = Float32Array.from(item.type === "number" ? own : []).sort();
  const tails = [0.05, 0.1, 0.2, 0.3, 0.4].map(
    (tail) => sorted[Math.floor(sorted.length * (raised ? tail : 1 - tail))],
  );
  const cuts = [
    ...item.options.map(({ value }) => value),
    ...tails.flatMap((cut) => (cut === undefined ? [] : precise(cut))),
  ];
  return cuts.map((cut) => (raised ? [cut, OPEN] : [-OPEN, cut]));
}

function inWords({ options }: Item, low: number, high: number): string {
  const labels = options.filter(({ value }) => value >= low && value <= high).map(({ label }) => label);
  if (labels.length === 0) return high === OPEN ? `${low} or more` : `${high} or less`;
  if (labels.length === 1) return labels[0]!;
  if (high === OPEN && OPEN_ENDED.test(labels[0]!)) return labels[0]!;
  if (high === OPEN && labels.length > 2 && AMOUNT.test(labels[0]!))
    return `At least ${midSentence(labels[0]!)}`;
  return `${labels[0]!} ${labels.length === 2 ? "or" : "to"} ${midSentence(labels.at(-1)!)}`;
}

/** Lowers a leading capital, but not an abbreviation's or that of "I". */
export function midSentence(words: string): string {
  return words.replace(/^(\p{Lu}(?=\p{Ll})|A(?= \p{L}))/u, (capital) => capital.toLowerCase());
}

function answersOf(column: Float32Array, rows: readonly number[]): number[] {
  const answers: number[] = [];
  for (const row of rows) if (!Number.isNaN(column[row])) answers.push(column[row]!);
  return answers;
}

function shareWithin(answers: readonly number[], low: number, high: number): number {
  const from = Math.fround(low);
  const to = Math.fround(high);
  let within = 0;
  for (const answer of answers) if (answer >= from && answer <= to) within++;
  return within / answers.length;
}
