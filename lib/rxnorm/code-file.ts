import { z } from "zod";
import type { RxNormMixture } from "../engine/drugs/dictionary";
import { InputError } from "../engine/input-error";

const FORMAT = "symptom-atlas-drug-codes";
const VERSION = 1;
const CREDIT =
  "From RxNorm, courtesy of the U.S. National Library of Medicine, which does not endorse this product.";

const header = z.object({ format: z.literal(FORMAT), version: z.int().positive() });
const name = z.string().min(1);
const body = z.object({
  mixtures: z.array(
    z.object({
      ingredients: z.array(name).min(1),
      codes: z.array(z.string().regex(/^\d+$/)),
      brands: z.array(name),
    }),
  ),
});

/** It keeps RxNorm's own ingredient names, so a later dictionary gets more from the same file. */
export function writeCodeFile(release: string, mixtures: readonly RxNormMixture[]): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, credit: CREDIT, release, mixtures })}\n`;
}

export function parseCodeFile(content: unknown): RxNormMixture[] {
  const version = header.safeParse(content).data?.version;
  if (version === undefined) throw new InputError("It is not a file that `symptom-atlas rxnorm` wrote.");
  if (version > VERSION)
    throw new InputError("A later release wrote it. Upgrade, or run `symptom-atlas rxnorm` again.");
  const mixtures = body.safeParse(content).data?.mixtures;
  if (mixtures === undefined) throw new InputError("It is damaged. Run `symptom-atlas rxnorm` again.");
  return mixtures;
}
