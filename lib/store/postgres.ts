import { Kysely, PostgresDialect, type PostgresPoolClient } from "kysely";
import pg from "pg";
import type { Database } from "./schema";

const LIMITS = { max: 10, connectionTimeoutMillis: 10_000, query_timeout: 30_000 };

export function connectPostgres(url: string): Database {
  const pool = new pg.Pool({ connectionString: url, application_name: "symptom-atlas", ...LIMITS });
  // A dropped connection emits an error that would end the process. The pool replaces it, and a query
  // that was using it fails by itself.
  pool.on("error", () => undefined).on("connect", (client) => client.on("error", () => undefined));
  const connect = async () => discardedOnError(await pool.connect());
  return new Kysely({ dialect: new PostgresDialect({ pool: { connect, end: () => pool.end() } }) });
}

/** Kysely would put a connection that timed out, or is closing, back in the pool. */
function discardedOnError(client: pg.PoolClient): PostgresPoolClient {
  let hasFailed = false;
  const query = (sql: string, parameters: unknown[]) =>
    client.query(sql, parameters).catch((error: unknown) => {
      hasFailed = true;
      // The driver's error can quote a whole row in its other fields, and errors are logged.
      throw new Error(error instanceof Error ? error.message : "The query failed.");
    });
  // The cast leaves out cursors, which the store does not use.
  return { query, release: () => client.release(hasFailed) } as unknown as PostgresPoolClient;
}
