import { DRUG_CLASSES } from "../engine/drugs/classes";
import { INSTRUMENTS } from "../engine/instruments/definitions";
import type { InstrumentId } from "../engine/instruments/instrument";
import type { Cohort } from "../engine/network/cohort";
import { readAnswers } from "./answers";
import { columnKey, sameName } from "./column-key";
import { isMissing } from "./missing";
import type { Sheet } from "./sheet";

const WITH_TOTALS = Object.values(INSTRUMENTS).filter(({ max }) => max > 0);
const totalColumns = (id: InstrumentId) => [id, `${id}.total`];

const KINDS = new Map<string, "text" | "answers">([
  ...["id", "race", "cycle", "weight"].map((name) => [name, "text"] as const),
  ...[...DRUG_CLASSES, ...WITH_TOTALS.flatMap(({ id }) => totalColumns(id))].map(
    (name) => [columnKey(name), "answers"] as const,
  ),
]);

/** How to keep a column that means the same in every cohort, and is never an item. */
export function reservedKind(name: string): "text" | "answers" | undefined {
  return KINDS.get(columnKey(name));
}

/** `phq2` is a total, unless the table also has `phq1`: then it is the second of some numbered questions. */
export function isReserved(sheet: Sheet, name: string): boolean {
  const previous = name.replace(/\d$/, (digit) => String(Number(digit) - 1));
  return reservedKind(name) !== undefined && (previous === name || !sheet.has(previous));
}

export function isIdentifier(name: string): boolean {
  return /^(mrn|seqn|eid|(patient|participant|subject|person|record|study)id)$/.test(columnKey(name));
}

/** The highest total that a column of this name can hold. */
export function highestTotal(name: string): number | undefined {
  return WITH_TOTALS.find(({ id }) => totalColumns(id).some(sameName(name)))?.max;
}

export function readReserved(
  sheet: Sheet,
  weightColumn = "weight",
): Pick<Cohort, "ids" | "race" | "weights" | "totals"> {
  const totals: Partial<Record<InstrumentId, Float32Array>> = {};
  for (const { id, max } of WITH_TOTALS) {
    const [column] = totalColumns(id)
      .filter((name) => isReserved(sheet, name))
      .flatMap((name) => sheet.answers(name) ?? []);
    if (column) totals[id] = readAnswers(sheet, column, { options: [], min: 0, max });
  }
  const weights = sheet.texts(weightColumn);
  return {
    ids:
      sheet.texts("id") ??
      sheet.texts(sheet.header.find(isIdentifier) ?? "") ??
      sheet.rows.map((_, person) => String(person + 1)),
    race: sheet.texts("race")?.map((race) => (isMissing(race) ? null : race)) ?? null,
    weights: weights
      ? Float64Array.from(weights, (text, person) => readWeight(sheet, weightColumn, text, person))
      : null,
    totals,
  };
}

function readWeight(sheet: Sheet, column: string, text: string, person: number): number {
  if (isMissing(text)) return NaN;
  const weight = sheet.numbers.read(text, column, sheet.rows[person] ?? 0);
  if (weight >= 0) return weight;
  throw sheet.cellError(person, column, `"${text}" is not a survey weight. Give a number of 0 or more.`);
}
