import type { Feature, PlainFeature } from "./model";
import type { Values } from "./variables";

/** The one encoder, for training and serving. A feature of an absent answer is NaN. */
export function encode(
  values: Values,
  features: readonly Feature[],
  point: Float64Array = new Float64Array(features.length),
): Float64Array {
  for (let j = 0; j < features.length; j++) {
    const feature = features[j]!;
    const raw =
      feature.kind === "product"
        ? point[feature.left]! * point[feature.right]!
        : unscaled(feature, values[feature.variable]!);
    point[j] = (raw - feature.mean) / feature.scale;
  }
  return point;
}

function unscaled(feature: PlainFeature, value: number): number {
  if (feature.kind === "ramp")
    return value < feature.low ? feature.low : value > feature.high ? feature.high : value;
  return Number.isNaN(value) ? NaN : Number(value === feature.value);
}
