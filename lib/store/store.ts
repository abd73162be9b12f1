import type { KeyObject } from "node:crypto";
import { InputError } from "../engine/input-error";
import { accessLog } from "./access-log";
import { assessmentLog } from "./assessments";
import { filingTable } from "./filings";
import { launchTable } from "./launches";
import { connectPostgres } from "./postgres";
import { migrate, type Database } from "./schema";
import { sessionTable } from "./sessions";
import { connectSqlite } from "./sqlite";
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

/** A SQLite file's path, or a PostgreSQL URL in a form that no logger can print. */
export type Location = string | KeyObject;

async function sweep(db: Database): Promise<void> {
  for (const table of ["launches", "sessions", "used_tokens"] as const) {
    await db.deleteFrom(table).where("expires_at", "<=", Date.now()).execute();
  }
}

/** Opens the database, creating or upgrading it as needed. */
export async function openStore(
  location: Location,
  secret: string,
  previousSecrets: readonly string[] = [],
): Promise<Store> {
  let db: Database | undefined;
  try {
    db =
      typeof location === "string"
        ? await connectSqlite(location)
        : connectPostgres(location.export().toString());
    await migrate(db);
    await sweep(db);
    return storeOn(db, secret, previousSecrets);
  } catch (error) {
    await db?.destroy();
    // A refused connection to a host with two addresses has a code and no message.
    const { message, code = "unknown cause" } = error as NodeJS.ErrnoException;
    const name = typeof location === "string" ? `the database ${location}` : "the PostgreSQL database";
    throw new InputError(`Cannot open ${name}: ${message || code}. Check "database" in the configuration.`);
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
