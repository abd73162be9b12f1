import { createPublicKey, randomUUID } from "node:crypto";
import { calculateJwkThumbprint, exportJWK, SignJWT, type JSONWebKeySet } from "jose";
import type { Ehr, SigningKey } from "./ehr";

/** SMART allows five minutes at most, by the EHR's clock. */
const ASSERTION_LIFETIME = "4 minutes";

/** The key's id is its thumbprint, so every instance agrees on it and a new key never reuses one. */
async function publicJwk({ alg, privateKey }: SigningKey) {
  const jwk = await exportJWK(createPublicKey(privateKey));
  return { ...jwk, kid: await calculateJwkThumbprint(jwk), alg, use: "sig" };
}

export async function publicKeySet(ehrs: readonly Ehr[]): Promise<JSONWebKeySet> {
  const keys = ehrs.flatMap(({ authentication }) => ("keys" in authentication ? authentication.keys : []));
  const jwks = await Promise.all(keys.map(publicJwk));
  return { keys: [...new Map(jwks.map((jwk) => [jwk.kid, jwk])).values()] };
}

/** What a token request adds to say which client it comes from, whatever the grant. */
export async function clientCredentials(
  { clientId, authentication }: Ehr,
  tokenUrl: string,
): Promise<{ headers: Record<string, string>; fields: Record<string, string> }> {
  switch (authentication.method) {
    case "public":
      return { headers: {}, fields: { client_id: clientId } };
    case "secret": {
      // RFC 6749 2.3.1 encodes both halves first, which matters for a secret with "+" or "%" in it.
      const pair = [clientId, authentication.secret.export().toString()].map(encodeURIComponent).join(":");
      return { headers: { authorization: `Basic ${btoa(pair)}` }, fields: {} };
    }
    case "private_key_jwt": {
      const [key] = authentication.keys;
      const assertion = await new SignJWT({ iss: clientId, sub: clientId, aud: tokenUrl, jti: randomUUID() })
        .setProtectedHeader({ typ: "JWT", alg: key.alg, kid: (await publicJwk(key)).kid })
        .setIssuedAt()
        .setExpirationTime(ASSERTION_LIFETIME)
        .sign(key.privateKey);
      const type = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";
      return { headers: {}, fields: { client_assertion_type: type, client_assertion: assertion } };
    }
  }
}
