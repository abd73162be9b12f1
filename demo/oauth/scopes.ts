import type { Mode } from "../modes/mode";

/** Scopes that say who and what the launch is about, and grant no clinical data. */
export const CONTEXT_SCOPES = ["openid", "fhirUser", "launch", "launch/patient", "online_access"];

export type Interaction = "create" | "read" | "search";

/** The one type that the server lets an app create. */
export const WRITABLE = "DocumentReference";

/** https://hl7.org/fhir/smart-app-launch/scopes-and-launch-context.html, versions 1 and 2. */
const PATIENT_SCOPE = /^patient\/(\*|[A-Z][A-Za-z]+)\.(read|write|\*|c?r?u?d?s?)$/;
const V1_LETTERS: Record<string, string> = { read: "rs", write: "cud", "*": "cruds" };

function parse(scope: string): ({ type: string } & Record<Interaction, boolean>) | undefined {
  const [, type, verbs] = PATIENT_SCOPE.exec(scope) ?? [];
  if (type === undefined || verbs === undefined) return undefined;
  const letters = V1_LETTERS[verbs] ?? verbs;
  const create = letters.includes("c") && [WRITABLE, "*"].includes(type);
  return { type, create, read: letters.includes("r"), search: letters.includes("s") };
}

export function isGrantable(scope: string, { absentTypes, grantsWildcards }: Mode): boolean {
  const access = parse(scope);
  if (!access) return CONTEXT_SCOPES.includes(scope);
  if (access.type === "*" ? !grantsWildcards : absentTypes.includes(access.type)) return false;
  return access.create || access.read || access.search;
}

export function permits(scopes: readonly string[], interaction: Interaction, resourceType: string): boolean {
  return scopes
    .map(parse)
    .some((access) => access?.[interaction] && [resourceType, "*"].includes(access.type));
}

export function inV1Spelling(scope: string): string[] {
  const access = parse(scope);
  if (!access) return [scope];
  const verbs = [...(access.read || access.search ? ["read"] : []), ...(access.create ? ["write"] : [])];
  return verbs.map((verb) => `patient/${access.type}.${verb}`);
}
