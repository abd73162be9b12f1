import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { onTestFinished } from "vitest";
import { openStore } from "../store";

/** A path in a folder that is deleted after the test. */
export function scratchDatabase() {
  const folder = mkdtempSync(join(tmpdir(), "atlas-store-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "atlas.sqlite");
}

export async function openTestStore(
  path = scratchDatabase(),
  secret = "a secret that is only for these tests",
  previousSecrets = [],
) {
  const store = await openStore(path, secret, previousSecrets);
  onTestFinished(() => store.close());
  return store;
}

/** A second connection, which sees the rows as they are stored. */
export function inspect(path) {
  const db = new Sqlite(path);
  onTestFinished(() => void db.close());
  return db;
}

/** All that a stolen disk would give: the database and its journal. */
export function bytesOnDisk(path) {
  const folder = dirname(path);
  return readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "latin1"))
    .join("");
}
