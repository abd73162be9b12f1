import { jwtVerify } from "jose";
import type { IdentityProvider } from "./discovery";
import type { Ehr } from "./ehr";

const CLOCK_SKEW_SECONDS = 60;

/** Fetches the EHR's signing keys unless they are at hand. False if they could not be had. */
export async function loadKeys(provider: IdentityProvider | null): Promise<boolean> {
  if (provider === null || provider.keys.fresh) return true;
  return provider.keys.reload().then(
    () => true,
    () => false,
  );
}

/**
 * The user that an id_token names, or null if it fails OpenID Connect Core 3.1.3.7. A key set
 * admits only asymmetric algorithms, so `none` and HS256 fail with the rest.
 */
export async function verifiedUser(
  idToken: string,
  provider: IdentityProvider,
  ehr: Ehr,
): Promise<string | null> {
  const verified = await jwtVerify(idToken, provider.keys, {
    issuer: provider.issuer,
    audience: ehr.clientId,
    requiredClaims: ["exp", "iat"],
    clockTolerance: CLOCK_SKEW_SECONDS,
  }).catch(() => null);
  if (verified === null) return null;

  const { sub, azp, fhirUser } = verified.payload;
  if (!sub || (azp !== undefined && azp !== ehr.clientId)) return null;
  if (typeof fhirUser !== "string" || fhirUser === "") return `sub:${sub}`;
  // The claim may be relative or absolute; one person gets one spelling.
  return fhirUser.startsWith(`${ehr.issuer}/`) ? fhirUser.slice(ehr.issuer.length + 1) : fhirUser;
}
