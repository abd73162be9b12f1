import { sum } from "../../lib/engine/math/matrix";

type Labels = readonly (string | number)[];

/** 1 for two groupings that are the same, and 0 on average for unrelated ones. */
export function adjustedRand(first: Labels, second: Labels): number {
  const pairs = (count: number) => (count * (count - 1)) / 2;
  const together = (labels: Labels) => {
    const sizes = new Map<string | number, number>();
    for (const label of labels) sizes.set(label, (sizes.get(label) ?? 0) + 1);
    return sum([...sizes.values()].map(pairs));
  };
  const [inFirst, inSecond] = [together(first), together(second)];
  const inBoth = together(first.map((label, i) => [label, second[i]].join()));
  const byChance = (inFirst * inSecond) / pairs(first.length);
  return (inBoth - byChance) / ((inFirst + inSecond) / 2 - byChance);
}
