import { identifyDrug } from "../engine/drugs/dictionary";
import { builtInItem } from "./built-in-items";
import type { Column } from "./column";
import { labelDrugs } from "./drug-labels";
import { isIdentifier } from "./reserved-columns";

const MAX_INFERRED_CATEGORIES = 30;

const RACE = /\brace|ethnic/;
const TREATMENT =
  /\b(meds|medicat|medicines?\b|prescri|rx\b|anti ?(depress|psychot)|mood stabili|psychotropic)|^(is |on |any )?(treated|treatment)$|^(any|n|num|number of) drugs?$/;

/** Why a column that no schema names should not become an item. Its words would be written into the model. */
export function whyNotAnItem({ name, words, numbers }: Column): string | undefined {
  if (builtInItem(name)) return undefined;
  const title = inWords(name);
  if (RACE.test(title)) return "race and ethnicity are never inputs";
  if (isIdentifier(name) || isRowCounter(numbers)) return "it is an identifier";
  if (words.some(namesRankedDrug))
    return `it names drugs. If they are the prescriptions, list it under "drugs" in a schema`;
  if (TREATMENT.test(title) || namesRankedDrug(title))
    return "it is about treatment, which is what a model predicts";
  const isText = words.length > Math.min(MAX_INFERRED_CATEGORIES, numbers.length / 2);
  return isText ? "it holds free text, dates or identifiers" : undefined;
}

/** `PatientRace` and `patient_race` are both "patient race". */
function inWords(name: string): string {
  return name
    .replace(/(?<=\p{Ll})(?=\p{Lu})|\P{L}+/gu, " ")
    .trim()
    .toLowerCase();
}

function namesRankedDrug(text: string): boolean {
  return labelDrugs(identifyDrug({ text }).ingredients, true).drugs.length > 0;
}

/** In a table sorted by treatment, a running number gives the label away. */
function isRowCounter(numbers: Float32Array): boolean {
  return numbers.length > 1 && numbers.every((value, row) => value - row === numbers[0]);
}
