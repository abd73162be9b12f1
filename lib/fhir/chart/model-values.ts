import type { Item } from "../../engine/network/cohort";
import { asksOfSelfHarm } from "../../engine/network/item-source";
import { coding, codings, conceptText, number, object, string, type Element } from "./elements";
import { valuesOf } from "./observation";
import { answerValues } from "./questionnaires/answer-values";

const DENIAL = /^(no|never|none|not at all)$/i;

const plain = (text: string) => text.toLowerCase().replace(/\s+/g, " ");

/**
 * What an answer gives for one of a model's items: nothing when it was declined, NaN when it is not on the
 * item's scale, and several values when it contradicts itself. `isOwnForm` answers hold the model's own numbers.
 */
export function modelValues(
  answer: Element,
  item: Item,
  answerOptions: readonly unknown[],
  isOwnForm: boolean,
): number[] {
  const { options, source = {} } = item;
  const tokens = valuesOf(answer).flatMap(tokensOf).map(plain);
  if (source.missing?.some((code) => tokens.includes(plain(String(code))))) return [];

  // An option's own label settles it, even one such as "Unknown", and whatever code the form gives it.
  const labeled = options.filter(({ label }) => number(label) === null && tokens.includes(plain(label)));
  if (labeled.length > 0) return labeled.map(({ value }) => value);

  const scale = {
    id: item.id,
    label: item.label,
    wording: null,
    loinc: [],
    options: options.map((option) => ({ ...option, loinc: [] })),
  };
  const { min = -Infinity, max = Infinity, wordsOnly } = source;
  const isOffered = (value: number) =>
    item.type === "number"
      ? value >= min && value <= max
      : (isOwnForm || !wordsOnly) && options.some((option) => option.value === value);
  const values = answerValues(answer, scale, { options: answerOptions, site: undefined });
  return values.map((value) => (isOffered(value) ? value : NaN));
}

export function reportsSelfHarm(item: Item, value: number): boolean {
  if (!asksOfSelfHarm(item) || Number.isNaN(value)) return false;
  if (item.type === "number") return value > 0;
  // A form may count from 1, or put "Yes" first.
  const denial =
    item.options.find(({ label }) => DENIAL.test(label)) ??
    (item.type === "ordinal" ? item.options[0] : undefined);
  return value !== denial?.value;
}

/** The codes and texts of a value of any type. */
function tokensOf(value: unknown): string[] {
  const own = typeof value === "number" ? value : number(object(value).value);
  const parts = [coding(value), ...codings(value)].flatMap(({ code, display }) => [code, display]);
  return [own?.toString(), string(value), conceptText(value), ...parts].flatMap((token) => token ?? []);
}
