import type { Database } from "./schema";
import type { Vault } from "./vault";

/** Launches that have gone to the EHR and not yet come back. */
export function launchTable(db: Database, vault: Vault) {
  return {
    async create(state: string, value: string, expiresAt: number): Promise<void> {
      const id = vault.id(state);
      await db
        .insertInto("launches")
        .values({ id, sealed: vault.seal(id, value), expires_at: expiresAt })
        .execute();
    },

    async take(state: string): Promise<string | null> {
      const id = vault.id(state);
      const row = await db
        .deleteFrom("launches")
        .where("id", "=", id)
        .where("expires_at", ">", Date.now())
        .returning("sealed")
        .executeTakeFirst();
      return row ? vault.open(id, row.sealed) : null;
    },
  };
}
