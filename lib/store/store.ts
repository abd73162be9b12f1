import { existsSync } from "node:fs";
import { chmod, mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { Kysely, SqliteDialect } from "kysely";
import { InputError } from "../engine/input-error";
import { accessLog } from "./access-log";
import { assessmentLog } from "./assessments";
import { filingTable } from "./filings";
import { launchTable } from "./launches";
import { migrate, type Database } from "./schema";
import { sessionTable } from "./sessions";
import { usedTokenTable } from "./used-tokens";
import { createVault } from "./vault";

const SWEEP_EVERY_MS = 60_000;

export type Store = {
  readonly launches: ReturnType<typeof launchTable>;
  readonly sessions: ReturnType<typeof sessionTable>;
  readonly accessLog: ReturnType<typeof accessLog>;
  readonly usedTokens: ReturnType<typeof usedTokenTable>;
  readonly assessments: ReturnType<typeof assessmentLog>;
  readonly filings: ReturnType<typeof filingTable>;
  close(): Promise<void>;
};

/** The only code that knows which database this is. */
async function connect(path: string): Promise<Database> {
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

async function sweep(db: Database): Promise<void> {
  for (const table of ["launches", "sessions", "used_tokens"] as const) {
    await db.deleteFrom(table).where("expires_at", "<=", Date.now()).execute();
  }
}

/** Opens the database, creating or upgrading it as needed. */
export async function openStore(
  path: string,
  secret: string,
  previousSecrets: readonly string[] = [],
): Promise<Store> {
  let db: Database | undefined;
  try {
    db = await connect(path);
    await migrate(db);
    await sweep(db);
    return storeOn(db, secret, previousSecrets);
  } catch (error) {
    await db?.destroy();
    const cause = error instanceof Error ? error.message : String(error);
    throw new InputError(
      `Cannot open the database ${path}: ${cause}. Check "database" in the configuration.`,
    );
  }
}

function storeOn(db: Database, secret: string, previousSecrets: readonly string[]): Store {
  // Every query ignores expired rows, so a sweep that fails can wait for the next.
  const sweeper = setInterval(() => void sweep(db).catch(() => undefined), SWEEP_EVERY_MS).unref();
  return {
    launches: launchTable(db, createVault(secret, "launches")),
    sessions: sessionTable(db, createVault(secret, "sessions")),
    accessLog: accessLog(db),
    usedTokens: usedTokenTable(db),
    assessments: assessmentLog(db, createVault(secret, "assessments", previousSecrets)),
    filings: filingTable(db, createVault(secret, "filings", previousSecrets)),
    close() {
      clearInterval(sweeper);
      return db.destroy();
    },
  };
}
