import type { Allergy } from "../../engine/chart";
import { identifyAllergen } from "../../engine/drugs/allergens";
import { identifyDrug, reconcile, type DrugCodes } from "../../engine/drugs/dictionary";
import { rxNormCodes, wordings } from "./drug-concept";
import {
  codings,
  conceptText,
  list,
  object,
  recordedDate,
  statusCode,
  string,
  type Element,
} from "./elements";

/** SNOMED CT: no known allergy (and its retired code), no known drug allergy. */
const NONE_KNOWN_CODES = new Set<string | null>(["716186003", "160244002", "409137002"]);
const NONE_KNOWN =
  /^(nkd?a|nkma|no (known )?(active |history of )?(drug |medication |medicine )?allerg(y|ies))( \([a-z ]+\))?\.?$/i;

/** SNOMED CT: no known food allergy, no known environmental allergy, patient not asked. */
const SILENT_CODES = new Set<string | null>(["429625007", "428607008", "1631000175102"]);
const SILENT =
  /^(nkfa|no known (food|environmental|latex) allerg(y|ies)|(allergies )?not on file|(patient )?not asked|unable to (assess|obtain))( \([a-z ]+\))?\.?$/i;

/** Reads an AllergyIntolerance; `null` if it was withdrawn, or says nothing either way about drugs. */
export function readAllergy(resource: unknown, drugCodes?: DrugCodes): Allergy | null {
  const record = object(resource);
  const statuses = [record.verificationStatus, record.clinicalStatus, record.status].map(statusCode);
  if (statuses.includes("refuted") || statuses.includes("entered-in-error")) return null;

  const date = recordedDate(record.recordedDate) ?? recordedDate(record.assertedDate ?? record.onsetDateTime);
  const reactions = list(record.reaction).map(object);
  const main = record.code ?? record.substance;
  const culprits = reactions
    .flatMap(({ substance }) => list(substance))
    .map((one) => identify(one, drugCodes));
  const substances = [identify(main, drugCodes), ...culprits];
  const ingredients = [...new Set(substances.flatMap((one) => one.ingredients))];
  const families = [...new Set(substances.flatMap((one) => one.families))];

  if (ingredients.length + families.length + culprits.length === 0) {
    if (says(main, SILENT_CODES, SILENT)) return null;
    if (says(main, NONE_KNOWN_CODES, NONE_KNOWN)) {
      // Cerner keeps an outdated "no known allergies" as an inactive record.
      return statuses.includes("inactive") || statuses.includes("resolved")
        ? null
        : { kind: "none-known", date };
    }
  }
  const deciding = culprits.length > 0 && !isSpecific(main) ? culprits : substances;
  return {
    kind: "substance",
    text: deciding.find(({ name }) => name)?.name ?? (ingredients.join(" / ") || "Unnamed substance"),
    ingredients,
    families,
    identified: deciding.every(({ identified }) => identified) || isFoodOrEnvironment(record),
    reaction: [...new Set(reactions.flatMap(manifestations))].join(", ") || null,
    date,
  };
}

function identify(concept: unknown, drugCodes: DrugCodes | undefined) {
  const names = wordings(concept);
  const byName = names.map((name) => identifyAllergen(name, drugCodes));
  const byCode = identifyDrug({ codes: rxNormCodes(concept) }, drugCodes);
  const { ingredients, identified } = reconcile([byCode, ...byName]);
  return {
    name: names[0],
    ingredients,
    families: byName.flatMap(({ families }) => families),
    // The text comes first: it is what the clinician wrote, and may list more than the coding does.
    identified: ingredients.length > 0 ? identified : (byName[0]?.identified ?? false),
  };
}

/** False for a heading such as "Drug allergy", which leaves the substance to the reactions. */
function isSpecific(concept: unknown): boolean {
  const heading = /^(drug |medication )?(allergy|intolerance)( to (drug|substance))?( \([a-z]+\))?$/i;
  return concept !== undefined && !heading.test(conceptText(concept) ?? "");
}

function says(concept: unknown, codes: ReadonlySet<string | null>, words: RegExp): boolean {
  const text = conceptText(concept);
  if (text !== null && words.test(text)) return true;
  // A code does not overrule a text that may name a substance.
  const isNegative = text === null || /\b(no|not|none|denies)\b(?!.*\b(except|but|other)\b)/i.test(text);
  return isNegative && codings(concept).some(({ code }) => codes.has(code));
}

function isFoodOrEnvironment({ category }: Element): boolean {
  const categories = list(category).map(statusCode);
  return categories.length > 0 && categories.every((one) => one === "food" || one === "environment");
}

function manifestations({ manifestation, description }: Element): string[] {
  const named = list(manifestation).flatMap((concept) => conceptText(concept) ?? []);
  return named.length > 0 ? named : list(description).flatMap((text) => string(text) ?? []);
}
