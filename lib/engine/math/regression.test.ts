import { expect, it } from "vitest";
import { lassoLogistic } from "./lasso";
import { fitLogistic, fitWithLearnedPrior, heldOutScores } from "./logistic";
import { logit, sigmoid } from "./logit";
import { range, sum } from "./matrix";
import { randomSource } from "./random";

const matrixOf = (rows) => ({
  rows: rows.length,
  width: rows[0].length,
  data: Float32Array.from(rows.flat()),
});

// One case in four where x is -1, and three in four where it is 1.
const X = [-1, -1, -1, -1, 1, 1, 1, 1];
const Y = [1, 0, 0, 0, 1, 1, 1, 0];

it("finds the log odds of a two-by-two table", () => {
  const weights = fitLogistic({ inputs: matrixOf(X.map((x) => [x, 1])), targets: Y }, Float64Array.of(0, 0));
  expect([...weights]).toEqual([expect.closeTo(Math.log(3), 4), expect.closeTo(0, 4)]);
});

it("shrinks a lasso's fitted chance by its penalty, and to nothing past the slope at zero", () => {
  expect(lassoLogistic([Float32Array.from(X)], Y, 0.05)[0]).toBeCloseTo(logit(0.75 - 0.05), 4);
  expect(lassoLogistic([Float32Array.from(X)], Y, 0.26)[0]).toBe(0);
});

it("keeps a lasso steady on a rare class that one column separates", () => {
  const targets = range(1000).map((row) => Number(row < 10));
  const [weight] = lassoLogistic([Float32Array.from(targets, (y) => (y ? 10 : -0.1))], targets, 0.002);
  // At the optimum the 10 cases fall short by 2 ÷ 10.1 in all, and the 990 others are over by as much.
  const short = 2 / 10.1;
  expect(weight).toBeCloseTo((logit(1 - short / 10) - logit(short / 990)) / 10.1, 1);
});

function noisy(rows, slope) {
  const random = randomSource();
  const inputs = range(rows).map(() => [...range(30).map(() => (random() < 0.5 ? -1 : 1)), 1]);
  const problem = {
    inputs: matrixOf(inputs),
    targets: inputs.map(([x]) => Number(random() < sigmoid(slope * x))),
  };
  return { problem, fit: fitWithLearnedPrior(problem, Array(30).fill({ scale: 0.3 })) };
}

it("learns a prior that keeps the one real input and shrinks the noise", () => {
  const [signal, ...noise] = noisy(2000, 1).fit.weights;
  expect(signal).toBeCloseTo(1, 0.8);
  expect(Math.max(...noise.map(Math.abs))).toBeLessThan(0.15);
});

it("gives held-out scores that find nothing in pure noise, where in-sample ones do", () => {
  const { problem, fit } = noisy(300, 0);
  const agreement = (scores) => sum(scores.map((score, row) => score * (2 * problem.targets[row] - 1))) / 300;
  const inSample = range(300).map((row) =>
    sum(fit.weights.map((w, j) => w * problem.inputs.data[31 * row + j])),
  );
  expect(agreement(heldOutScores(problem, fit))).toBeLessThan(agreement(inSample) / 3);
});
