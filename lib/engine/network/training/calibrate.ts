import { fitLogistic } from "../../math/logistic";
import { sigmoid } from "../../math/logit";
import { emptyMatrix, type Matrix, range, rowOf } from "../../math/matrix";
import { randomSource, sample } from "../../math/random";
import { type Counts, peopleFor } from "../counts";
import { encode } from "../encode";
import { calibrationTerms, type LinearScores, scorer } from "../learned-space";
import { isDemographic } from "../variables";
import { type People, rounded } from "./people";

const EXAMPLES = 20_000;
const MASKS_EACH = 4;
const LEAD_PENALTY = 30;
/** Beyond its usual patterns, the chance that each item is answered. */
const ANSWER_RATES = [0.1, 0.2, 0.35, 0.5, 0.7];

/**
 * The log odds expected from a few answers are not the log odds of the expected chance. For each outcome,
 * this hides answers from real people and learns the correction that recovers their full answers' chance.
 */
export function calibrations(
  people: People,
  linear: LinearScores,
  leads: readonly number[],
  matrix: Matrix,
  counts: readonly Counts[],
) {
  const masks = patterns(people).map((values) => encode(values, linear.features));
  const score = scorer(linear);
  const examplesFrom = (rows: readonly number[]) => {
    const some = sample(rows, EXAMPLES);
    return range(Math.min(EXAMPLES, MASKS_EACH * some.length)).map((i) => {
      const full = new Float64Array(rowOf(matrix, some[i % some.length]!));
      const mask = masks[(i + Math.floor(i / some.length)) % masks.length]!;
      const point = full.slice();
      for (let j = 0; j < point.length; j++) if (Number.isNaN(mask[j])) point[j] = NaN;
      return { point, full: score(full), partial: score(point) };
    });
  };
  const [everyone, treated] = [0, 1].map((outcome) =>
    examplesFrom(range(matrix.rows).filter((row) => peopleFor(counts[row]!, outcome))),
  );

  return linear.scores.map((_, outcome) => {
    const examples = outcome === 0 ? everyone! : treated!;
    const terms = examples.map(({ partial, point }) => calibrationTerms(partial[outcome]!, point, leads));
    const width = terms[0]!.length;
    const inputs = emptyMatrix(terms.length, width);
    terms.forEach((row, i) => inputs.data.set(row, i * width));
    const weights = fitLogistic(
      {
        inputs,
        targets: examples.map(({ full }) => sigmoid(full[outcome]!.logOdds)),
        offsets: examples.map(({ partial }) => partial[outcome]!.logOdds),
      },
      new Float64Array(width).fill(1).fill(LEAD_PENALTY, width - leads.length),
    );
    return Array.from(weights, (weight) => rounded(weight, 4));
  });
}

/** Patterns of answers, as values that are 0 where answered: totals alone, questionnaires, then more and more. */
function patterns({ items, totals }: People): Float64Array[] {
  const random = randomSource();
  const pattern = (answered: (variable: number) => boolean) =>
    Float64Array.from([
      ...items.map((item, v) => (isDemographic(item) || answered(v) ? 0 : NaN)),
      ...totals.map(() => 0),
    ]);
  const scored = (variable: number) => items[variable]!.addsTo !== undefined;
  return ANSWER_RATES.flatMap((rate) => [
    pattern(() => false),
    pattern(scored),
    ...range(3).map(() => pattern((variable) => scored(variable) || random() < rate)),
  ]);
}
