import { readFile } from "node:fs/promises";
import { z } from "zod";
import { InputError } from "../engine/input-error";
import { INSTRUMENTS } from "../engine/instruments/definitions";
import type { InstrumentId } from "../engine/instruments/instrument";
import { columnKey } from "./column-key";
import { unreadable } from "./read-rows";

const name = z.string().trim().min(1);
const codes = z.array(z.union([z.number(), z.string()]));

const distinct = (values: readonly unknown[]) => new Set(values).size === values.length;

const options = z
  .array(z.strictObject({ value: z.number(), label: name }))
  .refine((list) => distinct(list.map(({ value }) => value)), "Two options have the same value")
  .refine(
    (list) => distinct(list.map(({ label }) => label.toLowerCase())),
    "Two options have the same label",
  );

const item = z
  .strictObject({
    id: name,
    column: name.optional(),
    label: name.optional(),
    text: name.optional(),
    category: name.optional(),
    role: z.enum(["symptom", "context"]).optional(),
    type: z.enum(["ordinal", "nominal", "number"]).optional(),
    options: options.optional(),
    scale: name.optional(),
    min: z.number().optional(),
    max: z.number().optional(),
    missing: codes.optional(),
    questionnaire: name.optional(),
    wordsOnly: z.boolean().optional(),
    selfHarm: z.boolean().optional(),
    addsTo: z.enum(Object.keys(INSTRUMENTS) as InstrumentId[]).optional(),
    loinc: z
      .string()
      .regex(/^\d{1,7}-\d$/, "Give a LOINC code such as 44250-9")
      .optional(),
  })
  .refine(({ options, scale }) => !(options && scale), "Give options or a scale, not both")
  .refine(
    ({ type, options, scale }) => type !== "number" || !(options?.length ?? scale),
    "A number has no options",
  );

const population = z
  .strictObject({
    description: name.optional(),
    minAge: z.number().min(0).nullable().optional(),
    maxAge: z.number().min(0).nullable().optional(),
    outcome: z.enum(["taking", "started"]).optional(),
    public: z.boolean().optional(),
  })
  .refine(({ minAge, maxAge }) => (minAge ?? 0) <= (maxAge ?? Infinity), "minAge is above maxAge");

const fields = z.strictObject({
  version: z.literal(1, "This release reads version 1").default(1),
  population: population.optional(),
  missing: codes.optional(),
  ignore: z.array(name).optional(),
  diagnoses: z.array(name).optional(),
  diagnosisMeaning: name.optional(),
  diagnosisNames: z.record(z.string(), name.nullable()).optional(),
  screens: z
    .array(z.strictObject({ name, score: name, items: z.array(name).min(1), cutoff: z.number() }))
    .optional(),
  drugs: z.array(name).optional(),
  drugNames: z.record(z.string(), name.nullable()).optional(),
  clusterLabels: z.record(z.string(), name).optional(),
  scales: z.record(z.string(), options).optional(),
  items: z
    .array(item)
    .superRefine((items, context) => {
      for (const field of ["id", "column"] as const) {
        const keys = items.map((entry) => columnKey(entry[field] ?? entry.id));
        const at = keys.findIndex((key, index) => keys.indexOf(key) !== index);
        if (at >= 0)
          context.addIssue({ code: "custom", path: [at], message: `An earlier item has this ${field}` });
      }
    })
    .optional(),
});

/** An item's `scale` stands for options that many items share. */
const schema = fields.transform(({ scales = {}, ...rest }, context): Schema => {
  const items = rest.items?.map(({ scale, ...entry }, at) => {
    if (scale === undefined) return entry;
    if (!Object.hasOwn(scales, scale)) {
      context.addIssue({
        code: "custom",
        path: ["items", at, "scale"],
        message: `No scale is named "${scale}"`,
      });
    }
    return { ...entry, options: scales[scale] };
  });
  return { ...rest, ...(items && { items }) };
});

/** What a site states about its cohort. Whatever it leaves out is built in or inferred. */
export type Schema = Omit<z.infer<typeof fields>, "scales" | "items"> & { items?: ItemSchema[] | undefined };
export type ItemSchema = Omit<z.infer<typeof item>, "scale">;

export async function readSchema(path: string): Promise<Schema> {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    throw error instanceof SyntaxError
      ? new InputError(`${path} is not JSON: ${error.message}`)
      : unreadable(path, error);
  }
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  throw new InputError(`${path} is not a valid schema.\n${z.prettifyError(result.error)}`);
}
