import type { People } from "./people";
import { YES } from "./recode";
import type { Cycle } from "./table";

const FIRST_CYCLE: Cycle = "H";
const ICD_CODE = /^[A-Z]\d\d/i;

/** The survey asks for no psychiatric diagnosis. The nearest thing is the ICD-10-CM reason for a prescription. */
export const REASONS = {
  Depression: /^F3[23]|^F34\.?1/i,
  Anxiety: /^F4[01]/i,
  Insomnia: /^G47\.?0|^F51\.?0/i,
  "Bipolar disorder": /^F3[01]/i,
  Psychosis: /^F2\d/i,
};

/**
 * 1, 0 or NaN for each of `REASONS`. Someone with no prescription was never asked, and a prescription with no
 * reason could be for anything, so neither rules a diagnosis out.
 */
export function reasonsOf(medicines: People, id: number, cycle: Cycle): number[] {
  const isAsked = cycle >= FIRST_CYCLE && medicines.code(id, "RXDUSE") === YES;
  if (!isAsked) return Object.values(REASONS).map(() => NaN);
  const main = medicines.texts(id, "RXDRSC1");
  const codes = [...main, ...medicines.texts(id, "RXDRSC2"), ...medicines.texts(id, "RXDRSC3")];
  const otherwise = main.every((code) => ICD_CODE.test(code)) ? 0 : NaN;
  return Object.values(REASONS).map((pattern) => (codes.some((code) => pattern.test(code)) ? 1 : otherwise));
}
