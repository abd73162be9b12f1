import { createRemoteJWKSet, customFetch } from "jose";
import { z } from "zod";
import type { Ehr } from "./ehr";
import { requestJson } from "./http";
import { failed, type Failure } from "./problem";
import { isSecureUrl } from "./urls";

const CACHE_MS = 10 * 60_000;

export type IdentityProvider = {
  readonly issuer: string;
  readonly keys: ReturnType<typeof createRemoteJWKSet>;
};

export type AuthServer = {
  readonly kind: "found";
  readonly authorizeUrl: string;
  readonly tokenUrl: string;
  readonly revocationUrl: string | null;
  readonly pkceMethods: readonly string[];
  readonly capabilities: readonly string[];
  /** Null when the app does not ask for `openid`. */
  readonly identity: IdentityProvider | null;
};

const endpoint = z.string().refine(isSecureUrl);

const smartConfiguration = z.object({
  authorization_endpoint: endpoint,
  token_endpoint: endpoint,
  code_challenge_methods_supported: z.array(z.string()).refine((methods) => methods.includes("S256")),
  revocation_endpoint: endpoint.nullable().catch(null),
  capabilities: z.array(z.string()).catch([]),
  issuer: endpoint.optional().catch(undefined),
  jwks_uri: endpoint.optional().catch(undefined),
});

const openIdConfiguration = z.object({ issuer: endpoint, jwks_uri: endpoint });

/** Finds an EHR's authorization server. Launches at one moment share a request; only success is kept. */
export function createDiscovery(timeoutMs: number): (ehr: Ehr) => Promise<AuthServer | Failure> {
  const cache = new Map<Ehr, { until: number; result: Promise<AuthServer | Failure> }>();

  async function wellKnown<T>(base: string, name: string, schema: z.ZodType<T>) {
    const reply = await requestJson(`${base.replace(/\/$/, "")}/.well-known/${name}`, timeoutMs);
    if (reply.kind === "unreachable") return failed("ehr-unreachable");
    const parsed = reply.kind === "ok" ? schema.safeParse(reply.body) : undefined;
    return parsed?.success ? ({ kind: "read", document: parsed.data } as const) : failed("ehr-unsupported");
  }

  function identityProvider(issuer: string, keysUrl: string): IdentityProvider {
    const keys = createRemoteJWKSet(new URL(keysUrl), {
      // The keys leave the cache with the rest of this discovery. An unknown key id means that the EHR
      // has rotated; only its token endpoint can present one, so there is no flood to cool down.
      cacheMaxAge: Infinity,
      cooldownDuration: 0,
      [customFetch]: async (url) => {
        const reply = await requestJson(url, timeoutMs);
        return reply.kind === "ok" ? Response.json(reply.body ?? null) : Response.error();
      },
    });
    return { issuer, keys };
  }

  async function discover(ehr: Ehr): Promise<AuthServer | Failure> {
    const smart = await wellKnown(ehr.issuer, "smart-configuration", smartConfiguration);
    if (smart.kind === "failed") return smart;
    const {
      authorization_endpoint: authorizeUrl,
      token_endpoint: tokenUrl,
      revocation_endpoint: revocationUrl,
      code_challenge_methods_supported: pkceMethods,
      capabilities,
      jwks_uri: keysUrl,
    } = smart.document;
    const found = {
      kind: "found",
      authorizeUrl,
      tokenUrl,
      revocationUrl,
      pkceMethods,
      capabilities,
    } as const;
    if (!ehr.scopes.includes("openid")) return { ...found, identity: null };

    const issuer = ehr.openIdIssuer ?? smart.document.issuer;
    if (issuer === undefined) return failed("ehr-unsupported");
    if (issuer === smart.document.issuer && keysUrl !== undefined) {
      return { ...found, identity: identityProvider(issuer, keysUrl) };
    }
    const openId = await wellKnown(issuer, "openid-configuration", openIdConfiguration);
    if (openId.kind === "failed") return openId;
    return { ...found, identity: identityProvider(openId.document.issuer, openId.document.jwks_uri) };
  }

  return async (ehr) => {
    const cached = cache.get(ehr);
    if (cached && cached.until > Date.now()) return cached.result;
    const result = discover(ehr);
    cache.set(ehr, { until: Date.now() + CACHE_MS, result });
    if ((await result).kind === "failed") cache.delete(ehr);
    return result;
  };
}
