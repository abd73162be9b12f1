import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { cholesky, inverse, solve } from "./cholesky";
import { byGaps } from "./gaps";
import { imputeInPlace } from "./impute";
import { gram, range } from "./matrix";
import { projector } from "./projection";
import { randomSource } from "./random";

const near = (values, digits = 9) => values.map((value) => expect.closeTo(value, digits));

describe("cholesky", () => {
  const factor = cholesky(Float64Array.of(4, 2, 2, 10), 2, [0, 1]);

  it("factors, solves and inverts", () => {
    expect([...factor.lower]).toEqual([2, 0, 1, 3]);
    expect([...solve(factor, Float64Array.of(8, 22))]).toEqual(near([1, 2]));
    expect([...inverse(factor)]).toEqual(near([10 / 36, -2 / 36, -2 / 36, 4 / 36]));
  });

  it("refuses a matrix that is not positive definite", () => {
    expect(() => cholesky(Float64Array.of(1, 2, 2, 1), 2, [0, 1])).toThrow(RangeError);
  });
});

it("sums the outer products of the chosen rows only, whatever the others hold", () => {
  const matrix = { rows: 3, width: 2, data: Float32Array.of(NaN, NaN, 1, 2, 3, 4) };
  expect([...gram(matrix, [1, 2], (row) => row)]).toEqual([19, 26, 26, 36]);
});

describe("projector", () => {
  // Three inputs of unit variance, each pair correlated by a half. Their sum has variance 6.
  const project = projector(Float64Array.of(1, 0.5, 0.5, 0.5, 1, 0.5, 0.5, 0.5, 1), [[1, 1, 1]]);

  it.each([
    { present: [0], absent: [1, 2], weights: [2], unexplained: 1 / 3 },
    { present: [0, 1], absent: [2], weights: [4 / 3, 4 / 3], unexplained: 1 / 9 },
    { present: [0, 1, 2], absent: [], weights: [1, 1, 1], unexplained: 0 },
    { present: [], absent: [0, 1, 2], weights: [], unexplained: 1 },
  ])("stands in for the sum with inputs $present", ({ present, absent, weights, unexplained }) => {
    const [projection] = project(present, absent);
    expect([...projection.weights]).toEqual(near(weights));
    expect(projection.unexplained).toBeCloseTo(unexplained, 9);
  });
});

describe("byGaps", () => {
  it("never gives one pattern another's result, however small its memory", () => {
    const absentOf = byGaps(3, ({ absent }) => absent);
    const gaps = fc.subarray([0, 15, 16, 17, 39]);
    fc.assert(
      fc.property(gaps, (absent) => {
        expect(absentOf(Float64Array.from(range(40), (j) => (absent.includes(j) ? NaN : j)))).toEqual(absent);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it("keeps a pattern that recurs, and forgets it once too many others have", () => {
    const resultOf = byGaps(2, () => ({}));
    const twice = (...point) => range(2).map(() => resultOf(Float64Array.from(point)))[1];
    const kept = twice(1, 1);
    expect(twice(2, 2)).toBe(kept);
    twice(NaN, 1);
    twice(1, NaN);
    expect(twice(1, 1)).not.toBe(kept);
  });
});

it("fills a gap from the rest of its row, not with zero", () => {
  const random = randomSource();
  const signs = range(1000).map(() => (random() < 0.5 ? -1 : 1));
  const data = Float32Array.from(signs.flatMap((sign, row) => [sign, row % 5 === 0 ? NaN : -sign]));
  const covariance = imputeInPlace({ rows: 1000, width: 2, data });
  expect(signs.map((_, row) => data[2 * row + 1])).toEqual(
    near(
      signs.map((sign) => -sign),
      1,
    ),
  );
  expect([...covariance]).toEqual(near([1, -1, -1, 1], 1));
});
