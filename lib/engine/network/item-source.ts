import { z } from "zod";
import { ITEMS } from "../instruments/definitions";
import type { Item } from "./cohort";
import { isDemographic } from "./variables";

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
  /** The cohort held words, so the options' numbers are the model's alone. */
  wordsOnly: z.boolean().optional(),
  /** Overrules the guess from the item's wording. */
  selfHarm: z.boolean().optional(),
});

export type ItemSource = z.infer<typeof itemSource>;

const SELF_HARM =
  /suicid|self.?(harm|injur)|(kill|hurt|harm)\w* (your|my|one)self|(end|tak)\w* (your|my) (own )?life|better off dead/i;

export function asksOfSelfHarm({ id, label, text, source }: Item): boolean {
  return source?.selfHarm ?? SELF_HARM.test(`${id} ${label} ${text}`);
}

/** The items that no built-in instrument and no patient record supplies. */
export function ownItems(items: readonly Item[]): Item[] {
  return items.filter((item) => !ITEMS.has(item.id) && !isDemographic(item));
}

/** Every form has a "q1", so such a name does not say whose question it is. */
export function isGenericId(id: string): boolean {
  return /^[/\s]*(q|i|item|question)?[\d\s._/-]+[a-z]?$/i.test(id);
}
