import { InputError } from "../engine/input-error";
import type { Item } from "../engine/network/cohort";
import type { ItemSource } from "../engine/network/item-source";
import { NO_YES, optionValue, readAnswers } from "./answers";
import { columnOf, missingCodesFor } from "./assign-columns";
import { builtInItem } from "./built-in-items";
import type { Column } from "./column";
import { sameName } from "./column-key";
import { inferAnswers, type Answers } from "./infer-answers";
import type { ItemSchema, Schema } from "./schema";
import type { Sheet } from "./sheet";

/** Takes each field from the schema, or else from the built-in item of that name, or else from the answers. */
export function readItem(
  sheet: Sheet,
  stated: ItemSchema,
  missing: Schema["missing"] = [],
): { item: Item; values: Float32Array } {
  const column = sheet.answers(columnOf(stated));
  if (!column) throw new InputError(`${sheet.path} has no answers in a column named ${columnOf(stated)}.`);

  const builtIn = builtInItem(stated.id);
  const id = builtIn?.id ?? stated.id;
  const label = stated.label ?? builtIn?.label ?? id;
  const addsTo = stated.addsTo ?? builtIn?.addsTo;
  const loinc = stated.loinc ?? builtIn?.loinc;
  const written = statedAnswers(stated, builtIn) ?? inferAnswers(sheet, column, stated.type);
  const isOurNumbering =
    !builtIn && !stated.options && written.options !== NO_YES.options && column.words.length > 0;
  const wordsOnly = stated.wordsOnly ?? isOurNumbering;
  const values = readAnswers(sheet, column, {
    id,
    options: written.options,
    min: stated.min,
    max: stated.max,
  });
  const codes = stated.missing ?? missingCodesFor(id, missing);
  const isRecoded = builtIn && JSON.stringify(written.options) !== JSON.stringify(builtIn.options);
  const source: ItemSource = {
    ...(!sameName(id)(column.name) && { column: column.name }),
    ...(codes.length > 0 && { missing: codes }),
    ...(isRecoded && { options: [...written.options] }),
    ...(stated.min !== undefined && { min: stated.min }),
    ...(stated.max !== undefined && { max: stated.max }),
    ...(stated.questionnaire !== undefined && { questionnaire: stated.questionnaire }),
    ...(wordsOnly && { wordsOnly }),
    ...(stated.selfHarm !== undefined && { selfHarm: stated.selfHarm }),
  };
  const item: Item = {
    id,
    label,
    text: stated.text ?? builtIn?.text ?? label,
    category: stated.category ?? builtIn?.category ?? categoryOf(id),
    role: stated.role ?? builtIn?.role ?? "symptom",
    type: written.type,
    options: builtIn?.options ?? written.options,
    ...(addsTo && { addsTo }),
    ...(loinc && { loinc }),
    ...(Object.keys(source).length > 0 && { source }),
  };
  return { item, values: isRecoded ? recode(values, written, builtIn) : values };
}

/** Reads a column as training read it, so a site's own codes come before the model's. */
export function readModelItem(sheet: Sheet, column: Column, item: Item): Float32Array {
  const { options, min, max } = item.source ?? {};
  const values = readAnswers(sheet, column, { id: item.id, options: options ?? item.options, min, max });
  return options ? recode(values, { options }, item) : values;
}

/** `hopkins12`, `hopkins 12` and `hopkins.sleep` are all in "hopkins". */
function categoryOf(id: string): string {
  return /^\p{L}{2,}(?=[ -]?\d|[._])/u.exec(id)?.[0] ?? "Other";
}

function statedAnswers(stated: ItemSchema, builtIn: Item | undefined): Answers | undefined {
  const options = stated.options?.length ? stated.options.toSorted((a, b) => a.value - b.value) : undefined;
  const type = stated.type ?? builtIn?.type ?? (options && "ordinal");
  if (builtIn && (type === "number" && !options) !== (builtIn.type === "number")) {
    throw new InputError(
      `"${builtIn.id}" is built in, with the type ${builtIn.type}. Keep that, or use another id.`,
    );
  }
  if (type === "number") return { type, options: [] };
  const known = options ?? builtIn?.options;
  return type && known && { type, options: known };
}

/** A chart gives a built-in item's own values, so a site's codes (1 male, 2 female) are turned into those. */
function recode(values: Float32Array, { options }: Pick<Item, "options">, builtIn: Item): Float32Array {
  const isBuiltIn = (value: number) => builtIn.options.some((option) => option.value === value);
  const sameCodes = options.every(({ value }) => isBuiltIn(value));
  const meanings = new Map(
    options.map(({ value, label }) => {
      const meaning = optionValue(builtIn, label) ?? (sameCodes ? value : undefined);
      // The same codes with other meanings would be misread, unnoticed, in a table to score.
      if (meaning === undefined || (sameCodes && meaning !== value)) {
        const own = builtIn.options.map((option) => `${option.value} (${option.label})`).join(", ");
        throw new InputError(
          `"${builtIn.id}" is built in as ${own}, and the schema's ${value} (${label}) does not fit. ` +
            "Write those codes or labels in the table.",
        );
      }
      return [Math.fround(value), meaning];
    }),
  );
  return sameCodes ? values : values.map((value) => meanings.get(value) ?? NaN);
}
