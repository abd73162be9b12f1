import { z } from "zod";

/** How a site writes an item, where that differs from the model, so that its tables and forms read as they are. */
export const itemSource = z.object({
  column: z.string().optional(),
  /** Codes for no answer. */
  missing: z.array(z.union([z.number(), z.string()])).optional(),
  /** The site's own codes or labels for a built-in item. */
  options: z.array(z.object({ value: z.number(), label: z.string() })).optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  /** The canonical URL of the Questionnaire that asks it. */
  questionnaire: z.string().optional(),
});

export type ItemSource = z.infer<typeof itemSource>;
