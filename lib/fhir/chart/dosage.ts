import { wordings } from "./drug-concept";
import { codings, list, number, object, string, type Element } from "./elements";

const MG_PER_UNIT = new Map([
  ["mg", 1],
  ["milligram", 1],
  ["g", 1000],
  ["mcg", 0.001],
  ["ug", 0.001],
]);
const PILL = /\b(tab|tbl|cap)(let|sule)?s?\b/i;
const HOURS_PER_UNIT = new Map([
  ["h", 1],
  ["d", 24],
]);

/** The milligrams in one tablet or capsule, from a name such as "Doxepin 6 MG Oral Tablet". */
export function strengthInName(name: string): number | null {
  if (
    !PILL.test(name) &&
    /\b(ml|solution|patch|inject\w*|cream|gel|spray|film|kit|pack|implant|system)\b/i.test(name)
  )
    return null;
  const found = [...name.matchAll(/(?<![\d.,])(\d{1,3}(?:,\d{3})+|\d*\.\d+|\d+) ?(mg|mcg|g)\b( ?\/)?/gi)];
  const strengths = new Set(
    found.map(([, value = "", unit]) => toMg(Number(value.replaceAll(",", "")), unit)),
  );
  const isRatioOrRange = found.some((match) => match[3]) || /\d ?[-/] ?[\d.]+ ?(mg|mcg|g)\b/i.test(name);
  return strengths.size === 1 && !isRatioOrRange ? ([...strengths][0] ?? null) : null;
}

/** The milligrams in one tablet or capsule, from a Medication ingredient's strength. */
export function strengthInRatio(ratio: unknown): number | null {
  const { numerator, denominator } = object(ratio);
  const perPill = number(object(denominator).value) === 1 && isPills(object(denominator));
  return perPill ? quantityMg(numerator, null) : null;
}

/** `null` for anything that varies: a range, a taper, "as needed", or not every day. */
export function dailyMg(dosages: readonly Element[], strengthMg: number | null): number | null {
  // FHIR marks instructions that apply together by one sequence number.
  const sequences = new Set(dosages.map(({ sequence }) => number(sequence)));
  if (sequences.size !== 1 || (dosages.length > 1 && sequences.has(null))) return null;
  let total = 0;
  for (const dosage of dosages) {
    const mg = dailyMgOf(dosage, strengthMg);
    if (mg === null) return null;
    total += mg;
  }
  return positive(Number(total.toPrecision(10)));
}

export function directionsOf(dosage: Element): string | null {
  return string(dosage.text) ?? string(dosage.patientInstruction);
}

const VARIES =
  /\b(prn|as needed|if|then|may|up to|increase|decrease|taper|titrate|except|alternat\w+|other day|weekly|(a|per|every|each) week|(mon|tues|wednes|thurs|fri|satur|sun)days?)\b|\d ?(-|to|or) ?\d|\b(one|half) (to|or)\b/i;

function dailyMgOf(dosage: Element, strengthMg: number | null): number | null {
  // Epic appends the order's dates and quantities to the directions.
  const [directions = ""] = (directionsOf(dosage) ?? "").split(/, (?:starting|until|disp)\b/i);
  if (dosage.asNeededBoolean === true || dosage.asNeededCodeableConcept || VARIES.test(directions))
    return null;

  const doses = [...list(dosage.doseAndRate).map(object), dosage];
  if (doses.some((dose) => dose.doseRange ?? dose.quantityRange)) return null;
  const quantities = doses.flatMap((dose) => list(dose.doseQuantity ?? dose.quantityQuantity));
  const firstMg = (strength: number | null) =>
    quantities.map((quantity) => quantityMg(quantity, strength)).find((mg) => mg !== null);
  const doseMg = firstMg(null) ?? firstMg(strengthMg) ?? doseInWords(directions, strengthMg);
  const times = timesPerDay(object(dosage.timing), directions);
  return doseMg === null || times === null ? null : doseMg * times;
}

