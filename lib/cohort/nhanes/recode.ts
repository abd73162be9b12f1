import type { Cycle } from "./table";

/** One person's raw code for a variable, or NaN. */
export type Codes = (variable: string) => number;

/** Turns CDC's codes into an item's value. NaN is refused, not known or not asked. */
export type Recode = (codes: Codes, cycle: Cycle) => number;

export const YES = 1;
export const NO = 2;

/** Lists the codes that mean 0, 1, 2 and so on. Any other code, a refusal included, is no answer. */
export function levels(variable: string, ...order: readonly (number | readonly number[])[]): Recode {
  const values = new Map(
    order.flatMap((codes, value) => [codes].flat().map((code) => [code, value] as const)),
  );
  return (codes) => values.get(codes(variable)) ?? NaN;
}

export const yesNo = (variable: string) => levels(variable, NO, YES);

/** A count or measure, capped at `cap`. Refusal codes start at `refused`. */
export function amount(variable: string, refused: number, cap = Infinity): Recode {
  return (codes) => (codes(variable) < refused ? Math.min(codes(variable), cap) : NaN);
}

/** Yes if any is yes; no only if all are no. */
export function anyOf(...variables: readonly string[]): Recode {
  return (codes) => {
    const answers = variables.map(codes);
    return answers.includes(YES) ? 1 : answers.every((answer) => answer === NO) ? 0 : NaN;
  };
}

/** Uses `later` from `first` on, where CDC replaced a variable. */
export function changesAt(first: Cycle, earlier: Recode, later: Recode): Recode {
  return (codes, cycle) => (cycle < first ? earlier : later)(codes, cycle);
}

/** A question that was skipped because earlier answers had settled it takes its lowest value. */
export function zeroWhen(settled: (codes: Codes, cycle: Cycle) => boolean, recode: Recode): Recode {
  return (codes, cycle) => {
    const value = recode(codes, cycle);
    return Number.isNaN(value) && settled(codes, cycle) ? 0 : value;
  };
}

export function allNo(...variables: readonly string[]) {
  return (codes: Codes) => variables.every((variable) => codes(variable) === NO);
}
