import type { Ehr } from "./ehr";
import { callEhr } from "./http";
import type { Renew } from "./renewal";
import type { StoredSession } from "./session-record";
import type { LaunchStorage } from "./storage";
import { resolveWithin } from "./urls";

export type Session = {
  readonly ehr: Ehr;
  readonly patientId: string;
  /** The verified `fhirUser`, such as `Practitioner/7`, else `sub:` and the subject. Null without `openid`. */
  readonly user: string | null;
  /** As granted, which may be less than was asked. */
  readonly scopes: readonly string[];
  /**
   * A GET with the session's token. `url` is absolute, or relative to the FHIR base. Rejects on a URL
   * outside that base, a timeout or a network fault. Answers 401 once the token can't be renewed.
   */
  readonly fetch: (url: string, init: { signal: AbortSignal }) => Promise<Response>;
};

/** Wraps a stored session so that its tokens stay inside. Null if it has no usable token. */
export async function openSession(
  context: { ehr: Ehr; handle: string; storage: LaunchStorage; renew: Renew; timeoutMs: number },
  stored: StoredSession,
): Promise<Session | null> {
  const { ehr, handle, storage, renew, timeoutMs } = context;
  let latest: StoredSession | null = stored;

  async function usable(): Promise<StoredSession | null> {
    if (latest && latest.record.tokens.renewAt <= Date.now()) latest = await renew(ehr, handle, latest);
    return latest && latest.record.tokens.expiresAt > Date.now() ? latest : null;
  }

  /** The session with a token other than the one that the EHR has just rejected. */
  async function replacing(rejected: StoredSession): Promise<StoredSession | null> {
    const renewed = (latest = await renew(ehr, handle, rejected));
    if (renewed?.record.tokens.access !== rejected.record.tokens.access) return renewed;
    if (renewed.record.tokens.refresh === null) await storage.sessions.remove(handle);
    return null;
  }

  async function fetchWithToken(url: string, { signal }: { signal: AbortSignal }): Promise<Response> {
    const target = resolveWithin(ehr.issuer, url);
    if (target === null) throw new TypeError("Refused to send the token outside the EHR's FHIR base.");
    const send = ({ record }: StoredSession) => {
      const headers = { accept: "application/fhir+json", authorization: `Bearer ${record.tokens.access}` };
      return callEhr(target, { headers, signal }, timeoutMs);
    };

    const first = await usable();
    if (first === null) return new Response(null, { status: 401 });
    const response = await send(first);
    const second = response.status === 401 ? await replacing(first) : null;
    if (second === null) return response;
    await response.body?.cancel();
    return send(second);
  }

  const opened = await usable();
  if (opened === null) return null;
  const { patientId, user, tokens } = opened.record;
  return { ehr, patientId, user, scopes: tokens.scopes, fetch: fetchWithToken };
}
