import { InputError } from "../engine/input-error";
import { MAX_AGE } from "./answers";
import { sameName } from "./column-key";
import { DIAGNOSIS_COLUMN } from "./diagnoses";
import { whyNotAnItem } from "./not-an-item";
import { holdsDrugs, PRESCRIPTION_HEADERS } from "./prescriptions";
import { highestTotal, isReserved, reservedKind } from "./reserved-columns";
import type { ItemSchema, Schema } from "./schema";
import { Sheet } from "./sheet";

/** A model has these whenever its table does, whether or not a schema lists them. */
export const ALWAYS = ["age", "sex"];

const ISO_5218_SEXES = [
  { value: 1, label: "Male" },
  { value: 2, label: "Female" },
];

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
  const named = [...ignore, ...diagnoses, ...(drugs ?? []), ...columns];
  const sheet = await Sheet.read(
    path,
    ["id", ...ALWAYS, "gender", ...PRESCRIPTION_HEADERS, ...named],
    (name) => {
      if (ignore.some(sameName(name))) return null;
      if (reservedKind(name) === "text" || holdsDrugs(name, schema)) return "text";
      const stated = items?.find((item) => sameName(name)(columnOf(item)));
      const isNamed = stated ?? [...ALWAYS, "gender", ...diagnoses].some(sameName(name));
      const isRead = !items || isNamed || reservedKind(name) || isUnlistedDiagnosis(name, schema);
      return isRead ? { missing: stated?.missing ?? missingCodesFor(stated?.id ?? name, missing) } : null;
    },
  );
  const lacking = named.filter((name) => !sheet.has(name));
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
  const free = used.filter(
    (name) => !isReserved(sheet, name) && ![...drugs, ...diagnoses].some(sameName(name)),
  );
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
  const taken = listed?.find((item) => isReserved(sheet, item.id) || !free.some(sameName(columnOf(item))));
  if (taken) {
    throw new InputError(
      `"${taken.id}" can't be an item: its column is reserved, or holds drugs or diagnoses.`,
    );
  }
  const always = ALWAYS.flatMap((id) => {
    const column = findColumn(sheet, id);
    const stated = listed?.find((item) => sameName(id)(item.id));
    if (stated) return stated;
    const answers = sheet.answers(column);
    if (!answers) {
      notes.push(`No column is read as ${id}, so the model does without it.`);
      return [];
    }
    const isIso = id === "sex" && answers.numbers.includes(2) && !answers.numbers.includes(0);
    if (isIso)
      notes.push(`Read "${column}" as 1 male and 2 female. If that is wrong, swap them in the schema.`);
    return { id, ...(column !== id && { column }), ...(isIso && { options: ISO_5218_SEXES }) };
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
