import type { Item } from "../engine/network/cohort";
import { columnKey } from "./column-key";
import { INSTRUMENT_ITEMS } from "./instrument-items";
import { QUESTIONS } from "./nhanes/questions";

const ITEMS = new Map(
  [...INSTRUMENT_ITEMS, ...QUESTIONS.map(({ item }) => item)].map((item) => [columnKey(item.id), item]),
);

/** The instrument's or NHANES item that a column is named after. */
export function builtInItem(name: string): Item | undefined {
  return ITEMS.get(columnKey(name));
}
