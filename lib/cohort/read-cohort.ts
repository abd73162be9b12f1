import { InputError } from "../engine/input-error";
import type { DiagnosisTerms } from "../engine/network/atlas/screens";
import type { Cohort, Item } from "../engine/network/cohort";
import { readAnswers } from "./answers";
import { ALWAYS, assignColumns, findColumn, readSheet } from "./assign-columns";
import { builtInItem } from "./built-in-items";
import { sameName } from "./column-key";
import { diagnosisTerms, readDiagnoses } from "./diagnoses";
import { keepEligible, populationOf } from "./eligibility";
import { DRUG_COLUMNS, readPrescriptions } from "./prescriptions";
import { readItem } from "./read-item";
import { readReserved, reservedKind } from "./reserved-columns";
import { readSchema, type Schema } from "./schema";
import { Sheet } from "./sheet";

const MIN_PEOPLE = 40;

interface ReadOptions {
  readonly schemaPath?: string | undefined;
  readonly ignore?: readonly string[] | undefined;
}

/**
 * Reads a cohort to train on. `schema` states all that was used, and reads the same cohort when passed back.
 * `inferred` is whether there was no schema or it left some items to be guessed.
 */
export async function readCohort(
  path: string,
  { schemaPath, ignore = [] }: ReadOptions = {},
): Promise<{ cohort: Cohort & DiagnosisTerms; schema: Schema; inferred: boolean; notes: string[] }> {
  const file: Schema = schemaPath === undefined ? { version: 1 } : await readSchema(schemaPath);
  const given = { ...file, ignore: [...(file.ignore ?? []), ...ignore] };
  const sheet = await readSheet(path, given);
  const notes: string[] = [];

  const { drugs, diagnoses, items: chosen } = assignColumns(sheet, given, notes);
  const entries = chosen.map((stated) => ({ stated, ...readItem(sheet, stated) }));

  const ages = entries.find(({ item }) => item.id === "age")?.values;
  if (!ages || ages.every(Number.isNaN)) throw new InputError(`${path} gives nobody's age.`);
  const everyone = {
    population: populationOf(given.population, ages),
    items: entries.map(({ item }) => item),
    columns: entries.map(({ values }) => values),
    diagnoses: readDiagnoses(sheet, diagnoses, given),
    ...readReserved(sheet),
    ...readPrescriptions(sheet, given, notes),
  };
  sheet.numbers.checkMarks();

  const eligible = keepEligible(everyone, ages);
  const outside = everyone.ids.length - eligible.ids.length;
  if (outside > 0) notes.push(`Left out ${outside} people outside the population's ages.`);
  if (eligible.ids.length < MIN_PEOPLE) {
    throw new InputError(
      `${path} has too few people: ${eligible.ids.length} are eligible, and a model needs ${MIN_PEOPLE}.`,
    );
  }
  const cohort = { ...dropConstants(path, eligible, notes), ...diagnosisTerms(given, everyone.items) };
  const repeats = cohort.ids.length - new Set(cohort.ids).size;
  if (repeats > 0) notes.push(`${repeats} rows repeat an earlier id. Each row counts as a person.`);

  const kept = entries.filter(({ item }) => cohort.items.includes(item));
  const items = kept.map(({ stated, item }) => ({
    ...stated,
    ...item,
    options: stated.options ?? [...item.options],
  }));
  const guessed = !given.items && kept.some(({ item }) => !builtInItem(item.id));
  const schema = { ...given, population: cohort.population, diagnoses, drugs, items };
  return { cohort, schema, inferred: schemaPath === undefined || guessed, notes };
}

/** Reads a table to score against a model's items. Every row stays, and an item with no column is unanswered. */
export async function readCohortFor(
  path: string,
  items: readonly Item[],
): Promise<{ cohort: Cohort; notes: string[] }> {
  const names = items.map(({ id }) => id);
  const sheet = await Sheet.read(path, ["id", ...names], (name) => {
    if (reservedKind(name) === "text" || DRUG_COLUMNS.some(sameName(name))) return "text";
    return reservedKind(name) || [...names, "gender"].some(sameName(name)) ? { missing: [] } : null;
  });
  const notes: string[] = [];
  const absent = names.filter((id) => !sheet.has(findColumn(sheet, id)));
  if (absent.length > 0)
    notes.push(`No column for these items, which count as unanswered: ${absent.join(", ")}.`);
  const unread = sheet.header.filter((name) => !sheet.answers(name) && !sheet.texts(name));
  if (unread.length > 0) notes.push(`Not items of this model, so not read: ${unread.join(", ")}.`);

  const cohort: Cohort = {
    population: { description: path, minAge: null, maxAge: null, outcome: "taking", public: false },
    items,
    columns: items.map((item) => {
      const column = sheet.answers(findColumn(sheet, item.id));
      return column ? readAnswers(sheet, column, item) : new Float32Array(sheet.rows.length).fill(NaN);
    }),
    diagnoses: {},
    ...readReserved(sheet),
    ...readPrescriptions(sheet, { version: 1 }, notes),
  };
  sheet.numbers.checkMarks();
  return { cohort, notes };
}

function dropConstants(path: string, cohort: Cohort, notes: string[]): Cohort {
  const keep = cohort.items.map(({ id }, at) => {
    const first = cohort.columns[at]?.find((value) => !Number.isNaN(value));
    if (cohort.columns[at]?.some((value) => value !== first && !Number.isNaN(value))) return true;
    const fault = first === undefined ? "has no answers" : "is constant";
    notes.push(`"${id}" ${fault}, so ${ALWAYS.includes(id) ? "it tells nobody apart" : "it is left out"}.`);
    return ALWAYS.includes(id);
  });
  const kept = (_: unknown, at: number) => keep[at];
  const items = cohort.items.filter(kept);
  if (items.length === ALWAYS.length)
    throw new InputError(`${path} has no item that varies, beside age and sex.`);
  return { ...cohort, items, columns: cohort.columns.filter(kept) };
}
