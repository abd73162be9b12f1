import { existsSync } from "node:fs";
import { chmod, mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { Kysely, SqliteDialect } from "kysely";
import type { Database } from "./schema";

export async function connectSqlite(path: string): Promise<Database> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  if (!existsSync(path)) await writeFile(path, "", { flag: "a", mode: 0o600 });
  const database = new Sqlite(path);
  // This read fails on a file that is no database, which is then left as it was.
  database.pragma("schema_version");
  // SQLite gives the journal the mode of the main file.
  await chmod(path, 0o600);
  database.pragma("journal_mode = WAL");
  // An access that was logged must survive a power cut.
  database.pragma("synchronous = FULL");
  return new Kysely({ dialect: new SqliteDialect({ database }) });
}
