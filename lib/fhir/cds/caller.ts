import { createRemoteJWKSet, customFetch, decodeJwt, decodeProtectedHeader, errors, jwtVerify } from "jose";
import type { JWTPayload, JWTVerifyGetKey, JWTVerifyOptions } from "jose";
import { object } from "../chart/elements";
import type { Ehr } from "../smart/ehr";
import { requestJson } from "../smart/http";
import { Refusal } from "./refusal";

export interface UsedTokens {
  claim(issuer: string, jti: string, expiresAt: number): Promise<boolean>;
}

const ALGORITHMS = ["RS", "PS", "ES"].flatMap((family) => [256, 384, 512].map((bits) => `${family}${bits}`));
const CLOCK_SKEW_SECONDS = 60;
/** Whatever `exp` says, so that a used `jti` need not be kept for longer. */
const MAX_AGE_SECONDS = 600;
const KEYS = {
  timeoutMs: 3000,
  /** A withdrawn key stops working within this time. */
  cacheMs: 300_000,
  /** Anyone can send an unknown `kid`, so it asks for the set again only this often. */
  cooldownMs: 5000,
};

/** Names the EHR that signed a call to `url`, or refuses: https://cds-hooks.org/specification/current/#trusting-cds-clients */
export function callerCheck(ehrs: readonly Ehr[], usedTokens: UsedTokens) {
  const trusted = ehrs.flatMap((ehr) => {
    if (!ehr.cdsHooks) return [];
    const { issuer, audience, jwksUrls } = ehr.cdsHooks;
    return jwksUrls.map((jwksUrl) => ({ ehr, issuer, audience, jwksUrl, keys: keySet(jwksUrl) }));
  });

  return async (authorization: string | null, url: string): Promise<Ehr> => {
    const { jwt, iss, jku } = unverified(authorization);
    const signers = trusted.filter(({ issuer, jwksUrl }) => issuer === iss && (jku ?? jwksUrl) === jwksUrl);
    let refusal = new Refusal(401, "The JWT's iss or jku is not in any EHR's cdsHooks setting.");

    for (const { ehr, issuer, audience, keys } of signers) {
      const claims = await verify(jwt, keys, { issuer, audience: [url, audience ?? url] });
      if (claims instanceof Refusal) {
        // A set that could not be read may hold the key.
        if (refusal.status !== 503) refusal = claims;
        continue;
      }
      const { jti, iat = 0, exp = 0 } = claims;
      if (typeof jti !== "string" || jti === "") throw new Refusal(401, "The JWT has no jti.");
      const refusedFrom = Math.min(exp, iat + MAX_AGE_SECONDS) + CLOCK_SKEW_SECONDS + 1;
      if (await usedTokens.claim(issuer, jti, refusedFrom * 1000)) return ehr;
      throw new Refusal(401, "The JWT's jti was used before. Sign a new JWT for each call.");
    }
    throw refusal;
  };
}

function unverified(authorization: string | null) {
  const jwt = /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1] ?? "";
  try {
    const { kid, jku } = decodeProtectedHeader(jwt);
    if (typeof kid === "string") return { jwt, jku, iss: decodeJwt(jwt).iss };
  } catch {
    // Not a JWT.
  }
  throw new Refusal(401, "Send a signed JWT with a kid, as a bearer token in the Authorization header.");
}

async function verify(
  jwt: string,
  keys: JWTVerifyGetKey,
  expected: JWTVerifyOptions,
): Promise<JWTPayload | Refusal> {
  try {
    const { payload } = await jwtVerify(jwt, keys, {
      ...expected,
      algorithms: ALGORITHMS,
      typ: "JWT",
      requiredClaims: ["exp", "iat"],
      maxTokenAge: MAX_AGE_SECONDS,
      clockTolerance: CLOCK_SKEW_SECONDS,
    });
    return payload;
  } catch (error) {
    if (error instanceof Refusal) return error;
    if (error instanceof errors.JWTClaimValidationFailed || error instanceof errors.JWTExpired)
      return new Refusal(401, `The JWT's ${error.claim} is missing or not accepted.`);
    return new Refusal(401, "The JWT is not signed, with RSA or ECDSA, by a key in the EHR's key set.");
  }
}

function keySet(url: string): JWTVerifyGetKey {
  let failedAt = -Infinity;
  return createRemoteJWKSet(new URL(url), {
    cacheMaxAge: KEYS.cacheMs,
    cooldownDuration: KEYS.cooldownMs,
    async [customFetch]() {
      // The library cools down only after a success.
      if (Date.now() - failedAt >= KEYS.cooldownMs) {
        const reply = await requestJson(url, KEYS.timeoutMs);
        if (reply.kind === "ok" && Array.isArray(object(reply.body).keys)) return Response.json(reply.body);
        failedAt = Date.now();
      }
      throw new Refusal(503, "The EHR's key set could not be read. Check cdsHooks.jwksUrls.");
    },
  });
}
