import { eligibilityChecker } from "./eligibility";
import { hybridEstimator } from "./hybrid";
import type { Model } from "./model";
import { placer } from "./place";
import { valueReader } from "./variables";

function prepare(model: Model) {
  return {
    read: valueReader(model.items),
    check: eligibilityChecker(model),
    network: placer(model),
    estimate: hybridEstimator(model),
  };
}

type Ranker = ReturnType<typeof prepare>;

const prepared = new WeakMap<Model, Ranker>();

/** A model's working parts, built on first use and kept as long as the model is. */
export function rankerFor(model: Model): Ranker {
  let ranker = prepared.get(model);
  if (!ranker) prepared.set(model, (ranker = prepare(model)));
  return ranker;
}
