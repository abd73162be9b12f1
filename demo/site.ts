import type { Mode } from "./modes/mode";
import type { Backend, Client } from "./oauth/client";

/** The demo EHR and its registered clients. No URL ends in a slash. */
export interface Site {
  readonly url: string;
  readonly fhirUrl: string;
  readonly appUrl: string;
  readonly mode: Mode;
  readonly client: Client;
  readonly backend?: Backend;
}

export const CLIENT_ID = "symptom-atlas";
export const BACKEND_ID = "symptom-atlas-backend";

export const PATHS = {
  fhir: "/fhir",
  oauth: "/oauth",
  authorize: "/oauth/authorize",
  token: "/oauth/token",
  revoke: "/oauth/revoke",
  jwks: "/oauth/jwks",
  openidConfiguration: "/.well-known/openid-configuration",
  patients: "/patients",
  picker: "/picker",
  faults: "/faults",
} as const;

/** With a handle, an EHR launch; without one, a standalone launch. */
export function launchUrl({ appUrl, fhirUrl }: Site, launch?: string): string {
  const query = new URLSearchParams({ iss: fhirUrl, ...(launch && { launch }) });
  return `${appUrl}/launch?${query.toString()}`;
}
