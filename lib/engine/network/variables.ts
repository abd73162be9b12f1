import type { InstrumentId } from "../instruments/instrument";
import type { Cohort, Item } from "./cohort";
import type { Respondent } from "./ranking";

/** One person's variables: an answer for each item, then each instrument's total. NaN is absent. */
export type Values = Float64Array;

export interface Total {
  readonly instrument: InstrumentId;
  readonly variable: number;
  readonly members: readonly number[];
  /** The fewest answers that give a prorated total: 7 of the PHQ-9's 9, 5 of the GAD-7's 7. */
  readonly needed: number;
  readonly max: number;
}

export function totalsOf(items: readonly Item[]): Total[] {
  return [...new Set(items.flatMap((item) => item.addsTo ?? []))].map((instrument, index) => {
    const members = items.flatMap((item, variable) => (item.addsTo === instrument ? [variable] : []));
    const max = members.reduce(
      (total, member) => total + (items[member]!.options.at(-1)?.value ?? Infinity),
      0,
    );
    return {
      instrument,
      variable: items.length + index,
      members,
      needed: Math.ceil(0.7 * members.length),
      max,
    };
  });
}

export function isDemographic({ id }: Item): boolean {
  return id === "age" || id === "sex";
}

export function isSymptom(item: Item): boolean {
  return item.role === "symptom" && !isDemographic(item);
}

export function answerInWords({ options }: Item, value: number): string {
  return options.find((option) => option.value === value)?.label ?? String(value);
}

export function countAnswered(values: Values, variables: readonly number[]): number {
  let answered = 0;
  for (const variable of variables) if (!Number.isNaN(values[variable])) answered++;
  return answered;
}

/** Reads people's variables, from a chart or a cohort alike. An answer that an item does not offer is absent. */
export function valueReader(items: readonly Item[]) {
  const totals = totalsOf(items);
  const offered = items.map((item) =>
    item.type === "number" ? null : item.options.map(({ value }) => value),
  );

  function read(answer: (variable: number) => number, stated: (instrument: InstrumentId) => number): Values {
    const values = new Float64Array(items.length + totals.length);
    for (let variable = 0; variable < items.length; variable++) {
      values[variable] = accepted(answer(variable), offered[variable]!);
    }
    for (const { instrument, variable, members, needed, max } of totals) {
      const answered = countAnswered(values, members);
      const sum = members.reduce((total, member) => total + (values[member]! || 0), 0);
      const total = answered >= needed ? (sum * members.length) / answered : stated(instrument);
      values[variable] = total >= 0 && total <= max ? total : NaN;
    }
    return values;
  }

  return {
    ofRespondent({ age, sex, answers, totals: stated }: Respondent): Values {
      const answer = (variable: number) => {
        const { id } = items[variable]!;
        if (id === "sex") return sex === null ? NaN : Number(sex === "female");
        return (id === "age" ? age : answers[id]) ?? NaN;
      };
      return read(answer, (instrument) => stated[instrument] ?? NaN);
    },
    /** The cohort's columns are those of `items`. */
    ofRow({ columns, totals: stated }: Pick<Cohort, "columns" | "totals">, row: number): Values {
      return read(
        (variable) => columns[variable]![row]!,
        (instrument) => stated[instrument]?.[row] ?? NaN,
      );
    },
  };
}

function accepted(answer: number, offered: readonly number[] | null): number {
  if (offered === null) return Number.isFinite(answer) ? answer : NaN;
  // A cohort's columns are single precision.
  for (const value of offered) if (value === answer || Math.fround(value) === answer) return value;
  return NaN;
}
