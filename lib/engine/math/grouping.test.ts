import fc from "fast-check";
import { expect, it } from "vitest";
import { bisect } from "./bisect";
import { range } from "./matrix";
import { distancesTo, visitNearest } from "./nearest";
import { silhouetteScorer } from "./silhouette";

const line = (values) => ({ rows: values.length, width: 1, data: Float32Array.from(values) });

it("cuts at the gap between two groups, not at the median", () => {
  expect(bisect(line([0, 100, 1, 101, 2, 102, 3, 4]), 3).sort()).toEqual([
    [0, 2, 4, 6, 7],
    [1, 3, 5],
  ]);
});

it("puts every row in one group of the asked size, ties included", () => {
  const values = fc.array(fc.integer({ min: 0, max: 3 }), { minLength: 10, maxLength: 200, size: "max" });
  fc.assert(
    fc.property(values, fc.integer({ min: 1, max: 10 }), (column, least) => {
      const groups = bisect(line(column), least);
      expect(groups.flat().sort((a, b) => a - b)).toEqual(range(column.length));
      expect(groups.filter(({ length }) => length < least || length >= 2 * least)).toEqual([]);
    }),
    { seed: 1 },
  );
});

it("scores the silhouette of four points on a line", () => {
  const silhouette = silhouetteScorer([[0], [2], [10], [12]]);
  expect(silhouette([0, 0, 1, 1])).toBeCloseTo((9 / 11 + 7 / 9) / 2, 12);
  expect(silhouette([0, 0, 0, 0])).toBe(0);
});

it("visits in the order of a sort, and stops when told", () => {
  fc.assert(
    fc.property(
      fc.array(fc.nat(20), { maxLength: 60, size: "max" }),
      fc.integer({ min: 1, max: 70 }),
      (distances, wanted) => {
        const seen = [];
        visitNearest(distances, (index) => seen.push(distances[index]) < wanted);
        expect(seen).toEqual(distances.toSorted((a, b) => a - b).slice(0, wanted));
      },
    ),
    { seed: 1 },
  );
});

it("leaves an unknown coordinate out of a distance", () => {
  expect(distancesTo([[3, 100, 4]], Float64Array.of(0, NaN, 0))).toEqual([25]);
});
