import Papa from "papaparse";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../engine/input-error";

/** `null` and NaN are written blank. */
export type Cell = string | number | null;

/** Papa's own pattern misses a formula that runs over several lines. */
const FORMULA = /^[=+\-@\t\r]/;

/** Writes a CSV whole or not at all. Text that a spreadsheet would run as a formula gets a leading `'`. */
export async function writeTable(
  path: string,
  header: readonly string[],
  rows: Iterable<readonly Cell[]>,
): Promise<void> {
  const line = (cells: readonly Cell[]) =>
    Papa.unparse([cells.map((cell) => (Number.isNaN(cell) ? null : cell))], { escapeFormulae: FORMULA });
  const lines = [line(header), ...Array.from(rows, line), ""];
  try {
    await writeFileAtomic(path, lines.join("\n"));
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw new InputError(
      `Can't write ${path} (${code ?? "failed"}). Name a file in a folder you can write to.`,
      {
        cause,
      },
    );
  }
}
