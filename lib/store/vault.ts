import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from "node:crypto";

const FORMAT = "v1";
const CIPHER = "aes-256-gcm";
const TAG = { authTagLength: 16 };

export type Vault = ReturnType<typeof createVault>;

/** Protects one table's rows, under keys of that table's own. Previous secrets only open. */
export function createVault(secret: string, table: string, previousSecrets: readonly string[] = []) {
  const derive = (use: string, from = secret) =>
    Buffer.from(hkdfSync("sha256", from, "", `symptom-atlas ${table} ${use}`, 32));
  const idKey = derive("ids");
  const valueKey = derive("values");
  const openingKeys = [valueKey, ...previousSecrets.map((previous) => derive("values", previous))];

  return {
    /** A row's id. It can't be turned back into the state or handle that it stands for. */
    id: (key: string): string => createHmac("sha256", idKey).update(key).digest("base64url"),

    seal(id: string, value: string): string {
      const nonce = randomBytes(12);
      const cipher = createCipheriv(CIPHER, valueKey, nonce, TAG).setAAD(Buffer.from(id));
      const body = Buffer.concat([cipher.update(value), cipher.final()]);
      return [FORMAT, ...[nonce, body, cipher.getAuthTag()].map((part) => part.toString("base64url"))].join(
        ".",
      );
    },

    /** Null if the value was altered, copied from another row, or sealed under an unknown secret. */
    open(id: string, sealed: string): string | null {
      const [format, ...parts] = sealed.split(".");
      const [nonce, body, tag] = parts.map((part) => Buffer.from(part, "base64url"));
      if (format !== FORMAT || !nonce || !body || !tag) return null;
      for (const key of openingKeys) {
        try {
          const decipher = createDecipheriv(CIPHER, key, nonce, TAG).setAAD(Buffer.from(id)).setAuthTag(tag);
          return Buffer.concat([decipher.update(body), decipher.final()]).toString();
        } catch {
          continue;
        }
      }
      return null;
    },
  };
}
