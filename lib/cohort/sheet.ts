import { InputError } from "../engine/input-error";
import { Column } from "./column";
import { columnKey, sameName } from "./column-key";
import { NumberReader } from "./numbers";
import { readRows } from "./read-rows";
import { OTHER_SPELLINGS, standardNames } from "./standard-names";

const MAX_CELLS = 400_000_000;

/** What to keep of a column: its text, its answers without some codes for "missing", or nothing. */
export type Keep = "text" | { readonly missing: readonly (string | number)[] } | null;

/** The columns of a table that were asked for, found by name however it is spelled. */
export class Sheet {
  readonly numbers: NumberReader;
  header: readonly string[] = [];
  /** Each person's row in the file. */
  readonly rows: number[] = [];
  /** From a header as written to the name that it has here. */
  private renamed: ReadonlyMap<string, string> = new Map();
  private readonly answerColumns = new Map<string, Column>();
  private readonly textColumns = new Map<string, string[]>();

  private constructor(readonly path: string) {
    this.numbers = new NumberReader(path);
  }

  /** `expected` are names by which to know the header, and are never renamed. */
  static async read(path: string, expected: readonly string[], keep: (name: string) => Keep): Promise<Sheet> {
    const sheet = new Sheet(path);
    await readRows(path, [...expected, ...OTHER_SPELLINGS], (written) => {
      sheet.renamed = standardNames(written, expected);
      const header = written.map((name) => sheet.renamed.get(name) ?? name);
      sheet.header = header.filter((name) => name !== "");
      const answers: { at: number; column: Column }[] = [];
      const texts: { at: number; column: string[] }[] = [];
      for (const [at, name] of header.entries()) {
        const kept = name === "" ? null : keep(name);
        if (kept === "text") {
          const column: string[] = [];
          sheet.textColumns.set(columnKey(name), column);
          texts.push({ at, column });
        } else if (kept) {
          const column = new Column(name, sheet.numbers, kept.missing);
          sheet.answerColumns.set(columnKey(name), column);
          answers.push({ at, column });
        }
      }
      return (cells, row) => {
        if (sheet.rows.push(row) * answers.length > MAX_CELLS) {
          throw new InputError(`${path} has more than ${MAX_CELLS} answers, which is the limit.`);
        }
        for (const { at, column } of answers) column.push(cells[at] ?? "", row);
        for (const { at, column } of texts) column.push(cells[at]?.trim() ?? "");
      };
    });
    if (sheet.rows.length === 0) throw new InputError(`${path} has a header and no rows.`);
    return sheet;
  }

  get notes(): string[] {
    const pairs = [...this.renamed].map(([written, name]) => `"${written}" as ${name}`);
    return pairs.length > 0 ? [`Read ${pairs.join(", ")}.`] : [];
  }

  has(name: string): boolean {
    return this.header.some(sameName(name));
  }

  answers(name: string): Column | undefined {
    return this.answerColumns.get(columnKey(name));
  }

  texts(name: string): readonly string[] | undefined {
    return this.textColumns.get(columnKey(name));
  }

  cellError(person: number, column: string, problem: string): InputError {
    const [written = column] = [...this.renamed].find(([, name]) => name === column) ?? [];
    return new InputError(`${this.path}, row ${this.rows[person] ?? "?"}, column "${written}": ${problem}`);
  }
}
