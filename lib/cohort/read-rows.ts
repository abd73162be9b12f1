import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import Papa from "papaparse";
import { InputError } from "../engine/input-error";
import { columnKey } from "./column-key";
import { isMissing } from "./missing";

const SEPARATORS = [",", ";", "\t", "|"];
const HEADER_WITHIN_ROWS = 50;
const HEAD_CHARACTERS = 1 << 18;
const MAX_COLUMNS = 2_000;
const MAX_ROWS = 5_000_000;
const MAX_ROW_CHARACTERS = 1_000_000;

/** Takes one row's cells, untrimmed, with the row's number as a spreadsheet shows it. */
type RowReader = (cells: readonly string[], row: number) => void;

/** A file's bytes, unzipped when its name ends in `.gz`. */
export function openFile(path: string): Readable {
  const file = createReadStream(path);
  // A failure at either end surfaces when the result is read.
  return /\.gz$/i.test(path) ? pipeline(file, createGunzip({ chunkSize: 1 << 16 }), () => undefined) : file;
}

export function unreadable(path: string, cause: unknown): unknown {
  const code = cause instanceof Error && "code" in cause ? String(cause.code) : undefined;
  if (code === undefined) return cause;
  if (code === "ENOENT") return new InputError(`${path} does not exist.`);
  if (code === "EISDIR") return new InputError(`${path} is a folder. Name a file.`);
  if (code.startsWith("Z_")) return new InputError(`${path} is cut short or is not gzipped. Copy it again.`);
  return new InputError(`Can't read ${path} (${code}).`, { cause });
}

/**
 * Streams a delimited table. Its header is the row that names most of `expected`, which also settles the
 * separator and passes over any title. `start` takes the header and returns the reader of the rows below it.
 */
export async function readRows(
  path: string,
  expected: readonly string[],
  start: (header: readonly string[]) => RowReader,
): Promise<void> {
  const file = openFile(path).setEncoding("utf8");
  try {
    const chunks = file[Symbol.asyncIterator]() as AsyncIterableIterator<string>;
    let head = "";
    while (head.length < HEAD_CHARACTERS) {
      const next = await chunks.next();
      if (next.done) break;
      head += next.value;
    }
    head = head.replace(/^\uFEFF/, "");
    const layout = findLayout(path, head, expected);
    await parse(path, head, chunks, layout, checkRows(path, layout, start(layout.header)));
  } catch (error) {
    throw unreadable(path, error);
  } finally {
    file.destroy();
  }
}

interface Layout {
  readonly delimiter: string;
  readonly newline: "\n" | "\r";
  readonly header: readonly string[];
  readonly headerRow: number;
  /** The cells in a row: one more than the header's when every row ends with a separator. */
  readonly width: number;
}

const isEmpty = (cells: readonly string[]) => cells.every(isMissing);

function findLayout(path: string, head: string, expected: readonly string[]): Layout {
  if (head.trim() === "") throw new InputError(`${path} is empty.`);
  if (head.includes("\0")) throw new InputError(`${path} is not UTF-8 text. Save it as "CSV UTF-8".`);
  const keys = new Set(expected.map(columnKey));
  // Splitting on LF alone reads CRLF and mixed files too, since cells are trimmed.
  const newline = head.includes("\n") ? "\n" : "\r";
  let best = { named: 0, delimiter: "", at: 0, rows: [] as string[][] };
  for (const delimiter of SEPARATORS) {
    const rows = Papa.parse<string[]>(head, { delimiter, newline, preview: HEADER_WITHIN_ROWS }).data;
    for (const [at, cells] of rows.entries()) {
      const named = cells.filter((cell) => keys.has(columnKey(cell))).length;
      if (named > best.named) best = { named, delimiter, at, rows };
    }
  }
  const header = best.rows[best.at]?.map((name) => name.trim());
  if (!header) {
    throw new InputError(
      `${path} has no header in its first ${HEADER_WITHIN_ROWS} rows. It needs one that names its columns, ` +
        `such as ${expected.slice(0, 3).join(", ")}, with commas, semicolons or tabs between them.`,
    );
  }
  checkHeader(path, header);
  const below = best.rows.slice(best.at + 1).filter((cells) => !isEmpty(cells));
  const trailing = below.every((cells) => cells.length === header.length + 1 && cells.at(-1)?.trim() === "");
  const width = header.length + Number(below.length > 1 && trailing);
  return { delimiter: best.delimiter, newline, header, headerRow: best.at + 1, width };
}

function checkHeader(path: string, header: readonly string[]): void {
  if (header.length > MAX_COLUMNS) {
    throw new InputError(`${path} has ${header.length} columns. The limit is ${MAX_COLUMNS}.`);
  }
  const seen = new Map<string, number>();
  for (const [at, name] of header.entries()) {
    const first = seen.get(columnKey(name));
    if (first !== undefined && name !== "") {
      throw new InputError(
        `${path}: columns ${first + 1} and ${at + 1} are both named "${name}". Rename one.`,
      );
    }
    seen.set(columnKey(name), at);
  }
}

function checkRows(path: string, { header, headerRow, width }: Layout, read: RowReader): RowReader {
  const named = header.findLastIndex((name) => name !== "") + 1;
  return (cells, row) => {
    if (row <= headerRow || isEmpty(cells)) return;
    if (row > MAX_ROWS) throw new InputError(`${path} has more than ${MAX_ROWS} rows, which is the limit.`);
    // Exports joined end to end repeat their header.
    if (header.every((name, at) => cells[at]?.trim() === name)) return;
    if (cells.length !== width && cells.length !== named) {
      throw new InputError(
        `${path}, row ${row}: ${cells.length} cells where the header has ${header.length}. ` +
          "Look for a missing cell, or a separator inside text that has no quotes.",
      );
    }
    read(cells, row);
  };
}

function parse(
  path: string,
  head: string,
  rest: AsyncIterable<string>,
  { delimiter, newline }: Layout,
  read: RowReader,
): Promise<void> {
  let rows = 0;
  let parsed = 0;
  const badQuote = (row: number) =>
    new InputError(`${path}, row ${row}: a quote opens and never closes. Close it, or remove it.`);

  async function* text() {
    yield head;
    let sent = head.length;
    for await (const chunk of rest) {
      // Papa reads an unfinished row again with each chunk, so an endless one must stop early.
      if (sent - parsed > MAX_ROW_CHARACTERS) throw badQuote(rows + 1);
      sent += chunk.length;
      yield chunk;
    }
  }

  return new Promise((resolve, reject) => {
    Papa.parse<string[]>(Readable.from(text(), { highWaterMark: 1 }), {
      delimiter,
      newline,
      chunk({ data, errors, meta }) {
        // An error past the last whole row is only the chunk's edge.
        const broken = errors.find(({ row = 0 }) => row < data.length);
        if (broken) throw badQuote(rows + (broken.row ?? 0) + 1);
        for (const cells of data) read(cells, ++rows);
        parsed = meta.cursor;
      },
      complete: () => resolve(),
      error: reject,
    });
  });
}
