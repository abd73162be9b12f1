import { z } from "zod";
import { TARGETS } from "./questionnaires/targets";

const text = z.string().trim().min(1);

const meaning = {
  /** An item id, such as `phq.selfHarm`, or an instrument's total, such as `phq9.total`. */
  to: text.refine((name) => TARGETS.has(name), {
    error: `Use one of: ${[...TARGETS.keys()].join(", ")}`,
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
