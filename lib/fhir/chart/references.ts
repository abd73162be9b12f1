import { list, object, sourceOf, string, type Element } from "./elements";

export interface Reference {
  /** Of an absolute reference. */
  readonly base: string | null;
  /** A `urn:uuid:` does not say. */
  readonly type: string | null;
  readonly id: string;
}

/** Ids have no length limit here: Epic's pass the 64 characters that FHIR allows. */
export function parseReference(reference: string): Reference | null {
  if (reference.startsWith("urn:uuid:")) return { base: null, type: null, id: reference.slice(9) };
  if (/[?#]/.test(reference)) return null;
  const parts = reference.split("/");
  if (parts.at(-2) === "_history") parts.length -= 2;
  const id = parts.pop();
  const type = parts.pop();
  if (!id || !type || !/^[A-Z][A-Za-z]+$/.test(type)) return null;
  return { base: parts.join("/") || null, type, id };
}

export function isOnServer({ base }: Reference, baseUrl: string): boolean {
  return base === null || base.toLowerCase() === baseUrl.replace(/\/$/, "").toLowerCase();
}

/** The `reference` of each Reference in an element. */
export function referencesIn(element: unknown): string[] {
  return list(element).flatMap((entry) => string(object(entry).reference) ?? []);
}

export function withoutVersion(canonical: string): string {
  return canonical.split("|", 1)[0] ?? canonical;
}

export type Resolve = (reference: string) => Element | undefined;

/**
 * Finds a resource by reference or canonical URL. A name that two resources share matches neither, nor,
 * with `baseUrl`, does an id on another server.
 */
export function resolverFor(resources: readonly Element[], baseUrl?: string): Resolve {
  const index = new Map<string, Element | undefined>();
  for (const resource of resources) {
    const id = string(resource.id);
    const url = resource.resourceType === "Questionnaire" ? string(resource.url) : null;
    const names = id === null ? [] : [sourceOf(resource), id];
    if (url !== null) names.push(url, `${url}|${string(resource.version) ?? ""}`);
    for (const name of new Set(names)) index.set(name, index.has(name) ? undefined : resource);
  }
  return (text) => {
    const exact = index.get(text) ?? index.get(withoutVersion(text));
    if (exact !== undefined) return exact;
    const reference = parseReference(withoutVersion(text));
    if (reference === null || (baseUrl !== undefined && !isOnServer(reference, baseUrl))) return undefined;
    return index.get(reference.type === null ? reference.id : `${reference.type}/${reference.id}`);
  };
}
