export type ScopeVersion = 1 | 2;

/** https://hl7.org/fhir/smart-app-launch/scopes-and-launch-context.html, versions 1 and 2. */
const DATA_SCOPE = /^(patient|user)\/(\*|[A-Z][A-Za-z]+)\.(read|write|\*|c?r?u?d?s?)(\?.*)?$/;

const V1_LETTERS: Readonly<Record<string, string>> = { read: "rs", write: "cud", "*": "cruds" };

function parse(scope: string) {
  const [, context, type, verbs, filter = ""] = DATA_SCOPE.exec(scope) ?? [];
  return context && type && verbs ? { context, type, letters: V1_LETTERS[verbs] ?? verbs, filter } : null;
}

/**
 * Whether the scopes allow a read, search or create on this type. A scope with a filter, such as
 * `?category=survey`, counts: the EHR then decides each request.
 */
export function grants(scopes: readonly string[], resourceType: string, action: "r" | "s" | "c"): boolean {
  return scopes
    .map(parse)
    .some((scope) => scope && [resourceType, "*"].includes(scope.type) && scope.letters.includes(action));
}

/** For a server that knows only version 1. A filtered scope has no such form, and is never widened. */
export function inVersion1(scopes: readonly string[]): string[] {
  const spelled = scopes.flatMap((name) => {
    const scope = parse(name);
    if (!scope || scope.filter) return [name];
    const verbs = Object.entries({ read: /[rs]/, write: /[cud]/ });
    return verbs.flatMap(([verb, letters]) =>
      letters.test(scope.letters) ? `${scope.context}/${scope.type}.${verb}` : [],
    );
  });
  return [...new Set(spelled)];
}
