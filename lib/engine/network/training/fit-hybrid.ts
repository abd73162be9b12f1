import { bisect } from "../../math/bisect";
import { affordableRows, gram } from "../../math/gram";
import { imputeInPlace } from "../../math/impute";
import { type Family, fitWithLearnedPrior, heldOutScores, varianceOf } from "../../math/logistic";
import { sigmoid } from "../../math/logit";
import { addRow, dotRow, emptyMatrix, type Matrix, meanRow, range, rowOf, sum } from "../../math/matrix";
import { sample } from "../../math/random";
import { casesOf, OUTCOMES, peopleFor } from "../counts";
import type { Model } from "../model";
import { calibrations } from "./calibrate";
import { rankingFeatures } from "./features";
import { type People, precise, rounded } from "./people";

/** Serving scans every cell, so a large cohort gets larger cells, not more. */
const MOST_CELLS = 400;
/** The members of a cell whose variance is averaged. */
const PROBES = 4;

/** Learns a space from prescriptions, with an axis for each outcome, and pools people into cells in it. */
export function fitHybrid(people: People, cellSize: number): Model["hybrid"] {
  const { features, families, leads } = rankingFeatures(people);
  const known = range(people.count).filter((person) => people.counts[person]![0]);
  const counts = known.map((person) => people.counts[person]!);
  const matrix = people.encoded(features, known);
  const plain = imputeInPlace(matrix);

  const axes: Axis[] = [];
  OUTCOMES.forEach((_, outcome) => {
    const rows = range(matrix.rows).filter((row) => peopleFor(counts[row]!, outcome));
    const targets = rows.map((row) => casesOf(counts[row]!, outcome));
    axes.push(fitAxis(matrix, rows, targets, families, [...axes]));
  });

  const space = emptyMatrix(matrix.rows, axes.length);
  axes.forEach(({ heldOut }, outcome) =>
    heldOut.forEach((z, row) => (space.data[row * axes.length + outcome] = z)),
  );
  const cells = bisect(space, Math.max(cellSize, Math.ceil(matrix.rows / MOST_CELLS))).map((rows) => ({
    counts: people.countsOf(rows.map((row) => known[row]!)),
    center: Array.from(meanRow(space, rows), (value) => rounded(value, 2)),
    expected: axes.map(({ heldOut }, outcome) =>
      rounded(sum(rows.map((row) => peopleFor(counts[row]!, outcome) * sigmoid(heldOut[row]!))), 2),
    ),
    variance: axes.map(({ varianceAt }) => {
      const probes = sample(rows, PROBES);
      return rounded(sum(probes.map(varianceAt)) / probes.length, 4);
    }),
  }));

  const momentsBy = weigher(matrix, plain);
  const chance = (row: number) => sigmoid(axes[0]!.heldOut[row]!);
  const moments = {
    borderline: momentsBy((row) => chance(row) * (1 - chance(row))),
    treated: momentsBy(chance),
  };
  const scores = axes.map(({ intercept, weights }, outcome) => {
    const { mean } = outcome === 0 ? moments.borderline : moments.treated;
    return {
      intercept: precise(intercept + sum(weights.map((weight, j) => weight * mean[j]!))),
      weights: Array.from(weights, (weight) => rounded(weight, 5)),
    };
  });
  const calibration = calibrations(people, { features, moments, scores }, leads, matrix, counts);
  return {
    features,
    leads,
    moments,
    scores: scores.map((score, o) => ({ ...score, calibration: calibration[o]! })),
    cells,
  };
}

/** Gives the weighted mean and covariance of a matrix that was imputed to the plain `covariance`. */
function weigher(matrix: Matrix, covariance: Float64Array) {
  const { width } = matrix;
  const rows = sample(range(matrix.rows), affordableRows(width));
  // Imputed values vary too little. This is what they lack, with the ridge.
  const lacking = gram(matrix, rows, () => 1 / rows.length).map((value, at) => covariance[at]! - value);
  return (weightOf: (row: number) => number) => {
    const total = sum(rows.map(weightOf));
    const mean = new Float64Array(width);
    for (const row of rows) addRow(matrix, row, weightOf(row) / total, mean);
    const products = gram(matrix, rows, (row) => weightOf(row) / total);
    const between = (i: number, j: number) =>
      products[i * width + j]! - mean[i]! * mean[j]! + lacking[i * width + j]!;
    return {
      mean: Array.from(mean, (value) => rounded(value, 4)),
      covariance: range(width).map((i) => range(i + 1).map((j) => rounded(between(i, j), 4))),
    };
  };
}

interface Axis {
  readonly intercept: number;
  readonly weights: Float64Array;
  /** Everyone's log odds, from a fit that did not see them. */
  readonly heldOut: Float64Array;
  readonly varianceAt: (row: number) => number;
}

const BORROWED: Family = { scale: 0.3 };

/** Fits one outcome on `rows`. Earlier axes are inputs too, so a rare class borrows their strength. */
function fitAxis(
  matrix: Matrix,
  rows: readonly number[],
  targets: readonly number[],
  families: readonly Family[],
  earlier: readonly Axis[],
): Axis {
  const { width } = matrix;
  const inputs = emptyMatrix(rows.length, width + earlier.length + 1);
  const write = (row: number, into: Float32Array | Float64Array) => {
    into.set(rowOf(matrix, row));
    earlier.forEach(({ heldOut }, i) => (into[width + i] = heldOut[row]!));
    into[inputs.width - 1] = 1;
  };
  rows.forEach((row, i) => write(row, rowOf(inputs, i)));
  const fit = fitWithLearnedPrior({ inputs, targets }, [...families, ...earlier.map(() => BORROWED)]);

  const weights = fit.weights.slice(0, width);
  let intercept = fit.weights.at(-1)!;
  earlier.forEach((axis, i) => {
    const loading = fit.weights[width + i]!;
    axis.weights.forEach((weight, j) => (weights[j]! += loading * weight));
    intercept += loading * axis.intercept;
  });

  const heldOut = new Float64Array(matrix.rows).map((_, row) => intercept + dotRow(matrix, row, weights));
  heldOutScores({ inputs, targets }, fit).forEach((score, i) => (heldOut[rows[i]!] = score));
  const varianceAt = (row: number) => {
    const point = new Float64Array(inputs.width);
    write(row, point);
    return varianceOf(fit.precision, point);
  };
  return { intercept, weights, heldOut, varianceAt };
}
