import { InputError } from "../engine/input-error";
import type { Item } from "../engine/network/cohort";
import { NO_YES, optionValue, shortDecimal } from "./answers";
import { MAX_WORDS, wordKey, type Column } from "./column";
import type { Sheet } from "./sheet";
import { orderedOptions } from "./worded-scales";

export type Answers = Pick<Item, "type" | "options">;

/** Enough for a scale from 0 to 10. */
const MAX_SCALE_LEVELS = 11;

/** Common codes for "refused" and "don't know". */
const MISSING_CODES = [-999, -99, -9, 9, 77, 88, 99, 777, 888, 999, 9999];

const numbered = (values: readonly number[]) => values.map((value) => ({ value, label: String(value) }));

/** An item's type, unless a schema states it, and its options, from the answers that people gave. */
export function inferAnswers(sheet: Sheet, column: Column, type: Item["type"] | undefined): Answers {
  const { name, words } = column;
  const levels = distinctNumbers(column, type ? MAX_WORDS : MAX_SCALE_LEVELS);
  if (words.length > 0 && words.every((word) => optionValue(NO_YES, word) !== undefined)) {
    return { type: type ?? "ordinal", options: NO_YES.options };
  }
  if (type && Math.max(levels.length, words.length) > MAX_WORDS) {
    throw new InputError(`${sheet.path}: "${name}" has over ${MAX_WORDS} different answers. Group them.`);
  }
  // Words among numbers are refused when the answers are read: they are typos or codes for "missing".
  if (levels.length === 0 && words.length > 0) {
    const ordered = type === "nominal" ? undefined : orderedOptions(words);
    if (ordered) return { type: "ordinal", options: ordered };
    if (type === "ordinal")
      throw new InputError(`"${name}" holds words, so the schema must list its options.`);
    const labels = words.toSorted((a, b) => (wordKey(a) < wordKey(b) ? -1 : 1));
    return { type: "nominal", options: labels.map((label, value) => ({ value, label })) };
  }
  if (type) return { type, options: numbered(levels) };
  if (levels.length > MAX_SCALE_LEVELS || !levels.every(Number.isInteger))
    return { type: "number", options: [] };

  refuseMissingCodes(sheet, column, levels);
  const [first = 0] = levels;
  const span = (levels.at(-1) ?? 0) - first + 1;
  if (span > MAX_SCALE_LEVELS) return { type: "number", options: [] };
  // A step that nobody chose is still on the scale.
  return { type: "ordinal", options: numbered(Array.from({ length: span }, (_, step) => first + step)) };
}

/** A 9 or 99 far above a short scale would otherwise be learned as its most severe answer. */
function refuseMissingCodes(sheet: Sheet, column: Column, levels: readonly number[]): void {
  const isApart = (code: number) => levels.every((level) => level === code || Math.abs(level - code) > 1);
  const code = levels.find((level) => MISSING_CODES.includes(level) && isApart(level));
  const isShortScale = levels.filter((level) => level >= 0 && level <= 5).length >= 2;
  if (code === undefined || !isShortScale || (code === 9 && levels.includes(6))) return;
  throw sheet.cellError(
    column.numbers.indexOf(code),
    column.name,
    `${code} stands apart from the other answers, like a code for no answer. ` +
      `In a schema, list it under "missing" or give the item's type.`,
  );
}

/** In rising order. Stops at one more than `limit`. */
function distinctNumbers({ numbers }: Column, limit: number): number[] {
  const seen: number[] = [];
  for (let person = 0; person < numbers.length && seen.length <= limit; person++) {
    const value = numbers[person] ?? NaN;
    if (!Number.isNaN(value) && !seen.includes(value)) seen.push(value);
  }
  return seen.map(shortDecimal).sort((a, b) => a - b);
}
