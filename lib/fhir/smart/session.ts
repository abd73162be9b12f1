import { fingerprint } from "./browser";
import type { Ehr } from "./ehr";
import { callEhr } from "./http";
import type { Renew } from "./renewal";
import type { StoredSession } from "./session-record";
import type { LaunchStorage } from "./storage";
import { resolveWithin } from "./urls";

export type Session = {
  /** Stable for the session's life. Unlike the handle, it opens nothing. */
  readonly id: string;
  readonly ehr: Ehr;
  readonly patientId: string;
  readonly encounterId: string | null;
  /** The verified `fhirUser`, such as `Practitioner/7`, else `sub:` and the subject. Null without `openid`. */
  readonly user: string | null;
  /** As granted, which may be less than was asked. */
  readonly scopes: readonly string[];
  /**
   * A GET with the session's token. `url` is absolute, or relative to the FHIR base. Rejects on a URL
   * outside that base, a timeout or a network fault. Answers 401 once the token can't be renewed.
   */
  readonly fetch: (url: string, init: { signal: AbortSignal }) => Promise<Response>;
  /**
   * A POST of FHIR JSON under the same rules; `body` is the resource, or its text. It is sent again only
   * after a 401, so after a rejection the EHR may or may not have acted on it.
   */
  readonly post: (url: string, init: Post) => Promise<Response>;
};

type Post = { signal: AbortSignal; body: string | object; headers?: Readonly<Record<string, string>> };

const FHIR_JSON = "application/fhir+json";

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

  async function fetchWithToken(url: string, init: RequestInit): Promise<Response> {
    const target = resolveWithin(ehr.issuer, url);
    if (target === null) throw new TypeError("Refused to send the token outside the EHR's FHIR base.");
    const send = ({ record }: StoredSession) => {
      const headers = new Headers(init.headers);
      headers.set("accept", FHIR_JSON);
      headers.set("authorization", `Bearer ${record.tokens.access}`);
      return callEhr(target, { ...init, headers }, timeoutMs);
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
  const { patientId, encounterId, user, tokens } = opened.record;
  return {
    id: fingerprint(handle),
    ehr,
    patientId,
    encounterId,
    user,
    scopes: tokens.scopes,
    fetch: (url, { signal }) => fetchWithToken(url, { signal }),
    post(url, { signal, body, headers: extra }) {
      const headers = new Headers(extra);
      headers.set("content-type", FHIR_JSON);
      const text = typeof body === "string" ? body : JSON.stringify(body);
      return fetchWithToken(url, { method: "POST", signal, headers, body: text });
    },
  };
}
