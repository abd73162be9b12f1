import { distancesTo, visitNearest } from "../math/nearest";
import { addCounts, casesOf, type Counts, noCounts } from "./counts";
import type { Model } from "./model";
import { rankerFor } from "./ranker";
import type { Respondent } from "./ranking";

const TREATED_NEIGHBORS = 20;

/**
 * The prescriptions behind the paper's two rankings: those of the person's cluster, and those of the nearest
 * cells, widened until they hold 20 treated people. `null` for someone whom `rank` declines.
 */
export function paperCounts(
  respondent: Respondent,
  model: Model,
): { cluster: Counts; network: Counts } | null {
  const { read, check, network: placer } = rankerFor(model);
  const values = read.ofRespondent(respondent);
  const eligibility = check(values);
  if (eligibility.kind !== "eligible") return null;

  const { clusters, cells } = model.network;
  const { cluster } = placer.place(values, eligibility.basis);
  const centers = cells.map(({ center }) => center);
  const network = noCounts();
  visitNearest(distancesTo(centers, placer.completed(values, cluster)), (cell) => {
    addCounts(network, cells[cell]!.counts);
    return casesOf(network, 0) < TREATED_NEIGHBORS;
  });
  return { cluster: clusters[cluster]!.counts, network };
}
