import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { cholesky, inverse, solve } from "./cholesky";
import { byGaps } from "./gaps";
import { gram } from "./gram";
import { imputeInPlace } from "./impute";
import { range, sum } from "./matrix";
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
  expect([...gram(matrix, [1, 2], (row) => row)]).toEqual(near([19, 26, 26, 36]));
});

it("sums outer products alike for any width and number of rows", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 10 }), fc.nat(200), (width, rows) => {
      const data = Float32Array.from(range(rows * width), randomSource(rows));
      const entry = (j, k) =>
        sum(range(rows).map((row) => row * data[row * width + j] * data[row * width + k]));
      const expected = range(width).flatMap((j) => range(width).map((k) => entry(j, k)));
      expect([...gram({ rows, width, data }, range(rows), (row) => row)]).toEqual(near(expected, 6));
    }),
    { seed: 1 },
  );
});

describe("projector", () => {
  // Three inputs of unit variance, each pair correlated by a half. Their sum has variance 6.
  const project = projector(Float64Array.of(1, 0.5, 0.5, 0.5, 1, 0.5, 0.5, 0.5, 1), [[1, 1, 1]]);

  it.each([
    { absent: [1, 2], weights: [2, 0, 0], unexplained: 1 / 3 },
    { absent: [2], weights: [4 / 3, 4 / 3, 0], unexplained: 1 / 9 },
    { absent: [], weights: [1, 1, 1], unexplained: 0 },
    { absent: [0, 1, 2], weights: [0, 0, 0], unexplained: 1 },
  ])("stands in for the sum without inputs $absent", ({ absent, weights, unexplained }) => {
    const [projection] = project(absent);
    expect([...projection.weights]).toEqual(near(weights));
    expect(projection.unexplained).toBeCloseTo(unexplained, 9);
  });
});

describe("byGaps", () => {
  it("never gives one pattern another's result, however small its memory", () => {
    const absentOf = byGaps(3, (absent) => absent);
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
