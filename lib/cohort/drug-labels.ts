import { DRUG_CLASSES } from "../engine/drugs/classes";
import { ingredient } from "../engine/drugs/dictionary";

export interface DrugLabels {
  /** 1, 0 or NaN for each of `DRUG_CLASSES`. */
  readonly classes: readonly number[];
  /** The ingredients that have a class, sorted. */
  readonly drugs: readonly string[];
}

/** While any of a person's drugs is unknown, a class is either found or unknown, and never ruled out. */
export function labelDrugs(ingredients: readonly string[], allKnown: boolean): DrugLabels {
  const classOf = (name: string) => ingredient(name)?.modelClass;
  const drugs = [...new Set(ingredients)].filter(classOf).sort();
  const found = drugs.map(classOf);
  return { drugs, classes: DRUG_CLASSES.map((name) => (found.includes(name) ? 1 : allKnown ? 0 : NaN)) };
}
