import { InputError } from "../engine/input-error";
import type { DiagnosisTerms } from "../engine/network/atlas/screens";
import type { Item } from "../engine/network/cohort";
import { NO_YES, optionValue, readAnswers } from "./answers";
import { MAX_WORDS, wordKey } from "./column";
import { sameName } from "./column-key";
import type { Schema } from "./schema";
import type { Sheet } from "./sheet";

/** Read as diagnoses when no schema says otherwise: `diagnosis`, `dx.bipolar`, `Primary diagnosis`. */
export const DIAGNOSIS_COLUMN = /(^|[\s._-])(dx|diagnos[ie]s)($|[\s._\d-])/i;

const NO_DIAGNOSIS = ["none", "no diagnosis", "control", "healthy"];

/** A column of yes and no is one diagnosis, named by its header. A column of text holds one for each word. */
export function readDiagnoses(
  sheet: Sheet,
  names: readonly string[],
  { diagnosisNames = {} }: Schema,
): Record<string, Float32Array> {
  const meanings = new Map<string, string | null>([
    ...NO_DIAGNOSIS.map((word) => [word, null] as const),
    ...Object.entries(diagnosisNames).map(([word, name]) => [wordKey(word), name] as const),
  ]);
  const diagnoses = new Map<string, Float32Array>();

  function add(written: string, values: Float32Array): void {
    const meaning = meanings.get(wordKey(written));
    if (meaning === null) return;
    const name = meaning ?? written;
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

export function diagnosisTerms(
  { diagnosisMeaning, screens = [] }: Schema,
  items: readonly Item[],
): DiagnosisTerms {
  function summed(screen: string, name: string): string {
    const item = items.find(({ id }) => sameName(name)(id));
    if (item && item.type !== "nominal") return item.id;
    throw new InputError(
      `The screen "${screen}" adds up "${name}", which is not an ordinal or number item. List it under "items".`,
    );
  }
  return {
    diagnosisMeaning,
    screens: screens.map((screen) => ({
      ...screen,
      items: screen.items.map((name) => summed(screen.name, name)),
    })),
  };
}
