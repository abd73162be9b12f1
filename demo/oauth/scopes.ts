/** Scopes that say who and what the launch is about, and grant no clinical data. */
export const CONTEXT_SCOPES = ["openid", "fhirUser", "launch", "launch/patient", "online_access"];

export type Interaction = "read" | "search";

/** https://hl7.org/fhir/smart-app-launch/scopes-and-launch-context.html, versions 1 and 2. */
const PATIENT_SCOPE = /^patient\/(\*|[A-Z][A-Za-z]+)\.(read|\*|c?r?u?d?s?)$/;

function parse(scope: string): { type: string; read: boolean; search: boolean } | undefined {
  const [, type, verbs] = PATIENT_SCOPE.exec(scope) ?? [];
  if (type === undefined || verbs === undefined) return undefined;
  const letters = verbs === "read" || verbs === "*" ? "rs" : verbs;
  return { type, read: letters.includes("r"), search: letters.includes("s") };
}

/** The server is read-only, so a scope that only writes is not granted. */
export function isGrantable(scope: string): boolean {
  const access = parse(scope);
  return access ? access.read || access.search : CONTEXT_SCOPES.includes(scope);
}

export function permits(scopes: readonly string[], interaction: Interaction, resourceType: string): boolean {
  return scopes
    .map(parse)
    .some((access) => access?.[interaction] && [resourceType, "*"].includes(access.type));
}
