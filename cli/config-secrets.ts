import { createPrivateKey, createSecretKey, type KeyObject } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import type { SigningKey } from "../lib/fhir/smart/ehr";
import type { Location } from "../lib/store/store";

export type Env = Readonly<Record<string, string | undefined>>;

const MIN_SECRET_LENGTH = 32;

function refuse(context: z.RefinementCtx, message: string, ...path: string[]): never {
  context.addIssue({ code: "custom", message, path });
  return z.NEVER;
}

/** Secret files usually end in a newline that is no part of the secret. */
function readSecretFile(path: string): string {
  try {
    return readFileSync(path, "utf8").trim();
  } catch {
    return "";
  }
}

const unreadable = (path: string) => `Put the secret in ${path}, and let the server's user read that file.`;

/** Parses the environment. */
export const encryptionSecret = z
  .object({ SYMPTOM_ATLAS_SECRET: z.string().default(""), SYMPTOM_ATLAS_SECRET_FILE: z.string().default("") })
  .transform(({ SYMPTOM_ATLAS_SECRET: value, SYMPTOM_ATLAS_SECRET_FILE: file }, context) => {
    const name = file ? "SYMPTOM_ATLAS_SECRET_FILE" : "SYMPTOM_ATLAS_SECRET";
    if (value && file) return refuse(context, "Set this or SYMPTOM_ATLAS_SECRET, not both.", name);
    const secret = file ? readSecretFile(file) : value.trim();
    if (secret.length >= MIN_SECRET_LENGTH) return secret;
    if (file && !secret) return refuse(context, unreadable(file), name);
    const fix = `Give a random secret of at least ${MIN_SECRET_LENGTH} characters, as from \`openssl rand -base64 32\`.`;
    return refuse(context, fix, name);
  });

const WHERE = 'Say where the secret is, as { "env": "VARIABLE_NAME" } or { "file": "path" }.';

/** The configuration says where a secret is, and never holds one. */
export function secretSource(env: Env, folder: string) {
  return z
    .strictObject(
      { env: z.string(WHERE).regex(/^\w+$/, WHERE).optional(), file: z.string(WHERE).optional() },
      WHERE,
    )
    .transform(({ env: name, file }, context) => {
      if (name && !file)
        return (env[name] ?? "").trim() || refuse(context, `Set ${name} in the environment.`);
      if (!file || name) return refuse(context, WHERE);
      const path = resolve(folder, file);
      return readSecretFile(path) || refuse(context, unreadable(path));
    });
}

/** An "@" past the host means that a password's "/", "?" or "#" was left bare, and has cut the URL there. */
function isPostgresUrl(text: string): boolean {
  return URL.canParse(text) && /^postgres(ql)?:\/\/[^/?#]*([/?][^@#]*)?$/.test(text);
}

/** A path means SQLite. A PostgreSQL URL holds a password, so it is given as every other secret is. */
export function databaseSchema(env: Env, folder: string) {
  const source = secretSource(env, folder);
  return z.unknown().transform((value, context): Location => {
    if (typeof value === "string" && !/^\s*(:memory:)?\s*$|:\/\//.test(value))
      return resolve(folder, value.trim());
    if (typeof value !== "object" || value === null) {
      const fix =
        'Give the path of a SQLite file, or say where a PostgreSQL URL is: { "env": "DATABASE_URL" }.';
      return refuse(context, fix);
    }
    const { data: url, error } = source.safeParse(value);
    if (error)
      return refuse(context, error.issues.find(({ code }) => code !== "unrecognized_keys")?.message ?? WHERE);
    if (isPostgresUrl(url)) return createSecretKey(url, "utf8");
    return refuse(
      context,
      "Make it hold postgres://USER:PASSWORD@HOST/NAME, with the user and password percent-encoded.",
    );
  });
}

/** SMART allows RS384 and ES384. */
function signingKey(pem: string): SigningKey | null {
  let privateKey: KeyObject;
  try {
    privateKey = createPrivateKey(pem);
  } catch {
    return null;
  }
  const { namedCurve, modulusLength = 0 } = privateKey.asymmetricKeyDetails ?? {};
  if (namedCurve === "secp384r1") return { alg: "ES384", privateKey };
  return privateKey.asymmetricKeyType === "rsa" && modulusLength >= 2048
    ? { alg: "RS384", privateKey }
    : null;
}

export function authenticationSchema(env: Env, folder: string) {
  const source = secretSource(env, folder);
  const key = source.transform(
    (pem, context) =>
      signingKey(pem) ??
      refuse(
        context,
        "Give a private key as PEM, with no passphrase: RSA of 2048 bits or more, or EC on P-384.",
      ),
  );
  return z.discriminatedUnion(
    "method",
    [
      z.strictObject({ method: z.literal("public") }),
      z.strictObject({
        method: z.literal("secret"),
        secret: source.transform((secret) => createSecretKey(secret, "utf8")),
      }),
      z.strictObject({
        method: z.literal("private_key_jwt"),
        keys: z.tuple([key], key, 'List the private keys, the signing one first: [{ "file": "key.pem" }].'),
      }),
    ],
    'Give { "method": "public" }, or the method "secret" or "private_key_jwt" with its credentials.',
  );
}
