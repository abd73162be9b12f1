import { z } from "zod";

export type Query = Readonly<Record<string, string | string[] | undefined>>;

/** A link that was mistyped, or made for another model, opens the default. */
const schema = z.object({
  view: z.enum(["map", "symptoms", "prescribing", "diagnoses"]).catch("map"),
  by: z.enum(["clusters", "communities"]).catch("clusters"),
  /** Colors the map by a diagnosis of this kind. */
  color: z.enum(["recorded", "screened"]).optional().catch(undefined),
  /** The group or the diagnosis that the map picks out. */
  pick: z.coerce.number().int().nonnegative().optional().catch(undefined),
});

export type Choices = z.infer<typeof schema>;

export function readChoices(query: Query): Choices {
  return schema.parse(query);
}

/** Relative, so that it serves inside a session and outside one. */
export function linkTo({ view, by, color, pick }: Choices): string {
  const query = new URLSearchParams({ view, by });
  if (color) query.set("color", color);
  if (pick !== undefined) query.set("pick", String(pick));
  return `?${query.toString()}`;
}
