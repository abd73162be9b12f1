import { logit, logLoss, sigmoid } from "./logit";
import { sum } from "./matrix";

const ROUNDS = 10;
const SWEEPS = 4;

/**
 * Logistic regression with an L1 `penalty` on the mean loss, by coordinate descent on reweighted least
 * squares. Returns one weight for each column. The intercept is fitted freely and left out.
 */
export function lassoLogistic(columns: readonly Float32Array[], targets: readonly number[], penalty: number) {
  const rows = targets.length;
  const all = [new Float32Array(rows).fill(1), ...columns];
  const weights = new Float64Array(all.length);
  const scores = new Float64Array(rows).fill(logit((sum(targets) + 0.5) / (rows + 1)));

  const loss = () =>
    scores.reduce((total, score, row) => total + logLoss(score, targets[row]!), 0) +
    penalty * rows * sum(weights.subarray(1).map(Math.abs));

  for (let round = 0; round < ROUNDS; round++) {
    const before = { loss: loss(), weights: weights.slice(), scores: scores.slice() };
    const curvature = scores.map((score) => Math.max(sigmoid(score) * sigmoid(-score), 0.001));
    const residuals = scores.map((score, row) => targets[row]! - sigmoid(score));
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      all.forEach((column, j) => {
        // Later sweeps only refine the columns that the first one let in.
        if (sweep > 0 && j > 0 && weights[j] === 0) return;
        let slope = 0;
        let bend = 1e-9;
        for (let row = 0; row < rows; row++) {
          const value = column[row]!;
          slope += value * residuals[row]!;
          bend += value * value * curvature[row]!;
        }
        const pull = slope + bend * weights[j]!;
        const threshold = j === 0 ? 0 : penalty * rows;
        const change = (Math.sign(pull) * Math.max(Math.abs(pull) - threshold, 0)) / bend - weights[j]!;
        if (change === 0) return;
        weights[j]! += change;
        for (let row = 0; row < rows; row++) {
          scores[row]! += change * column[row]!;
          residuals[row]! -= change * column[row]! * curvature[row]!;
        }
      });
    }
    // The quadratic overshoots on a rare class, so the step is halved until it helps.
    for (let halvings = 0; halvings < 20 && loss() > before.loss; halvings++) {
      before.weights.forEach((weight, j) => (weights[j] = (weights[j]! + weight) / 2));
      before.scores.forEach((score, row) => (scores[row] = (scores[row]! + score) / 2));
    }
  }
  return weights.slice(1);
}
