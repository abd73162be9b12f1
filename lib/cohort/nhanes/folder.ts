import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { InputError } from "../../engine/input-error";
import { openFile, readRows, unreadable } from "../read-rows";
import type { Table, TableSource } from "./table";
import { parseXpt } from "./xpt";

/** Where a folder has several forms of a table, CDC's own comes first. */
const ENDINGS = [".xpt", ".xpt.gz", ".csv", ".csv.gz"];

export async function folderSource(folder: string): Promise<TableSource> {
  const names = await readdir(folder).catch((cause: unknown) => {
    throw new InputError(`${folder} is not a folder that can be read.`, { cause });
  });
  const files = new Map(names.map((name) => [name.toLowerCase(), join(folder, name)]));
  return {
    place: `in ${folder}`,
    async read(table, cycle) {
      const [path] = ENDINGS.flatMap((ending) => files.get(`${table}_${cycle}${ending}`.toLowerCase()) ?? []);
      if (path === undefined) return null;
      return /\.xpt(\.gz)?$/i.test(path) ? readXpt(path) : readCsv(path);
    },
  };
}

async function readXpt(path: string): Promise<Table> {
  try {
    return parseXpt(await buffer(openFile(path)), path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

async function readCsv(path: string): Promise<Table> {
  let header: readonly string[] = [];
  const rows: (readonly string[])[] = [];
  await readRows(path, ["SEQN"], (names) => {
    header = names;
    return (cells) => rows.push(cells);
  });
  return { header, rows };
}
