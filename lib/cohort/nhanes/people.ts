import { InputError } from "../../engine/input-error";
import { isMissing } from "../missing";
import type { Table } from "./table";

/** A table's rows by respondent. */
export class People {
  /** Variables that were asked for and that the table lacks. */
  readonly absent = new Set<string>();
  private readonly columns: ReadonlyMap<string, number>;
  private readonly rows = new Map<number, Table["rows"][number][]>();

  constructor(
    private readonly name: string,
    { header, rows }: Table,
    required: readonly string[],
  ) {
    this.columns = new Map(header.map((variable, at) => [variable.toUpperCase(), at]));
    const lacking = ["SEQN", ...required].filter((variable) => !this.columns.has(variable));
    if (lacking.length > 0)
      throw new InputError(`${name} lacks ${lacking.join(", ")}. Use CDC's whole table.`);
    if (rows.length === 0) throw new InputError(`${name} has no rows. Download it again.`);
    for (const row of rows) {
      const id = this.number(row, "SEQN");
      if (Number.isNaN(id))
        throw new InputError(`${name} has a row with no SEQN. Use CDC's table as published.`);
      this.rows.set(id, [...(this.rows.get(id) ?? []), row]);
    }
  }

  get ids(): number[] {
    return [...this.rows.keys()].sort((a, b) => a - b);
  }

  has(id: number): boolean {
    return this.rows.has(id);
  }

  /** NaN when the person has no row or no answer. */
  code(id: number, variable: string): number {
    const row = this.rows.get(id)?.[0];
    return row ? this.number(row, variable) : NaN;
  }

  /** A text variable from each of the person's rows. */
  texts(id: number, variable: string): string[] {
    return (this.rows.get(id) ?? []).map((row) => String(this.cell(row, variable)).trim());
  }

  private cell(row: Table["rows"][number], variable: string): string | number {
    const at = this.columns.get(variable);
    if (at === undefined) this.absent.add(variable);
    return row[at ?? -1] ?? "";
  }

  private number(row: Table["rows"][number], variable: string): number {
    const cell = this.cell(row, variable);
    if (typeof cell === "string" && isMissing(cell)) return NaN;
    const value = Number(cell);
    if (typeof cell === "string" && Number.isNaN(value)) {
      throw new InputError(
        `${this.name}: ${variable} holds "${cell}". Use CDC's numeric codes, not their labels.`,
      );
    }
    // Some XPT readers write zero as 5.4e-79, and CSVs made with them keep it.
    return Math.abs(value) < 1e-70 ? 0 : value;
  }
}
