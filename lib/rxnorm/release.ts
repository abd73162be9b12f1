import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import yauzl from "yauzl";
import { InputError } from "../engine/input-error";

const COLUMNS = { "RXNCONSO.RRF": 18, "RXNREL.RRF": 16 };
type Table = keyof typeof COLUMNS;

/** Above the tables of the full release, which is several times the prescribable one. */
const MAX_GIGABYTES = 2;

/** Streams one table of a release, which is NLM's zip file or a folder that it was unpacked into. */
export async function readTable(
  release: string,
  table: Table,
  onRow: (row: string[]) => void,
): Promise<void> {
  let input: Readable | undefined;
  try {
    input = await ((await stat(release)).isDirectory() ? openInFolder : openInZip)(release, table);
    let line = 0;
    for await (const text of createInterface({ input, crlfDelay: Infinity })) {
      line++;
      // Trimming takes a byte order mark too.
      const row = text.trim().split("|");
      if (row.length >= COLUMNS[table]) onRow(row);
      else if (text.trim() !== "") {
        throw new InputError(
          `${table}, line ${line}: not ${COLUMNS[table]} columns parted by "|". The file was cut short or changed. Download the release again.`,
        );
      }
    }
  } catch (cause) {
    if (cause instanceof InputError || !(cause instanceof Error)) throw cause;
    const { code } = cause as NodeJS.ErrnoException;
    const reason = code === "ENOENT" ? "there is no such file or folder" : cause.message.replace(/\.$/, "");
    throw new InputError(
      `Cannot read ${release}: ${reason}. Name NLM's whole zip file, or its unpacked folder.`,
      { cause },
    );
  } finally {
    input?.destroy();
  }
}

async function openInFolder(folder: string, table: Table): Promise<Readable> {
  const path = join(folder, locate(folder, table, await readdir(folder, { recursive: true })));
  checkSize(table, (await stat(path)).size);
  return createReadStream(path);
}

async function openInZip(path: string, table: Table): Promise<Readable> {
  const zip = await yauzl.openPromise(path, { autoClose: false });
  try {
    const entries = new Map<string, yauzl.Entry>();
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
    const entry = entries.get(locate(path, table, [...entries.keys()])) as yauzl.Entry;
    checkSize(table, entry.uncompressedSize);
    return await zip.openReadStreamPromise(entry);
  } finally {
    // An open stream keeps the file open until it ends.
    zip.close();
  }
}

/** The full release holds the prescribable one in a deeper folder, so the shallowest copy is taken. */
function locate(release: string, table: Table, paths: readonly string[]): string {
  const steps = (path: string) => path.toUpperCase().split(/[/\\]/);
  const [found, another] = paths
    .filter((path) => steps(path).at(-1) === table)
    .sort((a, b) => steps(a).length - steps(b).length);
  if (found === undefined) {
    throw new InputError(
      `${release} holds no ${table}. Name RxNorm_full_prescribe_<date>.zip, or its unpacked folder.`,
    );
  }
  if (another !== undefined && steps(another).length === steps(found).length) {
    throw new InputError(`${release} holds more than one release (${found}, ${another}). Name one of them.`);
  }
  return found;
}

function checkSize(table: Table, bytes: number): void {
  if (bytes > MAX_GIGABYTES * 2 ** 30)
    throw new InputError(`${table} is over the limit of ${MAX_GIGABYTES} GB.`);
}
