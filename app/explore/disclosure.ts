import type { Model } from "../../lib/engine/network/model";
import { count, percent } from "../../lib/engine/report/wording";

const FEWEST_SHOWN = 11;
export const ROUNDED_TO = 10;

/** A number that may be shown, or `null` for one that is hidden. Charts are given nothing else. */
export type Shown = number | null;

export type Disclosure = ReturnType<typeof disclosureFor>;

export function disclosureFor({ population }: Pick<Model, "population">) {
  const isSmall = (people: number) => !population.public && people < FEWEST_SHOWN;
  /** Hidden too when the rest are few. */
  const part = (cases: number, among: number): Shown =>
    isSmall(cases) || (cases < among && isSmall(among - cases)) ? null : cases;

  return {
    people: (people: number): Shown => (isSmall(people) ? null : people),
    part,
    /** NaN for a share of nobody. */
    share: (cases: number, among: number): Shown => (part(cases, among) === null ? null : cases / among),
    /** The shares of groups whose sum is known: one hidden alone could be worked out, so another goes with it. */
    shares(parts: readonly (readonly [cases: number, among: number])[]): Shown[] {
      const hidden = parts.filter(([cases, among]) => part(cases, among) === null);
      const [smallest] = parts.filter((each) => !hidden.includes(each)).sort(([a], [b]) => a - b);
      if (hidden.length === 1 && smallest) hidden.push(smallest);
      return parts.map((each) => (hidden.includes(each) ? null : each[0] / each[1]));
    },
    /** For a diagram, which would mislead without its large counts. Rounding them guards the hidden ones. */
    flows(people: readonly (readonly number[])[]): Shown[][] {
      const step = people.flat().some(isSmall) ? ROUNDED_TO : 1;
      return people.map((row) =>
        row.map((value) => (isSmall(value) ? null : step * Math.ceil(value / step))),
      );
    },
    /** A row's or a column's total would give away its one hidden count, so the next smallest goes with it. */
    table(people: readonly (readonly number[])[]): Shown[][] {
      const rows = people.map((row) => row.map((value) => ({ value, hidden: isSmall(value) })));
      const columns = (rows[0] ?? []).map((_, at) => rows.flatMap((row) => row[at] ?? []));
      const lines = [...rows, ...columns].filter((line) => line.length > 1);
      const exposed = () => lines.find((line) => line.filter(({ hidden }) => hidden).length === 1);
      for (let line = exposed(); line; line = exposed())
        line.filter(({ hidden }) => !hidden).reduce((a, b) => (b.value < a.value ? b : a)).hidden = true;
      return rows.map((row) => row.map(({ value, hidden }) => (hidden ? null : value)));
    },
  };
}

export function asCount(people: Shown): string {
  return people === null ? "Hidden" : count(people);
}

export function asPercent(share: Shown): string {
  if (share === null) return "Hidden";
  return Number.isNaN(share) ? "Nobody" : percent(share);
}

/** The entry with the highest value that may be shown. */
export function highest<T>(
  entries: readonly T[],
  valueOf: (entry: T) => Shown,
): (T & { value: number }) | undefined {
  return entries
    .map((entry) => ({ ...entry, value: valueOf(entry) ?? NaN }))
    .filter(({ value }) => !Number.isNaN(value))
    .sort((a, b) => b.value - a.value)[0];
}
