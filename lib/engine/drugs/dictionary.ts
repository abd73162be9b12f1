import type { Ingredient } from "./classes";
import { COMBINATIONS } from "./data/combinations";
import { INTERACTING } from "./data/interacting";
import { OTHERS } from "./data/others";
import { PSYCHOTROPICS } from "./data/psychotropics";
import rxnorm from "./data/rxnorm.json";
import { NameIndex, type Identification } from "./names";

const INGREDIENTS = new Map<string, Ingredient>();
const NAMES = new NameIndex();
const CODES = new Map<string, readonly string[]>();

/** Each entry of a table as its heading, then its other names. */
function entries(table: string): string[][] {
  return table
    .trim()
    .split(/\s*[;\n]\s*/)
    .map((entry) => entry.split(/[:,] /));
}

for (const group of [...PSYCHOTROPICS, ...INTERACTING, ...OTHERS]) {
  const { modelClass = null, psychotropic = false, tags = [] } = group;
  for (const [name = "", ...aliases] of entries(group.drugs)) {
    INGREDIENTS.set(name, { name, modelClass, psychotropic, tags });
    for (const alias of [name, ...aliases]) NAMES.add(alias, [name]);
  }
}
for (const [mixture = "", ...brands] of entries(COMBINATIONS)) {
  for (const brand of brands) NAMES.add(brand, mixture.split(" + "));
}
for (const [mixture, codes] of Object.entries(rxnorm.codes)) {
  const ingredients = mixture.split(" + ");
  for (const code of codes.split(" ")) CODES.set(code, ingredients);
}

export function ingredient(name: string): Ingredient | undefined {
  return INGREDIENTS.get(name);
}

/** What a product holds, from its RxNorm codes and its name. Where they disagree, both count. */
export function identifyDrug(drug: { codes?: readonly string[]; text?: string }): Identification {
  const byName = NAMES.read(drug.text ?? "");
  if (!drug.codes?.length) return byName;
  const ingredients = drug.codes.flatMap((code) => CODES.get(code) ?? []);
  return reconcile([{ ingredients, identified: ingredients.length > 0 }, byName]);
}

/** Joins readings of one product. A reading's unknown part stays so until a fuller reading names it. */
export function reconcile(readings: readonly Identification[]): Identification {
  const fullest = readings.reduce(
    (most, { identified, ingredients }) => (identified ? Math.max(most, new Set(ingredients).size) : most),
    0,
  );
  return {
    ingredients: [...new Set(readings.flatMap(({ ingredients }) => ingredients))],
    identified: fullest > 0 && readings.every((one) => one.identified || one.ingredients.length < fullest),
  };
}
