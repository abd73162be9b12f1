import { contentOf, sealFor } from "./patient-rows";
import type { Database, Tables } from "./schema";
import type { Vault } from "./vault";

type NewFiling = {
  readonly id: string;
  readonly issuer: string;
  readonly patientId: string;
  readonly user: string | null;
  readonly content: string;
};

export type Filing = NewFiling & {
  /** 1 when created, and one more after each update. */
  readonly version: number;
  /** An ISO 8601 instant. */
  readonly createdAt: string;
};

/** What prescribers record for the chart. Rows outlive sessions, and never expire. */
export function filingTable(db: Database, vault: Vault) {
  const rowWith = (id: string) =>
    db.selectFrom("filings").selectAll().where("id", "=", id).executeTakeFirst();
  const rowsFor = (issuer: string, patientId: string) =>
    db.selectFrom("filings").where("issuer", "=", issuer).where("patient_id", "=", patientId);
  const toFiling = (row: Tables["filings"]): Filing => ({
    id: row.id,
    issuer: row.issuer,
    patientId: row.patient_id,
    user: row.user_id,
    content: contentOf(vault, row),
    version: row.version,
    createdAt: row.created_at,
  });

  return {
    /** False if the id is taken, and that row is left as it was. */
    async create({ id, issuer, patientId, user, content }: NewFiling): Promise<boolean> {
      const keys = { id, issuer, patient_id: patientId };
      const created = await db
        .insertInto("filings")
        .values({
          ...keys,
          user_id: user,
          sealed: sealFor(vault, keys, content),
          version: 1,
          created_at: new Date().toISOString(),
          ordinal: rowsFor(issuer, patientId).select(({ fn }) => fn.countAll<number>().as("earlier")),
        })
        .onConflict((conflict) => conflict.column("id").doNothing())
        .returning("id")
        .executeTakeFirst();
      return created !== undefined;
    },

    async get(id: string): Promise<Filing | null> {
      const row = await rowWith(id);
      return row ? toFiling(row) : null;
    },

    /** Newest first, even if two instances' clocks disagree. */
    async listFor(issuer: string, patientId: string): Promise<Filing[]> {
      const rows = await rowsFor(issuer, patientId)
        .selectAll()
        .orderBy("ordinal", "desc")
        .orderBy("created_at", "desc")
        .execute();
      return rows.map(toFiling);
    },

    /** False, with nothing changed, unless the row is still at `expectedVersion`. */
    async update(id: string, expectedVersion: number, content: string): Promise<boolean> {
      const row = await rowWith(id);
      if (!row) return false;
      const { numUpdatedRows } = await db
        .updateTable("filings")
        .where("id", "=", id)
        .where("version", "=", expectedVersion)
        .set({ sealed: sealFor(vault, row, content), version: expectedVersion + 1 })
        .executeTakeFirstOrThrow();
      return numUpdatedRows > 0;
    },
  };
}
