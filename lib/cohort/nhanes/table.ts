/** One of CDC's tables as it was published. A missing number is NaN, `NA` or blank. */
export interface Table {
  readonly header: readonly string[];
  readonly rows: readonly (readonly (string | number)[])[];
}

export const FIRST_YEARS = { D: 2005, E: 2007, F: 2009, G: 2011, H: 2013, I: 2015, J: 2017 } as const;

export type Cycle = keyof typeof FIRST_YEARS;

/** Where tables come from. */
export interface TableSource {
  /** Completes "DEMO_G is not …". */
  readonly place: string;
  /** Resolves to `null` only when the table is not there; a damaged one is an error. */
  readonly read: (table: string, cycle: Cycle) => Promise<Table | null>;
}
