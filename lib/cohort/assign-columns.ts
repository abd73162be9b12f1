import { DRUG_CLASSES } from "../engine/drugs/classes";
import { InputError } from "../engine/input-error";
import { MAX_AGE } from "./answers";
import { builtInItem } from "./built-in-items";
import type { Column } from "./column";
import { sameName } from "./column-key";
import { DIAGNOSIS_COLUMN } from "./diagnoses";
import { holdsDrugs } from "./prescriptions";
import { highestTotal, isIdentifier, reservedKind } from "./reserved-columns";
import type { ItemSchema, Schema } from "./schema";
import { Sheet } from "./sheet";

const MAX_INFERRED_CATEGORIES = 30;

/** Every model has these, whether or not a schema lists them. */
export const ALWAYS = ["age", "sex"];

export const columnOf = (item: ItemSchema) => item.column ?? item.id;

/** Sex is also read from `gender`, as FHIR names it. */
export const findColumn = (sheet: Sheet, id: string) =>
  id === "sex" && !sheet.has(id) && sheet.has("gender") ? "gender" : id;

function isUnlistedDiagnosis(name: string, { diagnoses, items = [] }: Schema): boolean {
  return !diagnoses && DIAGNOSIS_COLUMN.test(name) && !items.map(columnOf).some(sameName(name));
}

/** A code such as 9 or 77 that the whole table uses for "refused" is still a real total or age. */
export function missingCodesFor(name: string, shared: readonly (string | number)[]): (string | number)[] {
  const highest = sameName("age")(name) ? MAX_AGE : (highestTotal(name) ?? -1);
  return shared.filter((code) => !(Number(code) >= 0 && Number(code) <= highest));
}

export async function readSheet(path: string, schema: Schema): Promise<Sheet> {
  const { items, ignore = [], missing = [], diagnoses = [], drugs } = schema;
  const columns = items?.map(columnOf) ?? [];
  const sheet = await Sheet.read(path, ["id", ...ALWAYS, ...DRUG_CLASSES, ...columns], (name) => {
    if (ignore.some(sameName(name))) return null;
    if (reservedKind(name) === "text" || holdsDrugs(name, schema)) return "text";
    const stated = items?.find((item) => sameName(name)(columnOf(item)));
    const isNamed = stated ?? [...ALWAYS, "gender", ...diagnoses].some(sameName(name));
    const isRead = !items || isNamed || reservedKind(name) || isUnlistedDiagnosis(name, schema);
    return isRead ? { missing: stated?.missing ?? missingCodesFor(stated?.id ?? name, missing) } : null;
  });
  const lacking = [...ignore, ...diagnoses, ...(drugs ?? []), ...columns].filter((name) => !sheet.has(name));
  if (lacking.length > 0) {
    throw new InputError(`${path} has no column named ${lacking.join(", ")}. Check the schema and --ignore.`);
  }
  return sheet;
}

/** Says which columns hold drug names, diagnoses and items. */
export function assignColumns(sheet: Sheet, schema: Schema, notes: string[]) {
  const used = sheet.header.filter((name) => !schema.ignore?.some(sameName(name)));
  const drugs = schema.drugs ?? used.filter((name) => holdsDrugs(name, schema));
  const diagnoses = schema.diagnoses ?? used.filter((name) => isUnlistedDiagnosis(name, schema));
  const free = used.filter((name) => !reservedKind(name) && ![...drugs, ...diagnoses].some(sameName(name)));
  return { drugs, diagnoses, items: chooseItems(sheet, schema, free, notes) };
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

/** Why a column that no schema names should not become an item. Its words would be written into the model. */
function whyNotAnItem(column: Column): string | undefined {
  const { name, words, numbers } = column;
  if (builtInItem(name)) return undefined;
  if (/(^|[^a-z])race|ethnic/i.test(name)) return "race and ethnicity are never inputs";
  if (isIdentifier(name)) return "it is an identifier";
  const isText = words.length > Math.min(MAX_INFERRED_CATEGORIES, numbers.length / 2);
  return isText ? "it holds free text, dates or identifiers" : undefined;
}
