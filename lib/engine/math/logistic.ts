import { type Cholesky, cholesky, solve, whiten } from "./cholesky";
import { affordableRows, gram } from "./gram";
import { logit, logLoss, sigmoid } from "./logit";
import { addRow, dotRow, type Matrix, range, sum, type Vector } from "./matrix";
import { sample } from "./random";

interface Regression {
  readonly inputs: Matrix;
  /** From 0 to 1, for each row. */
  readonly targets: Vector;
  /** Log odds that each row starts from. */
  readonly offsets?: Vector;
}

/** Inputs of one family share a prior scale, which is learned from them, starting at `scale`. */
export interface Family {
  readonly scale: number;
}

interface LogisticFit {
  readonly weights: Float64Array;
  /** Each weight's prior precision. */
  readonly penalties: Float64Array;
  /** The factor of the weights' posterior precision. */
  readonly precision: Cholesky;
}

const FOLDS = 5;
const MOST_ROUNDS = 20;
/** Curvature is most of the cost and changes slowly, so only these rounds measure it. */
const MEASURED_ROUNDS = [0, 2, 5];
const LEARNING_ROUNDS = 6;
/** Degrees of freedom of a weight's Student prior: few enough that one strong input escapes the shrinkage. */
const TAILS = 4;

/** Ridge logistic regression by Newton's method. */
export function fitLogistic(problem: Regression, penalties: Float64Array): Float64Array {
  const weights = new Float64Array(penalties.length);
  const step = newtonStepper(problem, weights, penalties);
  for (let round = 0; round < MOST_ROUNDS; round++) if (step(true).gain < 1e-4) break;
  return weights;
}

/**
 * Logistic regression that learns its own penalties from the evidence (MacKay's update), so a site tunes
 * nothing. The last input is the constant 1, and `families` names one for each of the others.
 */
export function fitWithLearnedPrior(problem: Regression, families: readonly Family[]): LogisticFit {
  const weights = new Float64Array(families.length + 1);
  weights[families.length] = logit((sum(problem.targets) + 0.5) / (problem.targets.length + 1));
  const penalties = Float64Array.from([...families.map(({ scale }) => scale ** -2), 0.05]);
  const variances = new Map(families.map((family) => [family, family.scale ** 2]));
  const step = newtonStepper(problem, weights, penalties);

  for (let round = 0; ; round++) {
    const { precision, gain } = step(MEASURED_ROUNDS.includes(round));
    if (round > LEARNING_ROUNDS && (gain < 0.05 || round === MOST_ROUNDS))
      return { weights, penalties, precision };
    if (round < 2 || round > LEARNING_ROUNDS) continue;

    const doubt = families.map((_, j) =>
      varianceOf(
        precision,
        weights.map((_, k) => Number(k === j)),
      ),
    );
    for (const family of variances.keys()) {
      const members = range(families.length).filter((j) => families[j] === family);
      const variance = variances.get(family)!;
      const size = sum(members.map((j) => weights[j]! ** 2 * penalties[j]! * variance));
      const determined = sum(members.map((j) => 1 - penalties[j]! * doubt[j]!));
      // The starting scale counts as one observed weight, which keeps a family from collapsing to nothing.
      const learned = (size + family.scale ** 2) / (determined + 1);
      variances.set(family, learned);
      for (const j of members) {
        const surprise = (weights[j]! ** 2 + doubt[j]!) / variance;
        penalties[j] = (TAILS + 1) / (TAILS + surprise) / learned;
      }
    }
  }
}

/** The posterior variance of the log odds at `inputs`, which it overwrites. */
export function varianceOf(precision: Cholesky, inputs: Float64Array): number {
  return whiten(precision, inputs).reduce((total, value) => total + value * value, 0);
}

/** Each row's log odds from a fit without its fold, reached by one Newton step from the full fit. */
export function heldOutScores(problem: Regression, { weights, penalties }: LogisticFit): Float64Array {
  const { inputs } = problem;
  const scores = scoresOf(problem, weights);
  const folds = range(FOLDS).map((fold) => range(inputs.rows).filter((row) => row % FOLDS === fold));
  const curvatures = folds.map((rows) =>
    curvature(inputs, rows, scores, affordableRows(inputs.width) / FOLDS),
  );
  const whole = curvatures.reduce((total, part) => total.map((value, at) => value + part[at]!));
  return folds.reduce((heldOut, rows, fold) => {
    const rest = whole.map((value, at) => value - curvatures[fold]![at]!);
    const pull = solve(penalized(rest, penalties), gradient(problem, rows, scores));
    for (const row of rows) heldOut[row]! -= dotRow(inputs, row, pull);
    return heldOut;
  }, scores.slice());
}

/** Each call moves `weights` by one step, halved until the penalized likelihood improves. */
function newtonStepper(problem: Regression, weights: Float64Array, penalties: Float64Array) {
  const { inputs, targets } = problem;
  const rows = range(inputs.rows);
  const scores = scoresOf(problem, weights);
  let bend: Float64Array | undefined;

  return (remeasure: boolean) => {
    if (remeasure || !bend) bend = curvature(inputs, rows, scores, affordableRows(inputs.width));
    const precision = penalized(bend.slice(), penalties);
    const slope = gradient(problem, rows, scores).map((value, j) => value - penalties[j]! * weights[j]!);
    const step = solve(precision, slope);
    const change = scoresOf({ inputs, targets }, step);

    const loss = (length: number) => {
      let total = sum(weights.map((weight, j) => (penalties[j]! * (weight + length * step[j]!) ** 2) / 2));
      for (let row = 0; row < inputs.rows; row++)
        total += logLoss(scores[row]! + length * change[row]!, targets[row]!);
      return total;
    };
    const before = loss(0);
    for (let length = 1; length > 1e-3; length /= 2) {
      const gain = before - loss(length);
      if (gain <= 0) continue;
      step.forEach((value, j) => (weights[j]! += length * value));
      change.forEach((value, row) => (scores[row]! += length * value));
      return { precision, gain };
    }
    return { precision, gain: 0 };
  };
}

function scoresOf({ inputs, offsets }: Regression, weights: Float64Array): Float64Array {
  const scores = offsets ? Float64Array.from(offsets) : new Float64Array(inputs.rows);
  for (let row = 0; row < inputs.rows; row++) scores[row]! += dotRow(inputs, row, weights);
  return scores;
}

function gradient(
  { inputs, targets }: Regression,
  rows: readonly number[],
  scores: Float64Array,
): Float64Array {
  const total = new Float64Array(inputs.width);
  for (const row of rows) addRow(inputs, row, targets[row]! - sigmoid(scores[row]!), total);
  return total;
}

/** A sample's curvature only steers the steps: the gradient is exact, so the optimum is too. */
function curvature(
  inputs: Matrix,
  rows: readonly number[],
  scores: Float64Array,
  limit: number,
): Float64Array {
  const some = sample(rows, Math.floor(limit));
  return gram(
    inputs,
    some,
    (row) => (sigmoid(scores[row]!) * sigmoid(-scores[row]!) * rows.length) / some.length,
  );
}

function penalized(square: Float64Array, penalties: Float64Array): Cholesky {
  const width = penalties.length;
  penalties.forEach((penalty, j) => (square[j * width + j]! += penalty));
  return cholesky(square, width, range(width));
}
