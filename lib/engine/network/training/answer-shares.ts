import { sum } from "../../math/matrix";
import type { Model, PlainFeature } from "../model";
import { nearestLevel } from "../place";
import { type People, precise } from "./people";

const FEWEST_AT_A_LEVEL = 20;

/** How each cluster answers each symptom item and totals each questionnaire: what partial answers are read by. */
export function answerShares(
  people: People,
  features: readonly PlainFeature[],
  clusters: readonly (readonly number[])[],
): Model["network"]["answers"] {
  const variables = new Set(features.map(({ variable }) => variable));
  return [...variables].map((variable) => {
    const levels = levelsOf(people, variable);
    const tallies = clusters.map((members) => tally(people, variable, levels, members));
    const overall = levels.map((_, level) => sum(tallies.map((counts) => counts[level]!)) + 1);
    // One imagined member who answers like the whole cohort keeps any answer possible.
    const shares = tallies.map((counts) =>
      counts.map((count, level) =>
        Number(((count + overall[level]! / sum(overall)) / (sum(counts) + 1)).toPrecision(4)),
      ),
    );
    return { variable, levels, shares };
  });
}

/** An item's options, or the middles of a number's bins: fine for a total, coarse for anything else. */
function levelsOf(people: People, variable: number): number[] {
  const item = people.items[variable];
  if (item && item.type !== "number") return item.options.map(({ value }) => value).sort((a, b) => a - b);
  const sorted = people.sorted(variable);
  const least = Math.max(FEWEST_AT_A_LEVEL, item ? Math.floor(sorted.length / 16) : 0);
  const levels: number[] = [];
  for (let start = 0, end: number; start < sorted.length; start = end) {
    end = start + least;
    while (end < sorted.length && sorted[end] === sorted[end - 1]) end++;
    if (sorted.length - end < FEWEST_AT_A_LEVEL) end = sorted.length;
    levels.push(precise(sorted[(start + end) >> 1]!));
  }
  return levels.length > 0 ? levels : [0];
}

/** How many of `members` answered nearest to each level. */
function tally(people: People, variable: number, levels: readonly number[], members: readonly number[]) {
  const column = people.columns[variable]!;
  const counts = levels.map(() => 0);
  for (const member of members)
    if (!Number.isNaN(column[member])) counts[nearestLevel(levels, column[member]!)]!++;
  return counts;
}
