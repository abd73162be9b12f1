import type { Family } from "../../math/logistic";
import { range } from "../../math/matrix";
import type { Feature, PlainFeature } from "../model";
import { isDemographic, isSymptom } from "../variables";
import { type People, precise } from "./people";

/** Against 1 for an item of the main questionnaire. See "Clusters from a PHQ-9 alone" in docs/methods.md. */
const OTHER_SYMPTOM_WEIGHT = 0.4;
const DEMOGRAPHIC_WEIGHT = 0.5;

/** For each of its items. It keeps a cluster to one stretch of severity, whatever its profile. */
const TOTAL_WEIGHT = 0.6;

const OUTLIERS = 0.01;
const UNSCALED = { mean: 0, scale: 1 };

/** The space of the clusters, the communities and the map: symptom items, age and sex. */
export function symptomFeatures(people: People): PlainFeature[] {
  const { items } = people;
  const symptoms = items.filter(isSymptom);
  // Where scored questionnaires are a minority of the items, nobody expects them to stand for the rest.
  const scoredLead = symptoms.filter((item) => item.addsTo).length >= 0.4 * symptoms.length;
  const parts = items.flatMap((item, variable) => {
    if (!isSymptom(item) && !isDemographic(item)) return [];
    const symptomWeight = scoredLead && !item.addsTo ? OTHER_SYMPTOM_WEIGHT : 1;
    const weight = isDemographic(item) ? DEMOGRAPHIC_WEIGHT : symptomWeight;
    return plainFeatures(people, variable).map((feature) => ({ feature, weight }));
  });
  for (const { variable, members } of people.totals) {
    if (!members.every((member) => isSymptom(items[member]!))) continue;
    const weight = TOTAL_WEIGHT * Math.sqrt(members.length);
    parts.push(...plainFeatures(people, variable).map((feature) => ({ feature, weight })));
  }
  const standard = people.standardized(parts.map(({ feature }) => feature));
  // A nominal item's columns share one scale. With one each, a rare answer would make a cluster by itself.
  const scaleOf = ({ variable }: PlainFeature) =>
    Math.hypot(...standard.filter((other) => other.variable === variable).map(spreadOf)) || 1;
  return standard.map((feature, j) => ({ ...feature, scale: precise(scaleOf(feature) / parts[j]!.weight) }));
}

/** An answer that nobody gave has a stand-in scale of 1, and no spread. */
function spreadOf({ kind, mean, scale }: PlainFeature): number {
  return kind === "equals" && mean === 0 ? 0 : scale;
}

/** The straight pieces of a number's spline. */
const AGE_PIECES = 6;
const TOTAL_PIECES = 5;
const ITEM_PIECES = 3;

/** Where each family's prior starts, in log odds for a standard deviation. */
const FAMILIES = {
  lead: { scale: 0.3 },
  leadShape: { scale: 0.15 },
  scoredItem: { scale: 0.05 },
  item: { scale: 0.1 },
  shape: { scale: 0.03 },
  interaction: { scale: 0.04 },
} satisfies Record<string, Family>;

/** What the hybrid learns from: every item and total, with bends in the ordered ones, and interactions. */
export function rankingFeatures(people: People): {
  features: Feature[];
  families: Family[];
  leads: number[];
} {
  const { items } = people;
  const features: Feature[] = [];
  const families: Family[] = [];
  const add = (family: Family, added: readonly Feature[]) =>
    added.map((feature) => {
      families.push(family);
      return features.push(feature) - 1;
    });

  const leads: number[] = [];
  const lead = (variable: number, pieces: number) => {
    leads.push(...add(FAMILIES.lead, plainFeatures(people, variable)));
    add(FAMILIES.leadShape, bends(people, variable, pieces));
  };
  items.forEach((item, variable) => {
    if (isDemographic(item)) lead(variable, AGE_PIECES);
    else {
      add(item.addsTo ? FAMILIES.scoredItem : FAMILIES.item, plainFeatures(people, variable));
      add(FAMILIES.shape, bends(people, variable, ITEM_PIECES));
    }
  });
  for (const { variable } of people.totals) lead(variable, TOTAL_PIECES);

  const pairs = leads.flatMap((left, i) => leads.slice(i + 1).map((right) => ({ left, right })));
  add(
    FAMILIES.interaction,
    pairs.map((pair) => ({ kind: "product", ...pair, ...UNSCALED })),
  );
  const leading: Family[] = [FAMILIES.lead, FAMILIES.leadShape, FAMILIES.interaction];
  return {
    features: people.standardized(features),
    families,
    leads: range(features.length).filter((j) => leading.includes(families[j]!)),
  };
}

/** An ordered variable is one feature, so that near answers stay near. A nominal one is one-hot. */
function plainFeatures(people: People, variable: number): PlainFeature[] {
  const item = people.items[variable];
  if (item?.type !== "nominal")
    return [{ kind: "ramp", variable, ...boundsOf(people, variable), ...UNSCALED }];
  // The second column of a two-way choice would only double its weight.
  const options = item.options.length === 2 ? item.options.slice(1) : item.options;
  return options.map(({ value }) => ({ kind: "equals", variable, value: precise(value), ...UNSCALED }));
}

/** Ramps from the least value to each knot: an ordinal's first step, or a number's quantiles. */
function bends(people: People, variable: number, pieces: number): Feature[] {
  const item = people.items[variable];
  if (item?.type === "nominal") return [];
  const { low, high } = boundsOf(people, variable);
  const knots =
    item?.type === "ordinal" ? [item.options[1]?.value ?? low] : knotsOf(people, variable, pieces);
  return [...new Set(knots)]
    .filter((knot) => knot > low && knot < high)
    .map((knot) => ({ kind: "ramp", variable, low, high: knot, ...UNSCALED }));
}

/** Among the treated, who spread over a questionnaire's range where everyone else crowds its floor. */
function knotsOf(people: People, variable: number, pieces: number): number[] {
  const treated = people.columns[variable]!.filter(
    (v, person) => !Number.isNaN(v) && people.counts[person]![1],
  ).sort();
  return range(pieces - 1).map((i) => quantile(treated, (i + 1) / pieces));
}

/** A number is held inside the range that training saw, less its outliers. That also covers a top code. */
export function boundsOf(people: People, variable: number): { low: number; high: number } {
  const options = people.items[variable]?.options ?? [];
  if (options.length > 0) {
    const values = options.map(({ value }) => value);
    return { low: Math.min(...values), high: Math.max(...values) };
  }
  const sorted = people.sorted(variable);
  const trim = variable < people.items.length ? OUTLIERS : 0;
  return { low: quantile(sorted, trim), high: quantile(sorted, 1 - trim) };
}

function quantile(sorted: Float32Array, share: number): number {
  return precise(sorted[Math.round(share * (sorted.length - 1))] ?? 0);
}
