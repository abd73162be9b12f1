import { expect, it } from "vitest";
import { adjustedRand } from "./agreement";

it.each([
  [[0, 0, 1, 1], ["b", "b", "a", "a"], 1],
  [[0, 0, 1, 1], [0, 0, 1, 2], 4 / 7],
  [[0, 0, 1, 1], [0, 1, 0, 1], -0.5],
])("scores %j against %j", (first, second, index) => {
  expect(adjustedRand(first, second)).toBeCloseTo(index, 9);
});
