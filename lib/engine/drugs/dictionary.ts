import type { Ingredient } from "./classes";
import { COMBINATIONS } from "./data/combinations";
import { INTERACTING } from "./data/interacting";
import { OTHERS } from "./data/others";
import { PSYCHOTROPICS } from "./data/psychotropics";
import rxnorm from "./data/rxnorm.json";
import { KINDS, NO_MEDICATION } from "./data/words";
import { NameIndex, type Identification } from "./names";

/** What each RxNorm code and drug name holds. A name that is no `ingredient` is one the dictionary lacks. */
export interface DrugCodes {
  readonly codes: ReadonlyMap<string, readonly string[]>;
  readonly names: NameIndex;
}

/** Products with the same ingredients, in RxNorm's own words. */
export interface RxNormMixture {
  readonly ingredients: readonly string[];
  readonly codes: readonly string[];
  readonly brands: readonly string[];
}

const INGREDIENTS = new Map<string, Ingredient>();
const NAMES: [name: string, ingredients: string[]][] = [];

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
    for (const alias of [name, ...aliases]) NAMES.push([alias, [name]]);
  }
}
for (const [mixture = "", ...brands] of entries(COMBINATIONS)) {
  for (const brand of brands) NAMES.push([brand, mixture.split(" + ")]);
}

function builtIn() {
  const names = new NameIndex();
  for (const [name, ingredients] of NAMES) {
    if (!names.add(name, ingredients)) throw new Error(`The drug dictionary lists "${name}" twice.`);
  }
  const codes = new Map<string, readonly string[]>();
  for (const [mixture, line] of Object.entries(rxnorm.codes)) {
    const ingredients = mixture.split(" + ");
    for (const code of line.split(" ")) codes.set(code, ingredients);
  }
  return { codes, names };
}

const BUILT_IN: DrugCodes = builtIn();

export function ingredient(name: string): Ingredient | undefined {
  return INGREDIENTS.get(name);
}

/** The built-in codes and names, which keep their meaning, with those of an RxNorm release. */
export function extendDrugCodes(mixtures: readonly RxNormMixture[]): DrugCodes {
  const table = builtIn();
  for (const mixture of mixtures) {
    const ingredients = [...new Set(mixture.ingredients.flatMap(inOurWords))];
    for (const code of mixture.codes) if (!table.codes.has(code)) table.codes.set(code, ingredients);
    for (const brand of mixture.brands) {
      // Among thousands of brands, many are everyday words. One that holds a known name is not.
      table.names.add(brand, ingredients, BUILT_IN.names.read(brand).ingredients.length === 0);
    }
  }
  return table;
}

/** "Lithium carbonate" is lithium. A name that is not understood in full stays too, and so is unlisted. */
export function inOurWords(rxNormName: string): string[] {
  const { ingredients, identified } = BUILT_IN.names.read(rxNormName);
  return identified ? ingredients : [...ingredients, rxNormName.toLowerCase()];
}

/** What a product holds, from its RxNorm codes and its name. Where they disagree, both count. */
export function identifyDrug(
  drug: { codes?: readonly string[]; text?: string },
  { codes, names }: DrugCodes = BUILT_IN,
): Identification {
  const text = drug.text ?? "";
  const byName = NO_MEDICATION.test(text)
    ? { ingredients: [], identified: true }
    : withUnlistedApart(names.read(text));
  if (!drug.codes?.length) return byName;
  const ingredients = drug.codes.flatMap((code) => codes.get(code) ?? []);
  return reconcile([withUnlistedApart({ ingredients, identified: ingredients.length > 0 }), byName]);
}

function withUnlistedApart(reading: Identification): Identification {
  const unlisted = reading.ingredients.filter((name) => !INGREDIENTS.has(name));
  if (unlisted.length === 0) return reading;
  return {
    ingredients: reading.ingredients.filter((name) => INGREDIENTS.has(name)),
    identified: false,
    unlisted,
  };
}

/** Joins readings of one product. A reading's unknown part stays so until a fuller reading names it. */
export function reconcile(readings: readonly Identification[]): Identification {
  const ingredients = [...new Set(readings.flatMap((one) => one.ingredients))];
  const unlisted = [...new Set(readings.flatMap((one) => one.unlisted ?? []))];
  if (unlisted.length > 0) {
    // RxNorm lists each antigen of a vaccine, and each mineral of a multivitamin.
    const isKind = readings.some((one) => one.identified && one.ingredients.every((name) => KINDS.has(name)));
    return isKind ? { ingredients, identified: true } : { ingredients, identified: false, unlisted };
  }
  const fullest = readings.reduce(
    (most, one) => (one.identified ? Math.max(most, new Set(one.ingredients).size) : most),
    0,
  );
  const isExplained = (one: Identification) =>
    one.identified || one.ingredients.length === 0 || one.ingredients.length < fullest;
  return { ingredients, identified: readings.some((one) => one.identified) && readings.every(isExplained) };
}
