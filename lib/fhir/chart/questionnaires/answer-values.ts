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
  "Not at all": ["Never or 1 day", "LA10997-7", "Ningún día", "Para nada"],
  "Several days": ["2-6 days", "LA10998-5", "Varios días"],
  "More than half the days": [
    "More than half of the days",
    "Over half the days",
    "More days than not",
    "Half or more of the days",
    "More than half days",
    "Más de la mitad de los días",
    "7-11 days",
    "LA10999-3",
  ],
  "Nearly every day": [
    "Nearly everyday",
    "Almost every day",
    "12-14 days",
    "LA11000-9",
    "Casi todos los días",
  ],
  "2-4 times a month": ["Two to four times a month"],
  "2-3 times a week": ["Two to three times a week"],
  "4 or more times a week": ["Four or more times a week"],
  "1 or 2": ["0 drinks", "None"],
  No: ["N", "False", "Negative", "Denies", "Denied", "373067005"],
  Yes: ["Y", "True", "Positive", "Present", "Sí", "Rarely", "Sometimes", "Often", "373066001"],
  Negative: ["No", "False"],
  Positive: ["Yes", "True"],
  "No risk": ["None", "No risk indicated", "No risk identified"],
  Low: ["Low risk"],
  Moderate: ["Moderate risk", "Medium"],
  High: ["High risk", "Imminent"],
};

const DECLINED =
  /^(la 10996 9|no response|not (asked|answered|applicable|assessed|done)|n a|unk|asku|nask|(asked )?unknown|skipped|prefer not .*|unable .*|(patient |asked )?(declined|refused).*)$/;

const WEIGHT_URL = /[/-](itemWeight|ordinalValue|CO-value)$/;

function spelling(label: string): string {
  return words(label).replace(/ (?:to|or|a|per|drinks?)\b/g, "");
}

type Scale = ReadonlyMap<string, number>;

const NO_SCALE: Scale = new Map();
const scales = new WeakMap<Item, Scale>();

/** The value of each label and code of an item's options, as written and by its `spelling`. */
function scaleOf(item: Item): Scale {
  const known = scales.get(item);
  if (known !== undefined) return known;
  const scale = new Map<string, number>();
  for (const { value, label, loinc } of item.options) {
    for (const text of [label, ...loinc, ...(SYNONYMS[label] ?? [])])
      scale.set(text, value).set(spelling(text), value);
  }
  scales.set(item, scale);
  return scale;
}

/**
 * Every value that an answer gives for an item or, with `null`, for a total: its code, its text and its
 * weight may disagree. None means unanswered or declined, and NaN that it could not be understood.
 */
export function answerValues(answer: Element, item: Item | null, { options, site }: AnswerKey): number[] {
  const parts = valuesOf(answer).flatMap(partsOf);
  // A primitive keeps its extensions beside it.
  for (const element of [answer._valueString, answer._valueInteger].filter(isObject))
    parts.push({ code: null, text: null, element });
  if (isMarkedAbsent(answer) && parts.every(({ code, text }) => code === null && number(text) === 0))
    return [];
  const scale = item === null ? NO_SCALE : scaleOf(item);
  if (site !== undefined) {
    const mapped = tokensOf(parts).flatMap((token) =>
      Object.hasOwn(site, token) ? (site[token] ?? []) : [],
    );
    if (mapped.length > 0) return mapped;
  }
  const isPlain =
    options.length === 0 && !answer.extension && parts.every(({ element }) => !element.extension);
  return (isPlain ? exactValues(parts, scale) : null) ?? interpret(answer, parts, options, scale);
}

/** Some systems fill a value that they must send with 0, and say beside it that there is none. */
function isMarkedAbsent({ dataAbsentReason, extension }: Element): boolean {
  const isReason = (one: unknown) => string(object(one).url)?.endsWith("/data-absent-reason");
  return Boolean(dataAbsentReason) || list(extension).some(isReason);
}

function tokensOf(parts: readonly Part[]): string[] {
  return parts.flatMap(({ code, text }) => [code, text]).filter((token) => token !== null);
}

/** Nearly every answer is a number, or a standard code and label, and needs no interpreting. */
function exactValues(parts: readonly Part[], scale: Scale): number[] | null {
  const values: number[] = [];
  for (const { code, text } of parts) {
    const byCode = code === null ? null : scale.get(code);
    const byText = text === null ? null : (number(text) ?? scale.get(text));
    if (byCode === undefined || byText === undefined) return null;
    if (byCode !== null) values.push(byCode);
    if (byText !== null && byText !== byCode) values.push(byText);
  }
  return values;
}

