import type { Database } from "./schema";
import type { Vault } from "./vault";

/** Each change is one conditional statement, so instances that share the database need no other lock. */
export function sessionTable(db: Database, vault: Vault) {
  const updateLive = (handle: string) =>
    db.updateTable("sessions").where("id", "=", vault.id(handle)).where("expires_at", ">", Date.now());

  return {
    async create(
      handle: string,
      value: string,
      expiresAt: number,
      { browser, owner }: { browser: string; owner: string },
    ): Promise<void> {
      const id = vault.id(handle);
      await db
        .insertInto("sessions")
        .values({
          id,
          sealed: vault.seal(id, value),
          expires_at: expiresAt,
          revision: 0,
          leased_until: 0,
          browser_id: vault.id(browser),
          owner_id: vault.id(owner),
        })
        .execute();
    },

    async takeFrom(browsers: readonly string[], exceptOwner?: string): Promise<string[]> {
      const held = db.deleteFrom("sessions").where("browser_id", "in", browsers.map(vault.id));
      const ending = exceptOwner === undefined ? held : held.where("owner_id", "!=", vault.id(exceptOwner));
      const rows = await ending.returning(["id", "sealed"]).execute();
      return rows.flatMap(({ id, sealed }) => vault.open(id, sealed) ?? []);
    },

    async read(handle: string): Promise<{ value: string; revision: number } | null> {
      const id = vault.id(handle);
      const row = await db
        .selectFrom("sessions")
        .select(["sealed", "revision"])
        .where("id", "=", id)
        .where("expires_at", ">", Date.now())
        .executeTakeFirst();
      if (!row) return null;
      const value = vault.open(id, row.sealed);
      return value === null ? null : { value, revision: row.revision };
    },

    async extend(handle: string, expiresAt: number): Promise<void> {
      await updateLive(handle).set({ expires_at: expiresAt }).execute();
    },

    async lease(handle: string, revision: number, until: number): Promise<boolean> {
      const { numUpdatedRows } = await updateLive(handle)
        .where("revision", "=", revision)
        .where("leased_until", "<=", Date.now())
        .set({ leased_until: until })
        .executeTakeFirstOrThrow();
      return numUpdatedRows > 0;
    },

    async replace(handle: string, revision: number, value: string): Promise<void> {
      await updateLive(handle)
        .where("revision", "=", revision)
        .set({ sealed: vault.seal(vault.id(handle), value), revision: revision + 1, leased_until: 0 })
        .execute();
    },

    async remove(handle: string): Promise<void> {
      await db.deleteFrom("sessions").where("id", "=", vault.id(handle)).execute();
    },
  };
}
