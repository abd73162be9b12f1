import type { Mode } from "../modes/mode";

/** Scopes that say who and what the launch is about, and grant no clinical data. */
export const CONTEXT_SCOPES = ["openid", "fhirUser", "launch", "launch/patient", "online_access"];

export type Interaction = "create" | "read" | "search";

/** A launch gets `patient/` scopes, and a backend client `system/` ones. */
type Level = "patient" | "system";

/** The one type that the server lets an app create. */
export const WRITABLE = "DocumentReference";

/** https://hl7.org/fhir/smart-app-launch/scopes-and-launch-context.html, versions 1 and 2. */
const DATA_SCOPE = /^(patient|system)\/(\*|[A-Z][A-Za-z]+)\.(read|write|\*|c?r?u?d?s?)$/;
const V1_LETTERS: Record<string, string> = { read: "rs", write: "cud", "*": "cruds" };

function parse(scope: string): ({ level: string; type: string } & Record<Interaction, boolean>) | undefined {
  const [, level, type, verbs] = DATA_SCOPE.exec(scope) ?? [];
  if (level === undefined || type === undefined || verbs === undefined) return undefined;
  const letters = V1_LETTERS[verbs] ?? verbs;
  const create = level === "patient" && letters.includes("c") && [WRITABLE, "*"].includes(type);
  return { level, type, create, read: letters.includes("r"), search: letters.includes("s") };
}

export function isGrantable(
  scope: string,
  { absentTypes, grantsWildcards }: Mode,
  level: Level = "patient",
): boolean {
  const access = parse(scope);
  if (access?.level !== level) return level === "patient" && CONTEXT_SCOPES.includes(scope);
  if (access.type === "*" ? !grantsWildcards : absentTypes.includes(access.type)) return false;
  return access.create || access.read || access.search;
}

export function permits(
  scopes: readonly string[],
  interaction: Interaction,
  resourceType: string,
  level: Level = "patient",
): boolean {
  return scopes
    .map(parse)
    .some(
      (access) => access?.level === level && access[interaction] && [resourceType, "*"].includes(access.type),
    );
}

export function inV1Spelling(scope: string): string[] {
  const access = parse(scope);
  if (!access) return [scope];
  const verbs = [...(access.read || access.search ? ["read"] : []), ...(access.create ? ["write"] : [])];
  return verbs.map((verb) => scope.replace(/[^.]*$/, verb));
}
