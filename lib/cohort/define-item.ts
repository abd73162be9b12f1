import type { Item } from "../engine/network/cohort";
import { NO_YES, optionValue, shortDecimal } from "./answers";
import { builtInItem } from "./built-in-items";
import { MAX_WORDS, wordKey, type Column } from "./column";
import { columnKey } from "./column-key";
import type { ItemSchema } from "./schema";

/** Enough for a scale from 0 to 10. */
const MAX_INFERRED_LEVELS = 11;
const MAX_INFERRED_CATEGORIES = 30;

/** Takes each field from the schema, or else from the built-in item of that name, or else from the answers. */
export function defineItem(stated: ItemSchema, column: Column): Item {
  const builtIn = builtInItem(stated.id);
  const label = stated.label ?? builtIn?.label ?? stated.id;
  const addsTo = stated.addsTo ?? builtIn?.addsTo;
  const loinc = stated.loinc ?? builtIn?.loinc;
  return {
    id: builtIn?.id ?? stated.id,
    label,
    text: stated.text ?? builtIn?.text ?? label,
    category: stated.category ?? builtIn?.category ?? categoryOf(stated.id),
    role: stated.role ?? builtIn?.role ?? "symptom",
    ...answersOf(stated, builtIn, column),
    ...(addsTo && { addsTo }),
    ...(loinc && { loinc }),
  };
}

/** `hopkins12` and `hopkins.sleep` are both in "hopkins". */
function categoryOf(id: string): string {
  return /^\p{L}{2,}(?=[\d._])/u.exec(id)?.[0] ?? "Other";
}

function answersOf(
  stated: ItemSchema,
  builtIn: Item | undefined,
  column: Column,
): Pick<Item, "type" | "options"> {
  if (stated.type === "number") return { type: "number", options: [] };
  if (stated.options?.length) {
    const type = stated.type ?? (builtIn?.type === "nominal" ? "nominal" : "ordinal");
    return { type, options: stated.options.toSorted((a, b) => a.value - b.value) };
  }
  if (builtIn && (!stated.type || builtIn.options.length > 0)) {
    return { type: stated.type ?? builtIn.type, options: builtIn.options };
  }

  const levels = distinctNumbers(column, stated.type ? MAX_WORDS : MAX_INFERRED_LEVELS);
  if (column.words.length > 0 && column.words.every((word) => optionValue(NO_YES, word) !== undefined)) {
    return { type: stated.type ?? "ordinal", options: NO_YES.options };
  }
  // Words among numbers are refused when the answers are read: they are typos or codes for "missing".
  if (levels.length === 0 && column.words.length > 0 && stated.type !== "ordinal") {
    const labels = column.words.slice(0, MAX_WORDS).sort((a, b) => (wordKey(a) < wordKey(b) ? -1 : 1));
    return { type: "nominal", options: labels.map((label, value) => ({ value, label })) };
  }
  const isScale = levels.length <= MAX_INFERRED_LEVELS && levels.every(Number.isInteger);
  const type = stated.type ?? (isScale ? "ordinal" : "number");
  if (type === "number") return { type, options: [] };
  return { type, options: levels.map((value) => ({ value, label: String(value) })) };
}

/** In rising order. Stops at one more than `limit`. */
function distinctNumbers(column: Column, limit: number): number[] {
  const seen: number[] = [];
  const { numbers } = column;
  for (let person = 0; person < numbers.length && seen.length <= limit; person++) {
    const value = numbers[person] ?? NaN;
    if (!Number.isNaN(value) && !seen.includes(value)) seen.push(value);
  }
  return seen.map(shortDecimal).sort((a, b) => a - b);
}

/** Why a column that no schema names should not become an item. Its words would be written into the model. */
export function whyNotAnItem(column: Column): string | undefined {
  const { name, words, numbers } = column;
  if (builtInItem(name)) return undefined;
  if (/(^|[^a-z])race|ethnic/i.test(name)) return "race and ethnicity are never inputs";
  if (/^(mrn|seqn|(patient|participant|subject|person|record|study)id)$/.test(columnKey(name))) {
    return "it is an identifier";
  }
  const isText = words.length > Math.min(MAX_INFERRED_CATEGORIES, numbers.length / 2);
  return isText ? "it holds free text, dates or identifiers" : undefined;
}
