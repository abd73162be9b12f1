import { logit, logLoss, sigmoid } from "./logit";
import { dotRow, sum } from "./matrix";

const ROUNDS = 10;
const SWEEPS = 4;
/** The relative gain at which a round is the last. */
const SETTLED = 1e-5;

/**
 * Logistic regression with an L1 `penalty` on the mean loss, by coordinate descent on reweighted least
 * squares. Returns one weight for each column. The intercept is fitted freely and left out.
 */
export function lassoLogistic(columns: readonly Float32Array[], targets: readonly number[], penalty: number) {
  const rows = targets.length;
  const all = [new Float32Array(rows).fill(1), ...columns];
  const weights = new Float64Array(all.length);
  const scores = new Float64Array(rows).fill(logit((sum(targets) + 0.5) / (rows + 1)));

  const loss = () => {
    let total = penalty * rows * sum(weights.subarray(1).map(Math.abs));
    for (let row = 0; row < rows; row++) total += logLoss(scores[row]!, targets[row]!);
    return total;
  };

  const curvature = new Float64Array(rows);
  const residuals = new Float64Array(rows);
  function descend(j: number): void {
    const column = all[j]!;
    const threshold = j === 0 ? 0 : penalty * rows;
    const slope = dotRow({ rows: 1, width: rows, data: column }, 0, residuals);
    if (weights[j] === 0 && Math.abs(slope) <= threshold) return;
    let bend = 1e-9;
    for (let row = 0; row < rows; row++) bend += column[row]! * column[row]! * curvature[row]!;
    const pull = slope + bend * weights[j]!;
    const change = (Math.sign(pull) * Math.max(Math.abs(pull) - threshold, 0)) / bend - weights[j]!;
    weights[j]! += change;
    for (let row = 0; row < rows; row++) {
      scores[row]! += change * column[row]!;
      residuals[row]! -= change * column[row]! * curvature[row]!;
    }
  }

  let least = loss();
  for (let round = 0; round < ROUNDS; round++) {
    const before = { loss: least, weights: weights.slice(), scores: scores.slice() };
    for (let row = 0; row < rows; row++) {
      const chance = sigmoid(scores[row]!);
      curvature[row] = Math.max(chance * (1 - chance), 0.001);
      residuals[row] = targets[row]! - chance;
    }
    // Later sweeps only refine the columns that the first one let in.
    for (let sweep = 0; sweep < SWEEPS; sweep++)
      for (let j = 0; j < all.length; j++) if (sweep === 0 || j === 0 || weights[j] !== 0) descend(j);
    // The quadratic overshoots on a rare class, so the step is halved until it helps.
    for (let halvings = 0; (least = loss()) > before.loss && halvings < 20; halvings++) {
      before.weights.forEach((weight, j) => (weights[j] = (weights[j]! + weight) / 2));
      before.scores.forEach((score, row) => (scores[row] = (scores[row]! + score) / 2));
    }
    if (before.loss - least < SETTLED * least) break;
  }
  return weights.slice(1);
}
