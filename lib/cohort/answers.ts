import type { Item } from "../engine/network/cohort";
import { wordKey, type Column } from "./column";
import type { Sheet } from "./sheet";

/** What a column may hold. */
type Allowed = Pick<Item, "options"> & {
  readonly id?: string;
  readonly min?: number | undefined;
  readonly max?: number | undefined;
};

export const NO_YES: Allowed = {
  options: [
    { value: 0, label: "No" },
    { value: 1, label: "Yes" },
  ],
};

/** Other spellings of an option's label. */
const SYNONYMS = new Map([
  ["m", "male"],
  ["f", "female"],
  ["y", "yes"],
  ["true", "yes"],
  ["n", "no"],
  ["false", "no"],
]);

/** FHIR's other genders. The model knows two sexes, so these are read as unanswered. */
const OTHER_SEXES = new Set(["other", "o", "x", "unknown", "u", "nonbinary", "non-binary"]);

export const MAX_AGE = 120;

/** Bounds that catch a refusal code or a wrong unit in the built-in numbers. */
const RANGES = new Map<string | undefined, readonly [number, number]>([
  ["age", [0, MAX_AGE]],
  ["sleep.hours", [0, 24]],
  ["alcohol.drinks", [0, 70]],
  ["health.bmi", [8, 250]],
  ["household.size", [1, 50]],
]);

const meaningOf = (word: string) => SYNONYMS.get(wordKey(word)) ?? wordKey(word);

export function optionValue({ id, options }: Allowed, word: string): number | undefined {
  const option =
    options.find(({ label }) => wordKey(label) === wordKey(word)) ??
    options.find(({ label }) => meaningOf(label) === meaningOf(word));
  return option?.value ?? (id === "sex" && OTHER_SEXES.has(wordKey(word)) ? NaN : undefined);
}

/** A column's values, with labels turned into their numbers. The column's own storage is reused. */
export function readAnswers(sheet: Sheet, column: Column, allowed: Allowed): Float32Array {
  const { options, id } = allowed;
  const [least, most] = RANGES.get(id) ?? [-Infinity, Infinity];
  const { min = least, max = most } = allowed;
  const values = options.map(({ value }) => Math.fround(value));
  const wordValues = column.words.map((word) => optionValue(allowed, word));

  function refuse(person: number, found: string): never {
    const range = Number.isFinite(min) || Number.isFinite(max) ? ` from ${min} to ${max}` : "";
    const choices = options.map(({ value, label }) =>
      label === String(value) ? label : `${value} (${label})`,
    );
    const wanted = options.length > 0 ? `one of ${choices.join(", ")}` : `a number${range}`;
    const fix = `Correct it or, if it means no answer, blank it or list it under "missing" in a schema.`;
    throw sheet.cellError(person, column.name, `"${found}" is not ${wanted}. ${fix}`);
  }

  const answers = column.numbers;
  for (let person = 0; person < answers.length; person++) {
    const value = answers[person] ?? NaN;
    if (Number.isNaN(value)) {
      const word = column.wordAt(person);
      if (word >= 0) answers[person] = wordValues[word] ?? refuse(person, column.words[word] ?? "");
    } else if (values.length > 0 ? !values.includes(value) : value < min || value > max) {
      refuse(person, String(shortDecimal(value)));
    }
  }
  return answers;
}

/** A stored value as it was written: 0.1, not 0.10000000149. */
export function shortDecimal(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(7));
}