function timesPerDay(timing: Element, directions: string): number | null {
  const repeat = object(timing.repeat);
  if (repeat.frequencyMax ?? repeat.periodMax ?? repeat.dayOfWeek) return null;
  const period = positive(number(repeat.period));
  if (period === null) {
    const named = [...codings(timing.code).map(({ code }) => code), ...wordings(timing.code)];
    return named.map((words) => timesInWords(words ?? "")).find(Boolean) ?? timesInWords(directions);
  }
  const hours =
    period * (HOURS_PER_UNIT.get(string(repeat.periodUnit ?? repeat.periodUnits) ?? "") ?? Infinity);
  const frequency = number(repeat.frequency) ?? (list(repeat.when ?? repeat.timeOfDay).length || 1);
  return hours <= 24 ? positive((frequency * 24) / hours) : null;
}

const FREQUENCIES: readonly (readonly [number, RegExp])[] = [
  [4, /\b(qid|(4|four)\)? times (a |per )?(day|daily))\b/i],
  [3, /\b(tid|(3|three)\)? times (a |per )?(day|daily))\b/i],
  [2, /\b(bid|(twice|(2|two)\)? times) (a |per )?(day|daily))\b/i],
];
const ONCE =
  /\b(qd|qhs|qam|qpm|daily|nightly|at bedtime|once (a|per) day|(every|each|in the) (day|morning|evening|night))\b/i;

function timesInWords(words: string): number | null {
  // "In the morning and at bedtime" and "every 3 days at bedtime" are not once a day.
  const timesOfDay = words.match(/\b(morning|noon|afternoon|evening|night|bedtime|q?[ap]m|q?hs)\b/gi) ?? [];
  if (
    timesOfDay.length > 1 ||
    /&|\b(and|hours?|weeks?|months?|every \w+ \w*(days|nights)|q ?\d\w*)\b/i.test(words)
  )
    return null;
  const several = FREQUENCIES.find(([, pattern]) => pattern.test(words));
  if (several) return several[0];
  return ONCE.test(words) && !/\b(times|twice)\b|\d ?x\b/i.test(words) ? 1 : null;
}

const AMOUNT = /^(?:take |give )?(one|two|three|\d+(?:\.\d+)?|\.\d+) ?([a-z]+)\b/i;
const ANY_AMOUNT = /(\d|\b(one|two|three|half)) ?(mg|tab|cap)/gi;
/** The same dose said again: "1 tablet (50 mg total)", "50 mg = 1 tab". */
const RESTATED = /\([^()]*\)|= ?[\d.]+/g;

function doseInWords(directions: string, strengthMg: number | null): number | null {
  if (directions.replace(RESTATED, "").match(ANY_AMOUNT)?.length !== 1) return null;
  const [, amount = "", unit] = AMOUNT.exec(directions) ?? [];
  const value = ["one", "two", "three"].indexOf(amount.toLowerCase()) + 1 || Number(amount);
  return quantityMg({ value, unit }, strengthMg);
}

function quantityMg(quantity: unknown, strengthMg: number | null): number | null {
  const fields = object(quantity);
  const value = positive(number(fields.value));
  if (value === null || fields.comparator) return null;
  const mg = toMg(value, string(fields.code)) ?? toMg(value, string(fields.unit));
  return mg ?? (strengthMg !== null && isPills(fields) ? value * strengthMg : null);
}

/** A bare count is of the product's own unit. */
function isPills({ unit, code }: Element): boolean {
  return PILL.test(string(unit) ?? string(code) ?? "tablet");
}

function toMg(value: number, unit: string | null | undefined): number | null {
  const factor = MG_PER_UNIT.get(unit?.toLowerCase() ?? "");
  return factor === undefined ? null : positive(value * factor);
}

function positive(value: number | null): number | null {
  return value !== null && value > 0 && Number.isFinite(value) ? value : null;
}
