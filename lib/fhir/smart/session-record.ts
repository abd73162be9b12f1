import { z } from "zod";
import type { LaunchStorage } from "./storage";
import { tokensSchema } from "./tokens";

const sessionRecord = z.object({
  issuer: z.string(),
  tokenUrl: z.string(),
  revocationUrl: z.string().nullable(),
  browser: z.string(),
  patientId: z.string(),
  encounterId: z.string().nullable(),
  user: z.string().nullable(),
  /** The absolute limit. The idle limit is the stored entry's expiry. */
  endsAt: z.number(),
  tokens: tokensSchema,
});

export type SessionRecord = z.infer<typeof sessionRecord>;

export type StoredSession = { readonly record: SessionRecord; readonly revision: number };

/** A record in a shape that this release does not know counts as ended: the user launches again. */
export function parseSession(value: string): SessionRecord | undefined {
  return sessionRecord.safeParse(JSON.parse(value)).data;
}

export async function readSession(storage: LaunchStorage, handle: string): Promise<StoredSession | null> {
  const stored = await storage.sessions.read(handle);
  if (stored === null) return null;
  const record = parseSession(stored.value);
  return record && record.endsAt > Date.now() ? { record, revision: stored.revision } : null;
}
