import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { range, sum } from "../math/matrix";
import {
  auroc,
  averager,
  brier,
  calibrationBins,
  calibrationError,
  overprediction,
  tallier,
  topAgreement,
} from "./metrics";

const tally = (people) =>
  tallier(
    range(people.length),
    (row) => people[row].score,
    (row) => people[row].isCase,
  )(Float64Array.from(people, ({ weight = 1 }) => weight));
const from = (scores, cases) => scores.map((score, i) => ({ score, isCase: cases[i] === 1 }));
const close = (number) => expect.closeTo(number, 9);

describe("by hand", () => {
  const people = from([0.1, 0.4, 0.4, 0.8], [0, 0, 1, 1]);

  it("counts three wins and a tie in four pairs", () => expect(auroc(tally(people))).toBe(3.5 / 4));

  it("averages squared errors", () =>
    expect(brier(tally(people))).toEqual(close((0.01 + 0.16 + 0.36 + 0.04) / 4)));

  it("shares a tie among its bins", () => {
    const bins = calibrationBins(tally(from([0.2, 0.2, 0.2, 0.9], [1, 0, 0, 1])));
    const mixed = { predicted: close(0.55), observed: close(2 / 3) };
    expect(bins).toEqual([
      ...Array(7).fill({ predicted: close(0.2), observed: close(1 / 3) }),
      mixed,
      ...Array(2).fill({ predicted: close(0.9), observed: close(1) }),
    ]);
    expect(calibrationError(bins)).toEqual(close(0.125));
    expect(overprediction(bins)).toEqual(close(-0.125));
  });

  it("has no AUROC without both outcomes, and no figure for nobody", () => {
    expect(auroc(tally(from([0.1, 0.2], [0, 0])))).toBeNaN();
    expect([brier(tally([])), calibrationError(calibrationBins(tally([])))]).toEqual([NaN, NaN]);
  });

  it("weighs a mean over the rows asked for", () => {
    expect(averager([0, 2], (row) => row)(Float64Array.of(1, 99, 3))).toBe(1.5);
  });

  it.each([
    [[0.6, 0.3, 0.1], [0, 1, 0], 1, 0],
    [[0.6, 0.3, 0.1], [0, 1, 0], 2, 1],
    [[0.4, 0.4, 0.2], [0, 1, 0], 1, 1 / 2],
    [[0.5, 0.5, 0.5, 0.5], [1, 1, 0, 0], 2, 5 / 6],
    [[0.9, 0.2, 0.2, 0.2], [0, 1, 0, 0], 2, 1 / 3],
    [[1, 0, 0], [0, 1, 0], 2, 0],
  ])("finds that of %j, with %j right, the top %i agree with chance %d", (scores, right, k, chance) => {
    expect(topAgreement(scores, right.map(Boolean), k)).toEqual(close(chance));
  });
});

it("matches brute force, a weight being that many copies of a person", () => {
  const person = fc.record({ score: fc.nat(8).map((n) => n / 8), isCase: fc.boolean(), weight: fc.nat(3) });
  const property = fc.property(fc.array(person, { minLength: 4 }), (people) => {
    const copies = people.flatMap((each) => Array(each.weight).fill(each));
    const mean = (list, valueOf) => sum(list.map(valueOf)) / list.length;
    const [cases, others] = [true, false].map((is) => copies.filter(({ isCase }) => isCase === is));
    fc.pre(cases.length > 0 && others.length > 0);

    const pairs = cases.flatMap((a) => others.map((b) => (Math.sign(a.score - b.score) + 1) / 2));
    expect(auroc(tally(people))).toEqual(close(mean(pairs, Number)));
    expect(brier(tally(people))).toEqual(close(mean(copies, ({ score, isCase }) => (score - isCase) ** 2)));

    const tenths = copies.flatMap((each) => Array(10).fill(each.score)).sort((a, b) => a - b);
    const rateAt = (score) =>
      mean(
        copies.filter((each) => each.score === score),
        ({ isCase }) => Number(isCase),
      );
    const bins = range(10).map((bin) => tenths.slice(bin * copies.length, (bin + 1) * copies.length));
    expect(calibrationBins(tally(people))).toEqual(
      bins.map((scores) => ({
        predicted: close(mean(scores, Number)),
        observed: close(mean(scores, rateAt)),
      })),
    );
  });
  fc.assert(property, { seed: 1 });
});
