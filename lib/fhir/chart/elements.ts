import { isIsoDate, type RecordedDate } from "../../engine/dates";

/** Accessors for untrusted FHIR JSON. None throws: an element of the wrong shape reads as absent. */
export type Element = Readonly<Record<string, unknown>>;

export interface Coding {
  readonly system: string | null;
  readonly code: string | null;
  readonly display: string | null;
}

const NO_FIELDS: Element = Object.freeze({});
const NO_ENTRIES: readonly unknown[] = Object.freeze([]);

export function isObject(value: unknown): value is Element {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Anything but an object has no fields, so calls chain: `object(object(r).subject).reference`. */
export function object(value: unknown): Element {
  return isObject(value) ? value : NO_FIELDS;
}

/** Trimmed, and `null` when blank. */
export function string(value: unknown): string | null {
  return typeof value === "string" ? value.trim() || null : null;
}

/** A finite number, or a string that holds only a decimal. */
export function number(value: unknown): number | null {
  const parsed = typeof value === "string" && /^\s*-?\d+(\.\d+)?\s*$/.test(value) ? Number(value) : value;
  return typeof parsed === "number" && Number.isFinite(parsed) ? parsed : null;
}

/** A lone value is a list of one: converters from XML drop the brackets. */
export function list(value: unknown): readonly unknown[] {
  if (Array.isArray(value)) return value;
  return value === undefined || value === null ? NO_ENTRIES : [value];
}

export function coding(value: unknown): Coding {
  const { system, code, display } = object(value);
  return {
    system: string(system),
    code: typeof code === "number" ? String(code) : string(code),
    display: string(display),
  };
}

/** Of a CodeableConcept. */
export function codings(concept: unknown): Coding[] {
  return list(object(concept).coding).map(coding);
}

/** A CodeableConcept's text, or else its first display. */
export function conceptText(concept: unknown): string | null {
  return string(object(concept).text) ?? codings(concept).find(({ display }) => display)?.display ?? null;
}

/** A status in lower case, whether it is a bare code or a CodeableConcept. */
export function statusCode(value: unknown): string | null {
  const code = string(value) ?? codings(value).find(({ code }) => code)?.code ?? conceptText(value);
  return code?.toLowerCase() ?? null;
}

/** "Observation/123": names a record in a list of sources. */
export function sourceOf(resource: unknown): string {
  const { resourceType, id } = object(resource);
  return `${string(resourceType) ?? "Resource"}/${string(id) ?? "(no id)"}`;
}

const DAY = /^([1-9]\d{3})[-/](0[1-9]|1[0-2])[-/](0[1-9]|[12]\d|3[01])(?:$|[T ](.*))/;
const TIME = /^((?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?) ?(?:Z|([+-](?:0\d|1[0-4])):?([0-5]\d))$/;

/**
 * In FHIR's spelling, from any that puts the year first. A time that is invalid, or lacks its offset, is
 * cut to its day: this server's zone must not decide it.
 */
export function recordedDate(value: unknown): RecordedDate | null {
  const text = string(value) ?? "";
  const [, year, month = "", date = "", rest = ""] = DAY.exec(text) ?? [];
  if (year === undefined) return /^[1-9]\d{3}(-(0[1-9]|1[0-2]))?$/.test(text) ? text : null;
  const day = `${year}-${month}-${date}`;
  if (date > "28" && !isIsoDate(day)) return null;
  const [, time, hours, minutes = ""] = TIME.exec(rest) ?? [];
  return time === undefined ? day : `${day}T${time}${hours === undefined ? "Z" : `${hours}:${minutes}`}`;
}
