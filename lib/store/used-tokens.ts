import { createHash } from "node:crypto";
import type { Database } from "./schema";

/** The ids of signed requests, kept until they expire so that none is accepted twice. */
export function usedTokenTable(db: Database) {
  return {
    /** True for one caller, on any instance, until `expiresAt` (milliseconds since the epoch). */
    async claim(issuer: string, jti: string, expiresAt: number): Promise<boolean> {
      // Not keyed by the secret: a rotation must not make old tokens new again.
      const id = createHash("sha256")
        .update(JSON.stringify([issuer, jti]))
        .digest("base64url");
      const expiry = { expires_at: Math.min(Math.ceil(expiresAt), Number.MAX_SAFE_INTEGER) };
      const claimed = await db
        .insertInto("used_tokens")
        .values({ id, ...expiry })
        .onConflict((conflict) =>
          conflict.column("id").doUpdateSet(expiry).where("used_tokens.expires_at", "<=", Date.now()),
        )
        .returning("id")
        .executeTakeFirst();
      return claimed !== undefined;
    },
  };
}
