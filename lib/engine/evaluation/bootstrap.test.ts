import { expect, it } from "vitest";
import { range } from "../math/matrix";
import { randomSource } from "../math/random";
import { bootstrap, difference, recentered, withInterval } from "./bootstrap";
import { auroc, averager, tallier } from "./metrics";

const rows = range(200);
const ones = new Float64Array(rows.length).fill(1);

it("covers a known AUROC about 95 times in 100", () => {
  const random = randomSource(7);
  const covered = range(200).filter(() => {
    // The larger of two uniform draws beats a third two times in three.
    const scores = rows.map((row) => (row < 60 ? Math.max(random(), random()) : random()));
    const tally = tallier(
      rows,
      (row) => scores[row],
      (row) => row < 60,
    );
    const { low, high } = withInterval(bootstrap(ones, (weights) => [auroc(tally(weights))])[0]);
    return low <= 2 / 3 && 2 / 3 <= high;
  });
  expect(covered.length).toBeGreaterThanOrEqual(182);
  expect(covered.length).toBeLessThanOrEqual(197);
});

it("pairs its statistics, so a constant gap has no spread", () => {
  const means = [0, 5].map((shift) => averager(rows, (row) => row + shift));
  const [plain, shifted] = bootstrap(ones, (weights) => means.map((mean) => mean(weights)));
  expect(withInterval(plain).high - withInterval(plain).low).toBeGreaterThan(10);
  const five = expect.closeTo(5, 9);
  expect(withInterval(difference(shifted, plain))).toEqual({ value: five, low: five, high: five });
});

it("leaves out resamples that define nothing, and gives no interval for an undefined value", () => {
  expect(withInterval({ value: 2, draws: Float64Array.of(3, NaN, 1) })).toEqual({
    value: 2,
    low: 1,
    high: 3,
  });
  expect(withInterval({ value: NaN, draws: Float64Array.of(1) })).toBeNull();
});

it("recenters inflated draws, never below zero", () => {
  expect([...recentered({ value: 1, draws: Float64Array.of(2, 4, 7) }).draws]).toEqual([0, 1, 4]);
});
