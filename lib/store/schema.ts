import { Migrator, type ColumnDefinitionBuilder, type Kysely, type Migration } from "kysely";

/** Times are milliseconds since the epoch. They are only compared in SQL: `pg` reads a bigint as text. */
type SealedRow = { id: string; sealed: string; expires_at: number };

/** Rows that are kept for good. Their times are ISO 8601 instants, which people can query. */
type PatientRow = { id: string; issuer: string; user_id: string | null; patient_id: string };

export type Tables = {
  launches: SealedRow;
  sessions: SealedRow & { revision: number; leased_until: number; browser_id: string; owner_id: string };
  used_tokens: { id: string; expires_at: number };
  access_log: PatientRow & { seen_at: string; model_id: string };
  assessments: PatientRow & {
    shown_at: string;
    encounter_id: string | null;
    model_id: string;
    channel: "screen" | "note" | "cds-hooks";
    sealed: string;
  };
  filings: PatientRow & { created_at: string; ordinal: number; version: number; sealed: string };
};

export type Database = Kysely<Tables>;

/**
 * Append only: a released migration never changes. Use only what SQLite and PostgreSQL share, and
 * make each step repeatable, since Kysely runs SQLite's outside a transaction.
 */
const MIGRATIONS: Record<string, Migration> = {
  "001-first-release": {
    async up({ schema }) {
      const required = (column: ColumnDefinitionBuilder) => column.notNull();
      const table = (name: string) =>
        schema
          .createTable(name)
          .ifNotExists()
          .addColumn("id", "text", (column) => column.primaryKey());
      const expiringTable = (name: string) => table(name).addColumn("expires_at", "bigint", required);
      const patientTable = (name: string) =>
        table(name)
          .addColumn("issuer", "text", required)
          .addColumn("user_id", "text")
          .addColumn("patient_id", "text", required);
      const index = (name: string, ...columns: string[]) =>
        schema
          .createIndex([name, ...columns].join("_"))
          .ifNotExists()
          .on(name)
          .columns(columns);

      const steps = [
        expiringTable("launches").addColumn("sealed", "text", required),
        expiringTable("sessions")
          .addColumn("sealed", "text", required)
          .addColumn("revision", "integer", required)
          .addColumn("leased_until", "bigint", required)
          .addColumn("browser_id", "text", required)
          .addColumn("owner_id", "text", required),
        expiringTable("used_tokens"),
        patientTable("access_log")
          .addColumn("seen_at", "text", required)
          .addColumn("model_id", "text", required),
        patientTable("assessments")
          .addColumn("shown_at", "text", required)
          .addColumn("encounter_id", "text")
          .addColumn("model_id", "text", required)
          .addColumn("channel", "text", required)
          .addColumn("sealed", "text", required),
        patientTable("filings")
          .addColumn("created_at", "text", required)
          .addColumn("ordinal", "integer", required)
          .addColumn("version", "integer", required)
          .addColumn("sealed", "text", required),
        index("launches", "expires_at"),
        index("sessions", "expires_at"),
        index("sessions", "browser_id"),
        index("used_tokens", "expires_at"),
        index("access_log", "patient_id", "seen_at"),
        index("assessments", "patient_id", "shown_at"),
        index("filings", "patient_id"),
      ];
      for (const step of steps) await step.execute();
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
