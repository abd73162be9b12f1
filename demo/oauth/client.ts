import type { ClientMetadata } from "oidc-provider";

/** How the app is registered to prove itself at the token endpoint. */
export type Client =
  | { readonly method: "public" }
  | { readonly method: "secret"; readonly secret: string }
  | { readonly method: "private_key_jwt"; readonly jwksUrl: string };

/** A client with no user, which signs for `system/` scopes. A wait that is left out is the mode's. */
export interface Backend {
  readonly jwksUrl: string;
  /** How long an export takes. */
  readonly exportSeconds?: number;
  readonly retryAfterSeconds?: number;
  /** Whether an export's files take the token. They do by default. */
  readonly requiresAccessToken?: boolean;
}

const CLIENT_METHODS = {
  public: { oauth: "none", capability: "client-public" },
  secret: { oauth: "client_secret_basic", capability: "client-confidential-symmetric" },
  private_key_jwt: { oauth: "private_key_jwt", capability: "client-confidential-asymmetric" },
} as const;

export const ASSERTION_ALGORITHMS = ["RS384", "ES384"] as const;

const ASSERTION_SECONDS = 300;

/** The ways in which the registered clients prove themselves. */
export function methodsOf({ client, backend }: { client: Client; backend?: Backend }) {
  const methods = new Set([client.method, ...(backend ? ["private_key_jwt" as const] : [])]);
  return [...methods].map((method) => CLIENT_METHODS[method]);
}

/** What SMART asks of an assertion beyond RFC 7523, which oidc-provider checks. */
export function meetsSmart(
  { exp, aud }: Record<string, unknown>,
  { typ, kid, jku }: Record<string, unknown>,
  { tokenUrl, jwksUrl }: { tokenUrl: string; jwksUrl: string | undefined },
): boolean {
  const isBrief = Number(exp) <= Date.now() / 1000 + ASSERTION_SECONDS;
  return isBrief && aud === tokenUrl && typ === "JWT" && kid !== undefined && (jku ?? jwksUrl) === jwksUrl;
}

export function credentials(client: Client): Partial<ClientMetadata> {
  return {
    token_endpoint_auth_method: CLIENT_METHODS[client.method].oauth,
    ...(client.method === "secret" && { client_secret: client.secret }),
    ...(client.method === "private_key_jwt" && { jwks_uri: client.jwksUrl }),
  };
}
