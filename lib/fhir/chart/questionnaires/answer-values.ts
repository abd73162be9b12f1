import type { Item } from "../../../engine/instruments/instrument";
import { coding, isObject, list, number, object, string, type Element } from "../elements";
import { valuesOf } from "../observation";
import { words } from "./wording";

/** Where an answer's meaning may be spelled out, besides the answer itself. */
export interface AnswerKey {
  /** The `answerOption`s of the Questionnaire's item. */
  readonly options: readonly unknown[];
  readonly site: Readonly<Record<string, number>> | undefined;
}

/** Other spellings of an option's label, and its codes in the MDS form and in SNOMED CT. */
const SYNONYMS: Readonly<Record<string, readonly string[]>> = {
  "Not at all": ["Never or 1 day", "LA10997-7"],
  "Several days": ["2-6 days", "LA10998-5"],
  "More than half the days": [
    "More than half of the days",
    "Over half the days",
    "More days than not",
    "Half or more of the days",
    "7-11 days",
    "LA10999-3",
  ],
  "Nearly every day": ["Nearly everyday", "Almost every day", "12-14 days", "LA11000-9"],
  "2-4 times a month": ["Two to four times a month"],
  "2-3 times a week": ["Two to three times a week"],
  "4 or more times a week": ["Four or more times a week"],
  "1 or 2": ["0 drinks", "None"],
  No: ["N", "False", "Negative", "373067005"],
  Yes: ["Y", "True", "Positive", "373066001"],
  Negative: ["No", "False"],
  Positive: ["Yes", "True"],
  "No risk": ["None", "No risk indicated", "No risk identified"],
  Low: ["Low risk"],
  Moderate: ["Moderate risk", "Medium"],
  High: ["High risk", "Imminent"],
};

const DECLINED =
  /^(la 10996 9|no response|not (asked|answered|applicable|assessed|done)|n a|unk|asku|nask|(asked )?unknown|skipped|prefer not .*|unable .*|(patient |asked )?(declined|refused).*)$/;

const WEIGHT_URL = /[/-](itemWeight|ordinalValue)$/;

function spelling(label: string): string {
  return words(label).replace(/ (?:to|or|a|per|drinks?)\b/g, "");
}

const spellings = new WeakMap<Item, ReadonlyMap<string, number>>();

function optionsOf(item: Item | null): ReadonlyMap<string, number> {
  if (item === null) return new Map();
  const options =
    spellings.get(item) ??
    new Map(
      item.options.flatMap(({ value, label, loinc }) =>
        [label, ...loinc, ...(SYNONYMS[label] ?? [])].map((text) => [spelling(text), value]),
      ),
    );
  spellings.set(item, options);
  return options;
}

/**
 * Every value that an answer gives for an item or, with `null`, for a total: its code, its text and its
 * weight may disagree. None means unanswered or declined, and NaN that it could not be understood.
 */
export function answerValues(answer: Element, item: Item | null, key: AnswerKey): number[] {
  const parts = valuesOf(answer).flatMap(partsOf);
  const codes = parts.flatMap(({ code }) => code ?? []);
  const texts = parts.flatMap(({ text }) => text ?? []);
  const tokens = [...codes, ...texts];
  const { site } = key;
  const mapped = site && tokens.flatMap((token) => (Object.hasOwn(site, token) ? (site[token] ?? []) : []));
  if (mapped?.length) return mapped;

  const chosen = key.options
    .map(object)
    .filter((option) =>
      partsOf(valuesOf(option)[0]).some(({ code, text }) => tokens.includes(code ?? text ?? "")),
    );
  const defined = chosen.flatMap((option) => valuesOf(option).flatMap(partsOf));
  const labels = [...texts, ...defined.flatMap(({ code, text }) => (code && text) ?? [])];
  const declined = [...codes, ...labels].some((token) => DECLINED.test(words(token)));

  const options = optionsOf(item);
  const weights = [answer, ...chosen, ...[...parts, ...defined].map(({ element }) => element)].flatMap(
    weightOf,
  );
  const stated = [
    ...codes.flatMap((code) => options.get(spelling(code)) ?? []),
    // An option's own weight says what the bare number that names it is worth.
    ...labels.flatMap((label) =>
      weights.length > 0 && number(label) !== null ? [] : fromText(label, options),
    ),
  ];
  if (declined) return stated.filter((value) => value > 0 && value < options.size);
  stated.push(...weights);
  // A local code that is one above its label is a list counted from 1, and no disagreement.
  const numericCodes = codes.flatMap((code) => (options.has(code) ? [] : (number(code) ?? [])));
  const values = [
    ...stated,
    ...numericCodes.filter(
      (code) => stated.length === 0 || (weights.length === 0 && code <= 3 && !stated.includes(code - 1)),
    ),
  ];
  return values.length === 0 && parts.length > 0 ? [NaN] : values;
}

interface Part {
  readonly code: string | null;
  readonly text: string | null;
  readonly element: Element;
}

/** A value of any type as codes and texts. It goes by shape, since the type's name is often wrong. */
function partsOf(value: unknown): Part[] {
  if (Array.isArray(value)) return value.filter((entry) => !Array.isArray(entry)).flatMap(partsOf);
  if (!isObject(value)) {
    const text = typeof value === "number" || typeof value === "boolean" ? String(value) : string(value);
    return text === null ? [] : [{ code: null, text, element: {} }];
  }
  if ("value" in value) {
    const amount = typeof value.value === "number" ? String(value.value) : string(value.value);
    return amount === null
      ? []
      : [{ code: null, text: (string(value.comparator) ?? "") + amount, element: value }];
  }
  const parts = (value.coding === undefined ? [value] : list(value.coding)).map((entry) => {
    const { code, display } = coding(entry);
    return { code, text: display ?? string(entry), element: object(entry) };
  });
  return [...parts, { code: null, text: string(value.text), element: value }].filter(
    ({ code, text, element }) => code !== null || text !== null || weightOf(element).length > 0,
  );
}

function weightOf(element: Element): number[] {
  return list(element.extension)
    .map(object)
    .flatMap((extension) =>
      WEIGHT_URL.test(string(extension.url) ?? "") ? (number(valuesOf(extension)[0]) ?? []) : [],
    );
}

/** "2", "Several days", "1 - Several days", "Several days (1)", and for a total "12/27" or "12 (moderate)". */
function fromText(text: string, options: ReadonlyMap<string, number>): number[] {
  const bare = number(text);
  if (bare !== null) return [bare];
  if (options.size === 0) {
    const total = number(/^(\d+)\s*(?:\/\s*\d+$|points?$|\(\D|[-:] [a-z])/i.exec(text)?.[1]);
    return total === null ? [] : [total];
  }
  const whole = options.get(spelling(text));
  if (whole !== undefined) return [whole];

  const {
    before,
    after,
    label = "",
  } = /^(?:\(?(?<before>\d)\)?(?: ?[-–=:.] | ?= ?|[ -](?=[a-z])))?(?<label>[^(]*)(?:\(\+?(?<after>\d)\)|\(.*)?$/i.exec(
    text,
  )?.groups ?? {};
  const labelled = options.get(spelling(label)) ?? options.get(spelling(text.split("(", 1)[0] ?? ""));
  if (labelled === undefined) return [];
  const printed = number(before ?? after);
  return printed === null || printed === labelled + 1 ? [labelled] : [labelled, printed];
}
