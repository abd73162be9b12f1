/** "None" is not here: it is an answer to many questions. */
const SPELLINGS = new Set([
  "",
  "na",
  "n/a",
  "n.a.",
  "#n/a",
  "<na>",
  "nan",
  "null",
  "\\n",
  ".",
  "-",
  "--",
  "?",
]);

/** Whether a cell is blank, or one of the ways that spreadsheets and statistics programs write "no value". */
export function isMissing(cell: string): boolean {
  return SPELLINGS.has(cell.trim().toLowerCase());
}
