import { z } from "zod";
import { clientCredentials } from "./client-authentication";
import type { Ehr } from "./ehr";
import { requestJson } from "./http";
import { failed, type Failure } from "./problem";

const RENEW_AHEAD_MS = 60_000;
const ASSUMED_LIFETIME_SECONDS = 300;

export const tokensSchema = z.object({
  access: z.string(),
  refresh: z.string().nullable(),
  scopes: z.array(z.string()).readonly(),
  renewAt: z.number(),
  expiresAt: z.number(),
});

export type Tokens = z.infer<typeof tokensSchema>;

const optionalText = z
  .string()
  .nullish()
  .transform((text) => (text === "" || text === null ? undefined : text));

const tokenResponse = z.object({
  // Anything else would make `fetch` throw an error that quotes the token.
  access_token: z.string().regex(/^[\x21-\x7e]+$/),
  token_type: z.string().regex(/^bearer$/i),
  expires_in: z.coerce.number().positive().catch(ASSUMED_LIFETIME_SECONDS),
  scope: optionalText,
  refresh_token: optionalText,
  id_token: optionalText,
  patient: optionalText,
  encounter: optionalText.catch(undefined),
});

type Granted = {
  readonly kind: "granted";
  readonly tokens: Tokens;
  readonly patientId: string | undefined;
  readonly encounterId: string | undefined;
  readonly idToken: string | undefined;
};

/** Redeems a code or a refresh token. What the EHR leaves out of its answer stays as in `before`. */
export async function requestTokens(
  { ehr, tokenUrl, timeoutMs }: { ehr: Ehr; tokenUrl: string; timeoutMs: number },
  grant: Record<string, string>,
  before: Pick<Tokens, "scopes" | "refresh">,
): Promise<Granted | Failure> {
  const { headers, fields } = await clientCredentials(ehr, tokenUrl);
  const askedAt = Date.now();
  const reply = await requestJson(tokenUrl, timeoutMs, {
    headers,
    body: new URLSearchParams({ ...grant, ...fields }),
  });
  if (reply.kind !== "ok") return failed(reply.kind === "refused" ? "ehr-refused" : "ehr-unreachable");
  const { data } = tokenResponse.safeParse(reply.body);
  if (!data) return failed("bad-token");

  const lifetime = data.expires_in * 1000;
  const tokens = {
    access: data.access_token,
    refresh: data.refresh_token ?? before.refresh,
    scopes: data.scope?.match(/\S+/g) ?? before.scopes,
    renewAt: askedAt + Math.max(lifetime - RENEW_AHEAD_MS, lifetime / 2),
    expiresAt: askedAt + lifetime,
  };
  return {
    kind: "granted",
    tokens,
    patientId: data.patient,
    encounterId: data.encounter,
    idToken: data.id_token,
  };
}
