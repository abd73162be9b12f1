import { z } from "zod";
import { InputError } from "../input-error";
import type { InstrumentId } from "../instruments/instrument";
import { atlasSchema, fitsNetwork } from "./atlas/schema";
import type { Item, Population } from "./cohort";
import { OUTCOMES } from "./counts";
import { itemSource } from "./item-source";
import { totalsOf } from "./variables";

export const MODEL_FORMAT = 1;

/** The terms of a score's calibration that come before those of the leads. */
const SHAPE_TERMS = 5;

const whole = z.int().nonnegative();
const share = z.number().min(0).max(1);
/** V8 boxes each number in the arrays that zod builds, which slows arithmetic on them. A copy is unboxed. */
const numbers = z.array(z.number()).overwrite((values) => Array.from(Float64Array.from(values)));
const perOutcome = numbers.length(OUTCOMES.length);
const counts = z.array(whole).length(OUTCOMES.length + 1);

const instruments: InstrumentId[] = ["phq9", "phq2", "gad7", "gad2", "auditc", "pcptsd5", "epds", "cssrs"];

const item: z.ZodType<Item> = z.object({
  id: z.string(),
  label: z.string(),
  text: z.string(),
  category: z.string(),
  role: z.enum(["symptom", "context"]),
  type: z.enum(["ordinal", "nominal", "number"]),
  options: z.array(z.object({ value: z.number(), label: z.string() })),
  addsTo: z.enum(instruments).optional(),
  loinc: z.string().optional(),
  source: itemSource.optional(),
});

const population: z.ZodType<Population> = z.object({
  description: z.string(),
  minAge: z.number().nullable(),
  maxAge: z.number().nullable(),
  outcome: z.enum(["taking", "started"]),
  public: z.boolean(),
});

const scaling = { mean: z.number(), scale: z.number().positive() };
const plainFeature = z.discriminatedUnion("kind", [
  // A variable, held between two bounds. Several ramps make a linear spline.
  z.object({ kind: z.literal("ramp"), variable: whole, low: z.number(), high: z.number(), ...scaling }),
  z.object({ kind: z.literal("equals"), variable: whole, value: z.number(), ...scaling }),
]);
/** A product is of two earlier features. */
const feature = plainFeature.or(
  z.object({ kind: z.literal("product"), left: whole, right: whole, ...scaling }),
);

const group = z.object({
  label: z.string(),
  people: whole,
  counts,
  center: numbers,
  /** Answers from `low` to `high` mark the group. */
  keyItems: z.array(
    z.object({ variable: whole, low: z.number(), high: z.number(), typical: z.string(), beta: z.number() }),
  ),
  categoryScores: z.array(z.object({ category: z.string(), score: share })),
});

/** The covariance is its lower triangle, by rows. */
const moments = z.object({ mean: numbers, covariance: z.array(numbers) });

const curve = z.array(z.object({ setting: z.number(), groups: whole, silhouette: z.number() }));

const modelFile = z.object({
  format: z.literal(MODEL_FORMAT),
  /** A fingerprint of the rest of the file. */
  id: z.string().min(1),
  population,
  people: whole,
  /** True when cells are small enough to show one person's answers. */
  holdsPersonalData: z.boolean(),
  items: z.array(item),
  counts,
  network: z.object({
    features: z.array(plainFeature),
    clusters: z.array(group).min(1),
    communities: z.array(group).min(1),
    /** For each cluster, the share of its people nearest to each of a variable's levels. */
    answers: z.array(
      z.object({ variable: whole, levels: numbers.min(1), shares: z.array(z.array(share.positive())) }),
    ),
    cells: z.array(
      z.object({
        people: whole,
        counts,
        cluster: whole,
        community: whole,
        x: share,
        y: share,
        center: numbers,
      }),
    ),
    silhouettes: z.object({ clusters: curve, communities: curve }),
  }),
  hybrid: z.object({
    features: z.array(feature),
    /** The features of age, sex and totals, which nearly everyone has. */
    leads: z.array(whole),
    /** Absent answers are inferred among the borderline for any drug, and among the treated for a class. */
    moments: z.object({ borderline: moments, treated: moments }),
    /** One linear score for each outcome: together, the learned space. */
    scores: z
      .array(z.object({ intercept: z.number(), weights: numbers, calibration: numbers }))
      .length(OUTCOMES.length),
    cells: z
      .array(z.object({ counts, center: perOutcome, expected: perOutcome, variance: perOutcome }))
      .min(1),
  }),
  /** Only the explorer reads it, so a model ranks without one. */
  atlas: atlasSchema.optional(),
});

export type Model = z.infer<typeof modelFile>;
export type Feature = z.infer<typeof feature>;
export type PlainFeature = z.infer<typeof plainFeature>;
export type Group = z.infer<typeof group>;

export function parseModel(json: unknown): Model {
  const header = z.object({ format: z.number() }).safeParse(json);
  if (!header.success) throw new InputError("This is not a model file. Make one with `symptom-atlas train`.");
  if (header.data.format !== MODEL_FORMAT) {
    throw new InputError(
      `The model has format ${header.data.format}, and this release reads format ${MODEL_FORMAT}. ` +
        "Upgrade Symptom Atlas, or train the model again.",
    );
  }
  const parsed = modelFile.safeParse(json);
  if (!parsed.success) throw damaged(parsed.error.issues[0]!.path.join("."));
  const part = inconsistentPart(parsed.data);
  if (part) throw damaged(part);
  return parsed.data;
}

function damaged(part: string): InputError {
  return new InputError(`The model is damaged at "${part}". Restore the file, or train the model again.`);
}

/** Serving indexes one part of the file by another, so a mismatch would give wrong numbers in silence. */
function inconsistentPart({ items, network, hybrid, atlas }: Model): string | undefined {
  const variables = items.length + totalsOf(items).length;
  const { clusters, communities, cells, answers } = network;
  const inSpace = ({ center }: { center: number[] }) => center.length === network.features.length;
  const isGroup = (each: Group) => inSpace(each) && each.keyItems.every((key) => key.variable < items.length);
  const isFeature = (each: Feature, index: number) =>
    each.kind === "product" ? Math.max(each.left, each.right) < index : each.variable < variables;
  const width = hybrid.features.length;

  const checks = {
    "network.features": network.features.every((each) =>
      answers.some(({ variable }) => variable === each.variable),
    ),
    "network.clusters": clusters.every((each, id) => isGroup(each) && cells.some((c) => c.cluster === id)),
    "network.communities": communities.every(isGroup),
    "network.cells": cells.every(
      (cell) => inSpace(cell) && cell.cluster < clusters.length && cell.community < communities.length,
    ),
    "network.answers": answers.every(
      ({ variable, levels, shares }) =>
        variable < variables &&
        shares.length === clusters.length &&
        shares.every((s) => s.length === levels.length),
    ),
    "hybrid.features": hybrid.features.every(isFeature),
    "hybrid.leads": hybrid.leads.every((lead) => lead < width),
    "hybrid.moments": Object.values(hybrid.moments).every(
      ({ mean, covariance }) =>
        mean.length === width &&
        covariance.length === width &&
        covariance.every((row, i) => row.length === i + 1 && row[i]! > 0),
    ),
    "hybrid.scores": hybrid.scores.every(
      ({ weights, calibration }) =>
        weights.length === width && calibration.length === SHAPE_TERMS + hybrid.leads.length,
    ),
    atlas: !atlas || fitsNetwork(atlas, network),
  };
  return Object.entries(checks).find(([, sound]) => !sound)?.[0];
}
