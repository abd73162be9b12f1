import { DRUG_CLASSES } from "../engine/drugs/classes";
import { InputError } from "../engine/input-error";
import type { Cohort, Item } from "../engine/network/cohort";
import { readAnswers } from "./answers";
import { builtInItem } from "./built-in-items";
import { columnKey } from "./column-key";
import { defineItem, whyNotAnItem } from "./define-item";
import { DIAGNOSIS_COLUMN, readDiagnoses } from "./diagnoses";
import { keepEligible, populationOf } from "./eligibility";
import { DRUG_COLUMNS, readPrescriptions } from "./prescriptions";
import { readReserved, reservedKind } from "./reserved-columns";
import { readSchema, type ItemSchema, type Schema } from "./schema";
import { Sheet } from "./sheet";

const MIN_PEOPLE = 40;

/** Every model has these, whether or not a schema lists them. */
const ALWAYS = ["age", "sex"];

const columnOf = (item: ItemSchema) => item.column ?? item.id;
const sameName = (a: string) => (b: string) => columnKey(a) === columnKey(b);

/** Sex is also read from `gender`, as FHIR names it. */
const findColumn = (sheet: Sheet, id: string) =>
  id === "sex" && !sheet.has(id) && sheet.has("gender") ? "gender" : id;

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
): Promise<{ cohort: Cohort; schema: Schema; inferred: boolean; notes: string[] }> {
  const file: Schema = schemaPath === undefined ? { version: 1 } : await readSchema(schemaPath);
  const given = { ...file, ignore: [...(file.ignore ?? []), ...ignore] };
  const sheet = await readSheet(path, given);
  const notes: string[] = [];

  const used = sheet.header.filter((name) => !given.ignore.some(sameName(name)));
  const drugs = given.drugs ?? used.filter((name) => DRUG_COLUMNS.some(sameName(name)));
  const diagnoses = given.diagnoses ?? used.filter((name) => isUnlistedDiagnosis(name, given));
  const free = used.filter((name) => !reservedKind(name) && ![...drugs, ...diagnoses].some(sameName(name)));
  const entries = chooseItems(sheet, given, free, notes).map((stated) => readItem(sheet, stated));

  const ages = entries.find(({ item }) => item.id === "age")?.values;
  if (!ages || ages.every(Number.isNaN)) throw new InputError(`${path} gives nobody's age.`);
  const everyone = {
    population: populationOf(given.population, ages),
    items: entries.map(({ item }) => item),
    columns: entries.map(({ values }) => values),
    diagnoses: readDiagnoses(sheet, diagnoses),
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
  const cohort = dropConstants(path, eligible, notes);
  notes.push(...cautions(cohort));

  const kept = entries.filter(({ item }) => cohort.items.includes(item));
  const items = kept.map(({ stated, item }) => ({ ...stated, ...item, options: [...item.options] }));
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

function isUnlistedDiagnosis(name: string, { diagnoses, items = [] }: Schema): boolean {
  return !diagnoses && DIAGNOSIS_COLUMN.test(name) && !items.map(columnOf).some(sameName(name));
}

async function readSheet(path: string, schema: Schema): Promise<Sheet> {
  const { items, ignore = [], missing = [], diagnoses = [], drugs } = schema;
  const columns = items?.map(columnOf) ?? [];
  const sheet = await Sheet.read(path, ["id", ...ALWAYS, ...DRUG_CLASSES, ...columns], (name) => {
    if (ignore.some(sameName(name))) return null;
    if (reservedKind(name) === "text" || (drugs ?? DRUG_COLUMNS).some(sameName(name))) return "text";
    const stated = items?.find((item) => sameName(name)(columnOf(item)));
    // A code such as 77 or 99 that the whole table uses for "refused" is still a real age or total.
    const isMeasure = sameName("age")(stated?.id ?? name) || reservedKind(name);
    const shared = isMeasure ? missing.filter((code) => !isPlausible(Number(code), name)) : missing;
    const isNamed = stated ?? [...ALWAYS, "gender", ...diagnoses].some(sameName(name));
    const isRead = !items || isNamed || reservedKind(name) || isUnlistedDiagnosis(name, schema);
    return isRead ? { missing: stated?.missing ?? shared } : null;
  });
  const lacking = [...ignore, ...diagnoses, ...(drugs ?? []), ...columns].filter((name) => !sheet.has(name));
  if (lacking.length > 0) {
    throw new InputError(`${path} has no column named ${lacking.join(", ")}. Check the schema and --ignore.`);
  }
  return sheet;
}

function isPlausible(code: number, name: string): boolean {
  return !DRUG_CLASSES.some(sameName(name)) && code >= 0 && code <= (reservedKind(name) ? 30 : 120);
}

/** `free` are the columns that have no other use. */
function chooseItems(
  sheet: Sheet,
  { items, ignore = [] }: Schema,
  free: readonly string[],
  notes: string[],
): ItemSchema[] {
  const listed = items?.filter((item) => !ignore.some(sameName(columnOf(item))));
  const taken = listed?.find((item) => reservedKind(item.id) ?? !free.some(sameName(columnOf(item))));
  if (taken) {
    throw new InputError(
      `"${taken.id}" can't be an item: its column is reserved, or holds drugs or diagnoses.`,
    );
  }
  const always = ALWAYS.map((id) => {
    const column = findColumn(sheet, id);
    return listed?.find((item) => sameName(id)(item.id)) ?? { id, ...(column !== id && { column }) };
  });
  const others = free.filter((name) => !always.map(columnOf).some(sameName(name)));
  if (listed) {
    const unlisted = others.filter((name) => !listed.map(columnOf).some(sameName(name)));
    if (unlisted.length > 0)
      notes.push(`Left out, as the schema does not list them: ${unlisted.join(", ")}.`);
    return [...always, ...listed.filter((item) => !always.includes(item))];
  }
  const inferred = others.flatMap((id) => {
    const column = sheet.answers(id);
    const reason = column && whyNotAnItem(column);
    if (reason) notes.push(`Left out "${id}": ${reason}.`);
    return reason ? [] : { id };
  });
  return [...always, ...inferred];
}

function readItem(sheet: Sheet, stated: ItemSchema) {
  const column = sheet.answers(columnOf(stated));
  if (!column)
    throw new InputError(`${sheet.path} needs a column named ${columnOf(stated)}, which can't be ignored.`);
  const item = defineItem(stated, column);
  return { stated, item, values: readAnswers(sheet, column, { ...item, min: stated.min, max: stated.max }) };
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

function cautions({ ids, classes }: Cohort): string[] {
  const notes = [];
  const repeats = ids.length - new Set(ids).size;
  if (repeats > 0) notes.push(`${repeats} rows repeat an earlier id. Each row counts as a person.`);
  const empty = DRUG_CLASSES.filter((name) => classes && !classes[name].includes(1));
  if (empty.length > 0) notes.push(`Nobody in the cohort takes ${empty.join(" or ")}.`);
  return notes;
}
