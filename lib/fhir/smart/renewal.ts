import { setTimeout as sleep } from "node:timers/promises";
import type { Ehr } from "./ehr";
import { readSession, type SessionRecord, type StoredSession } from "./session-record";
import type { LaunchStorage } from "./storage";
import { requestTokens, type Tokens } from "./tokens";

const POLL_MS = 25;
const RETRY_AFTER_MS = 15_000;

/** Gives the session after one attempt to renew it, by anyone, or null if it has ended. */
export type Renew = (ehr: Ehr, handle: string, seen: StoredSession) => Promise<StoredSession | null>;

/**
 * A refresh token may be single-use, and a second use may revoke the whole grant. So callers in one
 * process share a promise, and processes take a lease in the storage.
 */
export function createRenewal(storage: LaunchStorage, timeoutMs: number): Renew {
  const running = new Map<string, Promise<StoredSession | null>>();

  async function nextTokens(ehr: Ehr, { tokens, tokenUrl, patientId }: SessionRecord): Promise<Tokens> {
    const final = { ...tokens, refresh: null, renewAt: tokens.expiresAt };
    if (tokens.refresh === null) return final;
    const grant = { grant_type: "refresh_token", refresh_token: tokens.refresh };
    const reply = await requestTokens({ ehr, tokenUrl, timeoutMs }, grant, tokens);
    if (reply.kind === "granted") return (reply.patientId ?? patientId) === patientId ? reply.tokens : final;
    if (reply.problem === "ehr-refused") return final;
    return { ...tokens, renewAt: Math.min(Date.now() + RETRY_AFTER_MS, tokens.expiresAt) };
  }

  async function renew(ehr: Ehr, handle: string, { record, revision }: StoredSession) {
    for (;;) {
      // The lease outlasts the request, so it runs out only if its holder died.
      if (await storage.sessions.lease(handle, revision, Date.now() + 2 * timeoutMs)) {
        const renewed: SessionRecord = { ...record, tokens: await nextTokens(ehr, record) };
        const save = () => storage.sessions.replace(handle, revision, JSON.stringify(renewed));
        // This is the only copy of the new refresh token, so one dropped connection must not lose it.
        await save().catch(save);
      }
      const current = await readSession(storage, handle);
      if (current?.revision !== revision) return current;
      await sleep(POLL_MS);
    }
  }

  return (ehr, handle, seen) => {
    const key = `${handle} ${seen.revision}`;
    const attempt = running.get(key) ?? renew(ehr, handle, seen).finally(() => running.delete(key));
    running.set(key, attempt);
    return attempt;
  };
}
