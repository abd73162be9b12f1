import { expect, it } from "vitest";
import { range } from "../math/matrix";
import { AGE, item } from "../network/testing/simulate";
import { subgroupsOf } from "./subgroups";

it("bands age and the PHQ-9 at their edges, from items or a stated total", () => {
  const answers = [1, NaN, NaN, NaN];
  const cohort = {
    items: [AGE, ...range(9).map((i) => item(`q${i}`, { addsTo: "phq9" }))],
    columns: [[29.9, 30, 64, 65], ...range(9).map(() => answers)].map((column) => Float32Array.from(column)),
    totals: { phq9: Float32Array.of(NaN, 10, 20, NaN) },
    race: null,
  };
  expect(subgroupsOf(cohort, range(4)).map(({ label, rows }) => [label, ...rows])).toEqual([
    ["Everyone", 0, 1, 2, 3],
    ["PHQ-9 of 10 or more", 1, 2],
    ["Age 18-29", 0],
    ["Age 30-44", 1],
    ["Age 45-64", 2],
    ["Age 65 or more", 3],
    ["PHQ-9 5-9", 0],
    ["PHQ-9 10-14", 1],
    ["PHQ-9 20 or more", 2],
    ["Not recorded", 3],
  ]);
});
