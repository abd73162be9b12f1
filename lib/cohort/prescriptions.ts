import { DRUG_CLASSES, type DrugClass } from "../engine/drugs/classes";
import { identifyDrug } from "../engine/drugs/dictionary";
import { InputError } from "../engine/input-error";
import type { Cohort } from "../engine/network/cohort";
import { NO_YES, readAnswers } from "./answers";
import { wordKey } from "./column";
import { columnKey, sameName } from "./column-key";
import { labelDrugs, type DrugLabels } from "./drug-labels";
import { isMissing } from "./missing";
import type { Schema } from "./schema";
import type { Sheet } from "./sheet";

/** Headers by which to find a table that has no id, age or sex. */
export const PRESCRIPTION_HEADERS = [...DRUG_CLASSES, "drugs", "meds", "medications"];

const DRUG_COLUMN = /^(current)?(drugs?|drugnames?|meds|(medicine|medication|prescription)s?\d*)$/;

/** Unless a schema says otherwise. `drug1` and `med1` could be a questionnaire's items. */
export function holdsDrugs(name: string, { drugs }: Schema): boolean {
  return drugs ? drugs.some(sameName(name)) : DRUG_COLUMN.test(columnKey(name));
}

const NAMES_REPORTED = 20;
/** A comma between digits is part of a dose. */
const BETWEEN_DRUGS = /[;|\n]|,(?!\d)/;

/** Class columns, where there are any, are the labels. Otherwise the drug names give them. */
export function readPrescriptions(
  sheet: Sheet,
  schema: Schema,
  notes: string[],
): Pick<Cohort, "classes" | "drugs"> {
  const headers = sheet.header.filter((name) => holdsDrugs(name, schema) && sheet.texts(name));
  const columns = headers.map((name) => sheet.texts(name) ?? []);
  const named = columns.length > 0 ? readNames(sheet, columns, schema) : null;
  const drugs = named?.people.map((labels) => labels.drugs) ?? null;
  if (drugs?.every(({ length }) => length === 0))
    notes.push(`Read as drug names, though no drug of the four classes is there: ${headers.join(", ")}.`);
  const lacking = DRUG_CLASSES.filter((name) => !sheet.answers(name));
  if (!named && lacking.length === DRUG_CLASSES.length) return { classes: null, drugs };
  if (!named && lacking.length > 0) {
    throw new InputError(`${sheet.path} has class columns but lacks ${lacking.join(", ")}. Give all four.`);
  }
  if (named && named.unidentified.size > 0 && lacking.length > 0) notes.push(report(named.unidentified));

  const entries = DRUG_CLASSES.map((name, at) => {
    const column = sheet.answers(name);
    const fromNames = () => Float32Array.from(named?.people ?? [], ({ classes }) => classes[at] ?? NaN);
    return [name, column ? readAnswers(sheet, column, NO_YES) : fromNames()];
  });
  return { classes: Object.fromEntries(entries) as Record<DrugClass, Float32Array>, drugs };
}

function readNames(
  sheet: Sheet,
  columns: readonly (readonly string[])[],
  { drugNames = {}, missing = [] }: Schema,
) {
  const meanings = new Map<string, string | null>([
    ["none", null],
    ...Object.entries(drugNames).map(([name, meaning]) => [wordKey(name), meaning] as const),
  ]);
  const missingCodes = missing.map((code) => wordKey(String(code)));
  const identities = new Map<string, ReturnType<typeof identifyDrug>>();
  const unidentified = new Map<string, number>();

  function identify(name: string) {
    const text = meanings.get(name);
    const identity =
      identities.get(name) ??
      (text === null ? { ingredients: [], identified: true } : identifyDrug({ text: text ?? name }));
    identities.set(name, identity);
    if (!identity.identified) unidentified.set(name, (unidentified.get(name) ?? 0) + 1);
    return identity;
  }

  const isUnanswered = (cell: string) =>
    !meanings.has(wordKey(cell)) && (isMissing(cell) || missingCodes.includes(wordKey(cell)));

  const people = sheet.rows.map((_, person): DrugLabels => {
    const cells = columns.map((texts) => texts[person] ?? "").filter((cell) => cell !== "");
    // NA beside a drug is a spare column. NA alone is a list that nobody took.
    const listed = cells.filter((cell) => !isUnanswered(cell));
    const names = listed.flatMap((cell) => (meanings.has(wordKey(cell)) ? cell : cell.split(BETWEEN_DRUGS)));
    const found = names.map(wordKey).filter(Boolean).map(identify);
    const allKnown = found.every(({ identified }) => identified) && (listed.length > 0 || cells.length === 0);
    return labelDrugs(
      found.flatMap(({ ingredients }) => ingredients),
      allKnown,
    );
  });
  return { people, unidentified };
}

function report(unidentified: ReadonlyMap<string, number>): string {
  const commonest = [...unidentified].sort((a, b) => b[1] - a[1]).slice(0, NAMES_REPORTED);
  const more = unidentified.size > NAMES_REPORTED ? `, and ${unidentified.size - NAMES_REPORTED} more` : "";
  return (
    `Drug names not identified: ${commonest.map(([name, count]) => `"${name}" (${count})`).join(", ")}${more}. ` +
    `Whoever takes one is not counted as untreated. Say what each is under "drugNames" in a schema.`
  );
}
