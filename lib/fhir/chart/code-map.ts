import { z } from "zod";
import { TARGETS } from "./questionnaires/targets";

const text = z.string().trim().min(1);

const meaning = {
  /** What the EHR calls it, for whoever fills the map in. */
  name: z.string().optional(),
  /** An item id, such as `phq.selfHarm`, or a total, such as `phq9.total`. Left blank, the entry is ignored. */
  to: z
    .string()
    .trim()
    .refine((name) => name === "" || TARGETS.has(name), {
      error: `Leave it blank, or use one of: ${[...TARGETS.keys()].join(", ")}`,
    }),
  /** The score of each local answer, by its code or its text. */
  answers: z.record(text, z.int().nonnegative()).optional(),
};

/** What a site's local codes and linkIds mean. It is consulted before anything else. */
export const codeMapSchema = z.strictObject({
  codes: z.array(z.strictObject({ system: text, code: text, ...meaning })).optional(),
  /** Without `questionnaire`, the linkId has this meaning in every form. */
  linkIds: z.array(z.strictObject({ questionnaire: text.optional(), linkId: text, ...meaning })).optional(),
});

export type CodeMap = z.infer<typeof codeMapSchema>;
