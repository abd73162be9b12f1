import { range, sum } from "./matrix";
import { distancesTo } from "./nearest";
import { sample } from "./random";

const SAMPLE = 1000;

/** Gives the mean silhouette of any grouping of `points`. Distances are measured once, on a sample. */
export function silhouetteScorer(
  points: readonly (readonly number[])[],
): (groups: readonly number[]) => number {
  const chosen = sample(range(points.length), SAMPLE);
  const some = chosen.map((index) => points[index]!);
  const distances = some.map((point) => distancesTo(some, Float64Array.from(point)).map(Math.sqrt));

  return (groups) => {
    const labels = chosen.map((index) => groups[index]!);
    const sizes = new Float64Array(Math.max(...labels) + 1);
    for (const label of labels) sizes[label]!++;
    const widths = labels.map((own, i) => {
      const totals = new Float64Array(sizes.length);
      distances[i]!.forEach((distance, j) => (totals[labels[j]!]! += distance));
      const inside = totals[own]! / (sizes[own]! - 1);
      const outside = Math.min(
        ...totals.map((total, g) => (g === own || !sizes[g] ? Infinity : total / sizes[g])),
      );
      // Zero for a point that is alone in its group, or has no other group to compare with.
      return (outside - inside) / Math.max(inside, outside) || 0;
    });
    return sum(widths) / widths.length;
  };
}
