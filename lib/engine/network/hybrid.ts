import { gapsOf } from "../math/gaps";
import { sigmoid } from "../math/logit";
import { distancesTo, visitNearest } from "../math/nearest";
import { addCounts, casesOf, noCounts, peopleFor } from "./counts";
import { encode } from "./encode";
import { calibrationTerms, scorer } from "./learned-space";
import type { Model } from "./model";
import type { Values } from "./variables";

export interface Estimate {
  readonly share: number;
  readonly interval: readonly [number, number];
  readonly people: number;
}

/** A neighborhood widens until it holds this many treated people, or a third of the cohort's. */
const TREATED_NEIGHBORS = 100;
/** The weight of the wider estimate against the neighbors' counts, as a precision in log odds. */
const WIDER_PRECISION = 60;
/** The most that absent answers add to the variance. */
const GAP_WIDENING = 0.75;
const Z_95 = 1.96;

/** Gives an estimate for each of `OUTCOMES`, from the nearest cells in the space learned from prescriptions. */
export function hybridEstimator({
  hybrid,
  counts: everyone,
}: Pick<Model, "hybrid" | "counts">): (values: Values) => Estimate[] {
  const { features, scores, cells } = hybrid;
  const centers = cells.map(({ center }) => center);
  const wanted = Math.min(TREATED_NEIGHBORS, casesOf(everyone, 0) / 3);
  const score = scorer(hybrid);
  const point = new Float64Array(features.length);

  function neighborhood(place: Float64Array) {
    const counts = noCounts();
    const expected = scores.map(() => 0);
    const variance = scores.map(() => 0);
    visitNearest(distancesTo(centers, place), (index) => {
      const cell = cells[index]!;
      addCounts(counts, cell.counts);
      for (let outcome = 0; outcome < scores.length; outcome++) {
        expected[outcome]! += cell.expected[outcome]!;
        variance[outcome]! += cell.variance[outcome]! * cell.counts[0]!;
      }
      return casesOf(counts, 0) < wanted;
    });
    return { counts, expected, variance };
  }

  return (values) => {
    const wider = score(encode(values, features, point));
    const place = new Float64Array(scores.length);
    wider.forEach((each, outcome) => {
      const { calibration } = scores[outcome]!;
      place[outcome] = calibrationTerms(each, point, hybrid.leads).reduce(
        (total, term, i) => total + term * calibration[i]!,
        each.logOdds,
      );
    });

    const near = neighborhood(place);
    const widening = 1 + (GAP_WIDENING * gapsOf(point).length) / point.length;
    return wider.map(({ unexplained }, outcome) => {
      const people = peopleFor(near.counts, outcome);
      const expected = near.expected[outcome]!;
      const spread = expected * (1 - expected / people);
      // The neighbors' places come from full answers, so they count for less beside someone who gave few.
      const trust = 1 / (spread + WIDER_PRECISION / Math.max(1 - unexplained, 0.01));
      // They also differ a little from the person, so their count is read against what was expected of them.
      const logOdds = place[outcome]! + trust * (casesOf(near.counts, outcome) - expected);
      // The fit's variance and the count's, as they are with full answers. Gaps can only widen them.
      const variance = near.variance[outcome]! / near.counts[0]! + spread / (spread + WIDER_PRECISION) ** 2;
      const margin = Z_95 * Math.sqrt(variance * widening);
      return {
        share: sigmoid(logOdds),
        interval: [sigmoid(logOdds - margin), sigmoid(logOdds + margin)],
        people,
      };
    });
  };
}
