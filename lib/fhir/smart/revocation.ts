import { clientCredentials } from "./client-authentication";
import type { Ehr } from "./ehr";
import { requestJson } from "./http";
import type { SessionRecord } from "./session-record";

/** RFC 7009. Both tokens, since a server need not end one with the other. */
export async function revokeTokens(ehr: Ehr, record: SessionRecord, timeoutMs: number): Promise<void> {
  const { revocationUrl, tokenUrl, tokens } = record;
  if (revocationUrl === null) return;
  for (const [hint, token] of Object.entries({
    refresh_token: tokens.refresh,
    access_token: tokens.access,
  })) {
    if (token === null) continue;
    const { headers, fields } = await clientCredentials(ehr, tokenUrl);
    const body = new URLSearchParams({ token, token_type_hint: hint, ...fields });
    await requestJson(revocationUrl, timeoutMs, { headers, body });
  }
}
