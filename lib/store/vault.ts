import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from "node:crypto";

const FORMAT = "v1";
const CIPHER = "aes-256-gcm";
const TAG = { authTagLength: 16 };

export type Vault = ReturnType<typeof createVault>;

/** Protects one table's rows, under keys of that table's own. */
export function createVault(secret: string, table: string) {
  const derive = (use: string) =>
    Buffer.from(hkdfSync("sha256", secret, "", `symptom-atlas ${table} ${use}`, 32));
  const idKey = derive("ids");
  const valueKey = derive("values");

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

    /** Null if the value was altered, or copied from another row. */
    open(id: string, sealed: string): string | null {
      const [format, ...parts] = sealed.split(".");
      const [nonce, body, tag] = parts.map((part) => Buffer.from(part, "base64url"));
      if (format !== FORMAT || !nonce || !body || !tag) return null;
      try {
        const decipher = createDecipheriv(CIPHER, valueKey, nonce, TAG)
          .setAAD(Buffer.from(id))
          .setAuthTag(tag);
        return Buffer.concat([decipher.update(body), decipher.final()]).toString();
      } catch {
        return null;
      }
    },
  };
}
