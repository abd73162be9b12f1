import { Migrator, type Kysely, type Migration } from "kysely";

/** Times are milliseconds since the epoch. They are only compared in SQL: `pg` reads a bigint as text. */
type SealedRow = { id: string; sealed: string; expires_at: number };

export type Database = Kysely<{
  launches: SealedRow;
  sessions: SealedRow & { revision: number; leased_until: number };
  access_log: {
    id: string;
    seen_at: string;
    issuer: string;
    user_id: string | null;
    patient_id: string;
    model_id: string;
  };
}>;

/**
 * Append only: a released migration never changes. Use only what SQLite and PostgreSQL share, and
 * make each step repeatable, since Kysely runs SQLite's outside a transaction.
 */
const MIGRATIONS: Record<string, Migration> = {
  "001-sessions-and-access-log": {
    async up({ schema }) {
      const sealedTable = (name: string) =>
        schema
          .createTable(name)
          .ifNotExists()
          .addColumn("id", "text", (column) => column.primaryKey())
          .addColumn("sealed", "text", (column) => column.notNull())
          .addColumn("expires_at", "bigint", (column) => column.notNull());
      const index = (table: string, ...columns: string[]) =>
        schema
          .createIndex([table, ...columns].join("_"))
          .ifNotExists()
          .on(table)
          .columns(columns)
          .execute();

      await sealedTable("launches").execute();
      await sealedTable("sessions")
        .addColumn("revision", "integer", (column) => column.notNull())
        .addColumn("leased_until", "bigint", (column) => column.notNull())
        .execute();
      await schema
        .createTable("access_log")
        .ifNotExists()
        .addColumn("id", "text", (column) => column.primaryKey())
        .addColumn("seen_at", "text", (column) => column.notNull())
        .addColumn("issuer", "text", (column) => column.notNull())
        .addColumn("user_id", "text")
        .addColumn("patient_id", "text", (column) => column.notNull())
        .addColumn("model_id", "text", (column) => column.notNull())
        .execute();
      await index("launches", "expires_at");
      await index("sessions", "expires_at");
      await index("access_log", "patient_id", "seen_at");
    },
  },
};

export async function migrate(db: Database): Promise<void> {
  const provider = { getMigrations: () => Promise.resolve(MIGRATIONS) };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (!(error instanceof Error)) return;
  const isNewer = /previously executed migration .* is missing/.test(error.message);
  throw isNewer ? new Error("a newer release of Symptom Atlas has written to it") : error;
}
