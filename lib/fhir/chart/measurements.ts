import type { Measurement } from "../../engine/chart";
import { codings, conceptText, isObject, list, number, object, string, type Element } from "./elements";
import { byLoinc } from "./loinc";
import { observationDate, valuesOf } from "./observation";

type Kind = Measurement["kind"];
type Value = Pick<Measurement, "value" | "comparator">;

const LOINC_CODES: Readonly<Record<Kind, readonly string[]>> = {
  egfr: ["98979-8", "98980-6", "33914-3", "62238-1", "48642-3", "48643-1", "69405-9", "88293-6", "88294-4"],
  qtc: ["8636-3", "76634-5", "76635-2"],
  bmi: ["39156-5"],
  pregnant: ["82810-3"],
};

export const MEASUREMENT_BY_LOINC: ReadonlyMap<string, Kind> = new Map(
  (["egfr", "qtc", "bmi", "pregnant"] as const).flatMap((kind) =>
    LOINC_CODES[kind].map((code) => [code, kind]),
  ),
);

/** A value outside these is a slip of the hand or of the unit. */
const PLAUSIBLE = { egfr: [0, 300], qtc: [200, 900], bmi: [7, 250] } as const;

/** SNOMED CT and LOINC answers. `null` says that nobody knows. */
const PREGNANCY_ANSWERS = new Map([
  ["77386006", 1],
  ["LA15173-0", 1],
  ["60001007", 0],
  ["LA26683-5", 0],
  ["102874004", null],
  ["261665006", null],
  ["UNK", null],
]);

/** From an Observation and its components. */
export function readMeasurements(observation: Element): (Measurement | "unreadable")[] {
  return [observation, ...list(observation.component).map(object)].flatMap((element) => {
    const kind = byLoinc(MEASUREMENT_BY_LOINC, codings(element.code));
    if (kind === null) return [];
    const [raw] = valuesOf(element);
    if (raw === undefined) return [];
    const value = kind === "pregnant" ? readPregnancy(raw) : readQuantity(kind, raw);
    if (value === null) return [];
    return value === "unreadable" ? value : { kind, ...value, date: observationDate(observation) };
  });
}

function readPregnancy(raw: unknown): Value | "unreadable" | null {
  for (const { code } of codings(raw)) {
    const value = PREGNANCY_ANSWERS.get(code ?? "");
    if (value !== undefined) return value === null ? null : { value, comparator: null };
  }
  const text = typeof raw === "boolean" ? String(raw) : (string(raw) ?? conceptText(raw) ?? "");
  if (/^(no|false|negative|not (currently )?pregnant)$/i.test(text)) return { value: 0, comparator: null };
  if (/^(yes|true|positive|(patient )?(currently )?pregnant)$/i.test(text))
    return { value: 1, comparator: null };
  return /^(unknown|possibl)/i.test(text) ? null : "unreadable";
}

function readQuantity(kind: keyof typeof PLAUSIBLE, raw: unknown): Value | "unreadable" {
  const { value, comparator, code, unit } = isObject(raw) ? raw : { value: raw };
  const written = (string(value) ?? conceptText(raw) ?? "").replace("≥", ">=").replace("≤", "<=");
  const [, writtenComparator, digits, writtenUnit] =
    /^([<>]=?)?\s*(\d+(?:\.\d+)?)\s*([a-z].*)?$/i.exec(written) ?? [];
  const amount = number(value) ?? number(digits);
  if (amount === null) return "unreadable";

  const scaled = amount * unitFactor(kind, string(code) ?? string(unit) ?? writtenUnit ?? "");
  const [least, most] = PLAUSIBLE[kind];
  if (scaled < least || scaled > most) return "unreadable";
  const sign = comparator ?? writtenComparator;
  return {
    value: Math.round(scaled * 100) / 100,
    comparator: sign === "<" || sign === "<=" || sign === ">=" || sign === ">" ? sign : null,
  };
}

function unitFactor(kind: Kind, unit: string): number {
  if (kind === "qtc" && /^s(ec(onds?)?)?$/i.test(unit)) return 1000;
  return kind === "egfr" && /^ml\/s/i.test(unit) ? 60 : 1;
}
