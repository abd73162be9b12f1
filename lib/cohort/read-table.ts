import type { Cohort, Item } from "../engine/network/cohort";
import { findColumn, missingCodesFor } from "./assign-columns";
import { sameName } from "./column-key";
import { holdsDrugs, readPrescriptions } from "./prescriptions";
import { readModelItem } from "./read-item";
import { isIdentifier, readReserved, reservedKind } from "./reserved-columns";
import { readSchema, type Schema } from "./schema";
import { Sheet } from "./sheet";

interface Options {
  /** The column of survey weights, where that is not `weight`. */
  readonly weight?: string | undefined;
  /** For its drug columns and drug names, which a model does not keep. */
  readonly schemaPath?: string | undefined;
}

/**
 * Reads a table to score against a model's items, written as the model's cohort was or in the model's own
 * terms. Every row stays, and an item with no column is unanswered.
 */
export async function readCohortFor(
  path: string,
  items: readonly Item[],
  { weight = "weight", schemaPath }: Options = {},
): Promise<{ cohort: Cohort; notes: string[] }> {
  const schema: Schema = schemaPath === undefined ? { version: 1 } : await readSchema(schemaPath);
  const names = items.flatMap(({ id, source }) => [source?.column ?? [], id].flat());
  const shared = schema.missing ?? sharedCodes(items);
  const sheet = await Sheet.read(path, ["id", ...names], (name) => {
    const item =
      items.find(({ id, source }) => sameName(name)(source?.column ?? id)) ??
      items.find(({ id }) => sameName(id)(sameName(name)("gender") ? "sex" : name));
    if (item) return { missing: item.source?.missing ?? [] };
    const isText = reservedKind(name) === "text" || sameName(weight)(name) || isIdentifier(name);
    if (isText || holdsDrugs(name, schema)) return "text";
    return reservedKind(name) ? { missing: missingCodesFor(name, shared) } : null;
  });

  const ownColumns = items.flatMap(({ source }) => source?.column ?? []).filter((name) => sheet.has(name));
  const columns = items.map((item) => {
    const { column, ...source } = item.source ?? {};
    const own = column === undefined ? undefined : sheet.answers(column);
    if (own) return readModelItem(sheet, own, item);
    // One item's id may be another's header.
    const named = ownColumns.some(sameName(item.id)) ? undefined : sheet.answers(findColumn(sheet, item.id));
    // The site's own codes go with its own header.
    const options = column === undefined ? source.options : undefined;
    return named && readModelItem(sheet, named, { ...item, source: { ...source, options } });
  });

  const { notes } = sheet;
  const absent = items.filter((_, at) => !columns[at]).map(({ id, source }) => source?.column ?? id);
  if (absent.length > 0)
    notes.push(`No column for these items, which count as unanswered: ${absent.join(", ")}.`);
  const unread = sheet.header.filter((name) => !sheet.answers(name) && !sheet.texts(name));
  if (unread.length > 0) notes.push(`Not items of this model, so not read: ${unread.join(", ")}.`);

  const cohort: Cohort = {
    population: { description: path, minAge: null, maxAge: null, outcome: "taking", public: false },
    items,
    columns: columns.map((values) => values ?? new Float32Array(sheet.rows.length).fill(NaN)),
    diagnoses: {},
    ...readReserved(sheet, weight),
    ...readPrescriptions(sheet, { ...schema, missing: shared }, notes),
  };
  sheet.numbers.checkMarks();
  return { cohort, notes };
}

/** The codes for no answer that most items have, which were the whole table's. */
function sharedCodes(items: readonly Item[]): (string | number)[] {
  const codes = items.flatMap(({ source }) => source?.missing ?? []);
  return [...new Set(codes)].filter(
    (code) => 2 * codes.filter((other) => other === code).length > items.length,
  );
}
