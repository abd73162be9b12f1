import { z } from "zod";
import { DRUG_CLASSES } from "../drugs/classes";
import { InputError } from "../input-error";

export const EVALUATION_FORMAT = 1;

export const METHODS = ["hybrid", "cluster", "network", "alwaysNone", "alwaysAD"] as const;
/** Any drug among everyone, then each class among the treated: the order of a model's `OUTCOMES`. */
export const TARGETS = ["Any", ...DRUG_CLASSES] as const;
export const MEASURES = [
  ...TARGETS.flatMap((name) => [`auroc${name}`, `brier${name}`, `calibration${name}`] as const),
  ...(["aurocClasses", "overprediction", "top1", "top2", "top1Treated", "top2Treated"] as const),
  ...DRUG_CLASSES.map((name) => `recall${name}` as const),
  "classesRecommended",
] as const;
export const DIMENSIONS = ["age", "sex", "race", "severity"] as const;

const whole = z.int().nonnegative();
const share = z.number().min(0).max(1);
const interval = z.object({ value: z.number(), low: z.number(), high: z.number() });
/** `null` is not estimable. The difference is this method's less the hybrid's. */
const estimate = interval.extend({ difference: interval.optional() }).nullable();
const bins = z.array(z.object({ predicted: share, observed: share })).nullable();

const members = z.object({
  /** `overall` is everyone, and those with a PHQ-9 of 10 or more. */
  by: z.enum(["overall", ...DIMENSIONS]),
  label: z.string(),
  people: whole,
});

const group = members.extend({
  cases: z.record(z.enum(TARGETS), whole),
  methods: z.record(z.enum(METHODS), z.record(z.enum(MEASURES), estimate)),
  /** The hybrid's. */
  calibration: z.record(z.enum(TARGETS), bins),
});

const answerSet = z.object({
  label: z.string(),
  items: z.array(z.string()),
  /** People with known prescriptions whom the model would not rank from these answers. */
  declined: whole,
  groups: z.array(group).min(1),
});

const evaluationFile = z.object({
  format: z.literal(EVALUATION_FORMAT),
  /** The id of the model whose card may show this. */
  model: z.string(),
  /** The model that was scored: that one, or a stand-in trained without this cohort. */
  scored: z.object({ id: z.string(), population: z.string(), people: whole, treated: whole }),
  cohort: z.object({
    source: z.string(),
    public: z.boolean(),
    external: z.boolean(),
    rows: whole,
    /** Rows left out for unknown prescriptions or a weight of 0. */
    leftOut: whole,
    /** How many of the rest were in training. `null` is not known. */
    seenInTraining: whole.nullable(),
    weight: z.string().nullable(),
  }),
  /** Present when the paper's methods were fitted to a training cohort, and not run on the model's cells. */
  training: z.object({ groups: z.array(members) }).nullable(),
  resamples: whole,
  answerSets: z.array(answerSet).min(1),
});

export type Evaluation = z.infer<typeof evaluationFile>;
export type AnswerSetResult = z.infer<typeof answerSet>;
export type GroupResult = z.infer<typeof group>;
export type Estimate = z.infer<typeof estimate>;
export type Method = (typeof METHODS)[number];
export type Measure = (typeof MEASURES)[number];

export function parseEvaluation(json: unknown): Evaluation {
  const parsed = evaluationFile.safeParse(json);
  if (parsed.success) return parsed.data;
  const part = parsed.error.issues[0]?.path.join(".") ?? "";
  throw new InputError(
    `It is not an evaluation of format ${EVALUATION_FORMAT}${part && ` (see "${part}")`}. ` +
      "Make one with `symptom-atlas evaluate --json`.",
  );
}
