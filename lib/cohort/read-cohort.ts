import { InputError } from "../engine/input-error";
import type { Cohort } from "../engine/network/cohort";
import { ALWAYS, assignColumns, readSheet } from "./assign-columns";
import { builtInItem } from "./built-in-items";
import { chartNotes } from "./chart-notes";
import { diagnosisTerms, readDiagnoses } from "./diagnoses";
import { keepEligible, populationOf } from "./eligibility";
import { readPrescriptions } from "./prescriptions";
import { readItem } from "./read-item";
import { readReserved } from "./reserved-columns";
import { readSchema, type Schema } from "./schema";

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
): Promise<{ cohort: Cohort; schema: Schema; inferred: boolean; notes: string[] }> {
  const file: Schema = schemaPath === undefined ? { version: 1 } : await readSchema(schemaPath);
  const given = { ...file, ignore: [...(file.ignore ?? []), ...ignore] };
  const sheet = await readSheet(path, given);
  const { notes } = sheet;

  const { drugs, diagnoses, items: chosen } = assignColumns(sheet, given, notes);
  const entries = chosen.map((stated) => ({ stated, ...readItem(sheet, stated, given.missing) }));

  const ages = entries.find(({ item }) => item.id === "age")?.values;
  if (ages?.every(Number.isNaN))
    throw new InputError(`${path} gives nobody's age. Fill that column, or --ignore it.`);
  const everyone = {
    population: populationOf(given.population, ages),
    items: entries.map(({ item }) => item),
    columns: entries.map(({ values }) => values),
    diagnoses: readDiagnoses(sheet, diagnoses, given),
    ...readReserved(sheet),
    ...readPrescriptions(sheet, given, notes),
  };
  sheet.numbers.checkMarks();

  const eligible = ages ? keepEligible(everyone, ages) : everyone;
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
  const items = kept.map(({ stated, item: { source, ...item } }) => ({
    ...stated,
    ...item,
    ...(source?.wordsOnly && { wordsOnly: true }),
    options: source?.options ?? [...item.options],
  }));
  notes.push(...chartNotes(cohort.items));
  const guessed = !given.items && kept.some(({ item }) => !builtInItem(item.id));
  const schema = { ...given, population: cohort.population, diagnoses, drugs, items };
  return { cohort, schema, inferred: schemaPath === undefined || guessed, notes };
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
  if (items.every(({ id }) => ALWAYS.includes(id)))
    throw new InputError(`${path} has no item that varies, beside age and sex.`);
  return { ...cohort, items, columns: cohort.columns.filter(kept) };
}