function interpret(
  answer: Element,
  parts: readonly Part[],
  options: readonly unknown[],
  scale: Scale,
): number[] {
  const tokens = tokensOf(parts);
  const chosen = options
    .map(object)
    .filter((option) =>
      partsOf(valuesOf(option)[0]).some(({ code, text }) => tokens.includes(code ?? text ?? "")),
    );
  const defined = chosen.flatMap((option) => valuesOf(option).flatMap(partsOf));
  const codes = parts.flatMap(({ code }) => code ?? []);
  const labels = [...parts, ...defined.filter(({ code }) => code)].flatMap(({ text }) => text ?? []);
  const weights = [answer, ...chosen, ...[...parts, ...defined].map(({ element }) => element)].flatMap(
    weightOf,
  );

  const named = [
    ...codes.flatMap(
      (code) => scale.get(code) ?? (number(code) === null ? scale.get(spelling(code)) : null) ?? [],
    ),
    // An option's own weight says what the bare number that names it is worth.
    ...labels.flatMap((label) =>
      weights.length > 0 && number(label) !== null ? [] : fromText(label, scale),
    ),
  ];
  // A form may give "declined" a number of its own, but a symptom that is also named stands.
  if ([...codes, ...labels].some((token) => DECLINED.test(words(token)))) {
    return named.filter((value) => value > 0 && [...scale.values()].includes(value));
  }
  if (weights.length > 0) return [...named, ...weights];

  const numericCodes = codes.flatMap((code) => number(code) ?? []);
  if (named.length === 0) return numericCodes.length === 0 && parts.length > 0 ? [NaN] : numericCodes;
  // A code one above its label belongs to a list counted from 1, and one off the scale is only a name.
  const disagreeing = numericCodes.filter(
    (code) => [...scale.values()].includes(code) && !named.includes(code - 1),
  );
  return [...named, ...disagreeing];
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

/** "2", "+2", "2 points", "Several days", "1 - Several days", "Several days [1]" and "Several days, no plan". */
function fromText(full: string, scale: Scale): number[] {
  const text = full.slice(0, MAX_ANSWER_LENGTH);
  const bare = number(text.replace(/^\+| ?(points?|pts?)$/i, ""));
  if (bare !== null) return [bare];
  if (scale === NO_SCALE) return totalIn(text);
  const whole = scale.get(spelling(text)) ?? scale.get(spelling(text.replace(/\(\D[^()]*\)$/, "")));
  if (whole !== undefined) return [whole];

  for (const pattern of PRINTED_SCORE) {
    const { digit, label = "" } = pattern.exec(text)?.groups ?? {};
    const labelled = scale.get(spelling(label)) ?? scale.get(spelling(label.split("(", 1)[0] ?? ""));
    if (labelled === undefined) continue;
    return Number(digit) === labelled + 1 ? [labelled] : [labelled, Number(digit)];
  }
  const beforeBracket = scale.get(spelling(text.split("(", 1)[0] ?? ""));
  if (beforeBracket !== undefined) return [beforeBracket];
  // A remark does not undo a symptom, but it may undo a denial: "Not at all, until last night".
  return text.split(/[,;:.]| [-–] /).flatMap((clause) => scale.get(spelling(clause)) || []);
}

const MAX_ANSWER_LENGTH = 200;

const PRINTED_SCORE = [
  /^[([]?(?<digit>\d)[-–=:.>)\] ]+(?<label>.+)$/,
  /^(?<label>.+?)[-–=:([+ ]+(?<digit>\d)[)\]]?$/,
];

/** "12/27", "12 out of 27", "12 (moderate)", "Score: 12", "Moderate (12)". A range or a bound is no total. */
function totalIn(text: string): number[] {
  const match =
    /^(\d+)\s*(?:(?:\/|(?:out )?of)\s*\d+$|\(\D|[-:] [a-z]|(?:minimal|mild|moderate|severe)\D*$)/i.exec(
      text,
    ) ??
    /^(?:(?:total|score|phq-?[29]|gad-?[27]) ?)+[:=] ?(\d+)$/i.exec(text) ??
    /^(?:minimal|mild|moderate|severe)[a-z ]*\((\d+)\)$/i.exec(text);
  return match === null ? [] : [Number(match[1])];
}
