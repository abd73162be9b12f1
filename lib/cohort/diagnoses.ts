import { InputError } from "../engine/input-error";
import { NO_YES, optionValue, readAnswers } from "./answers";
import { MAX_WORDS } from "./column";
import type { Sheet } from "./sheet";

/** Read as diagnoses when no schema says otherwise: `diagnosis`, `dx.bipolar`, `Diagnosis 2`. */
export const DIAGNOSIS_COLUMN = /^(dx|diagnosis)($|[\s._\d-])/i;

/** A column of yes and no is one diagnosis, named by its header. A column of text holds one for each word. */
export function readDiagnoses(sheet: Sheet, names: readonly string[]): Record<string, Float32Array> {
  const diagnoses = new Map<string, Float32Array>();

  function add(name: string, values: Float32Array): void {
    // A second column that names the same diagnosis adds its people.
    const earlier = diagnoses.get(name);
    const either = (value: number, person: number) =>
      values[person] === 1 || Number.isNaN(value) ? (values[person] ?? NaN) : value;
    diagnoses.set(name, earlier?.map(either) ?? values);
  }

  for (const column of names.flatMap((name) => sheet.answers(name) ?? [])) {
    if (column.words.every((word) => optionValue(NO_YES, word) !== undefined)) {
      add(column.name.replace(/^(dx|diagnosis)[\s._-]+(?=\D)/i, ""), readAnswers(sheet, column, NO_YES));
      continue;
    }
    if (column.words.length > MAX_WORDS) {
      throw new InputError(`${sheet.path}: "${column.name}" holds over ${MAX_WORDS} diagnoses. Group them.`);
    }
    const coded = column.numbers.findIndex((value) => !Number.isNaN(value));
    if (coded >= 0) throw sheet.cellError(coded, column.name, "a number stands among names. Give its name.");
    for (const [at, word] of column.words.entries()) {
      add(
        word,
        column.numbers.map((_, person) =>
          column.wordAt(person) < 0 ? NaN : Number(column.wordAt(person) === at),
        ),
      );
    }
  }
  return Object.fromEntries(diagnoses);
}
