import { readFileSync } from "node:fs";
import { assess } from "../assess";
import { addDays } from "../dates";
import { INSTRUMENTS } from "../instruments/definitions";
import { parseModel } from "../network/model";

export const TODAY = "2026-06-15";

export const model = parseModel(
  JSON.parse(readFileSync(new URL("../../../models/nhanes.json", import.meta.url), "utf8")),
);

export const ago = (days) => addDays(TODAY, -days);

export function person(age, sex = "male") {
  return {
    id: "p",
    name: "Test Synthetic",
    birthDate: `${2026 - age}-01-01`,
    sex,
    recordNumber: "T-1",
    deceased: false,
  };
}

/** `values` is a list of answers in the instrument's order, with `null` for a skipped one, or a bare total. */
export function sitting(instrument, values, days = 1, rest = {}) {
  const items = Array.isArray(values) ? values : [];
  return {
    instrument,
    form: "standard",
    date: days === null ? null : ago(days),
    draft: false,
    answers: Object.fromEntries(
      items.flatMap((value, index) =>
        value === null ? [] : [[INSTRUMENTS[instrument].items[index].id, value]],
      ),
    ),
    statedTotal: Array.isArray(values) ? null : values,
    conflicts: [],
    sources: [],
    ...rest,
  };
}

/** Spreads `total` over items 1 to 8. */
export function phq9(total, days = 1, item9 = 0) {
  const values = Array.from({ length: 8 }, (_, index) => Math.floor((total + 7 - index) / 8));
  return sitting("phq9", [...values, item9], days);
}

export function drug(name, rest = {}) {
  const ingredients = name.split("+");
  const unstated = { end: null, dailyMg: null, strengthMg: null, directions: null };
  return {
    source: name,
    name,
    ingredients,
    identified: true,
    status: "active",
    start: ago(200),
    topical: false,
    ...unstated,
    ...rest,
  };
}

export const unknownDrug = drug("white pill", { ingredients: [], identified: false });

export function icd(code, rest = {}) {
  return { text: code, icd10: [code.replace(".", "")], snomed: [], active: true, date: ago(100), ...rest };
}

export const measurement = (kind, value, days = 10, comparator = null) => ({
  kind,
  value,
  comparator,
  date: ago(days),
});

export function allergy(text, rest = {}) {
  return {
    kind: "substance",
    text,
    ingredients: [text],
    families: [],
    identified: true,
    reaction: "rash",
    date: null,
    ...rest,
  };
}

export const gap = (section) => ({ section, kind: "failed", detail: "The search failed." });

/** A well man of 40 about whom every rule has all that it asks for. */
export function chart(changes = {}) {
  return {
    patient: person(40),
    sittings: [phq9(2), sitting("auditc", [1, 0, 0])],
    answers: [{ item: "history.mania", value: 0, date: ago(1) }],
    unrecognised: [],
    medications: [],
    conditions: [],
    allergies: [{ kind: "none-known", date: null }],
    measurements: [measurement("egfr", 95), measurement("qtc", 410), measurement("bmi", 24)],
    gaps: [],
    ...changes,
  };
}

export const assessed = (changes = {}) => assess(chart(changes), model, TODAY);
