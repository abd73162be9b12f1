import type { ClientMetadata } from "oidc-provider";

/** How the app is registered to prove itself at the token endpoint. */
export type Client =
  | { readonly method: "public" }
  | { readonly method: "secret"; readonly secret: string }
  | { readonly method: "private_key_jwt"; readonly jwksUrl: string };

export const CLIENT_METHODS = {
  public: { oauth: "none", capability: "client-public" },
  secret: { oauth: "client_secret_basic", capability: "client-confidential-symmetric" },
  private_key_jwt: { oauth: "private_key_jwt", capability: "client-confidential-asymmetric" },
} as const;

export const ASSERTION_ALGORITHMS = ["RS384", "ES384"] as const;

export function credentials(client: Client): Partial<ClientMetadata> {
  return {
    token_endpoint_auth_method: CLIENT_METHODS[client.method].oauth,
    ...(client.method === "secret" && { client_secret: client.secret }),
    ...(client.method === "private_key_jwt" && { jwks_uri: client.jwksUrl }),
  };
}
