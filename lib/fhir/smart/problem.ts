/** Why a launch stopped. */
export type LaunchProblem =
  /** The launch URL has no `iss`. */
  | "missing-issuer"
  /** The `iss` is not in the configuration. */
  | "unknown-issuer"
  /** The EHR timed out, dropped the connection or reported a fault of its own. Worth retrying. */
  | "ehr-unreachable"
  /** The EHR publishes no SMART endpoints, no PKCE S256, or no keys for its id_tokens. */
  | "ehr-unsupported"
  /** The user, or the EHR on their behalf, said no. */
  | "access-denied"
  /** The EHR refused the request itself: usually a wrong client id, credential or scope. */
  | "ehr-refused"
  /** The state is unknown, too old or already used. */
  | "launch-expired"
  /** The browser that came back lacks the cookie of the one that left. */
  | "cookie-blocked"
  /** The EHR signed the user in without choosing a patient. */
  | "no-patient"
  /** The EHR's answer was malformed, or its id_token failed verification. */
  | "bad-token";

export type Failure = { readonly kind: "failed"; readonly problem: LaunchProblem };

export function failed(problem: LaunchProblem): Failure {
  return { kind: "failed", problem };
}
