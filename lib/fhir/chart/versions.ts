import { number, object, sourceOf, statusCode, string, type Element } from "./elements";

/** Where one record came in several versions, only the latest. Copies that cannot be ordered all stay. */
export function latestVersions(resources: readonly Element[]): Element[] {
  const unidentified: Element[] = [];
  const latest = new Map<string, Element[]>();
  for (const resource of resources) {
    if (string(resource.id) === null) {
      unidentified.push(resource);
      continue;
    }
    const source = sourceOf(resource);
    const copies = latest.get(source);
    const order = copies?.[0] === undefined ? 1 : compareVersions(resource, copies[0]);
    if (order > 0) latest.set(source, [resource]);
    else if (order === 0 && !isSameJson(resource, copies?.[0])) copies?.push(resource);
  }
  return [...latest.values(), unidentified].flat();
}

function compareVersions(a: Element, b: Element): number {
  return versionOf(a) - versionOf(b) || updatedAt(a) - updatedAt(b) || Number(isVoid(a)) - Number(isVoid(b));
}

/** The depth is bounded so that no record can exhaust the stack. */
export function isSameJson(a: unknown, b: unknown, depth = 50): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object" || depth === 0) return false;
  // Two searches return most Observations, so this runs for every element of a long chart.
  if (Array.isArray(a)) {
    return (
      Array.isArray(b) && a.length === b.length && a.every((one, at) => isSameJson(one, b[at], depth - 1))
    );
  }
  const [first, second] = [a as Element, b as Element];
  for (const key in first) if (!isSameJson(first[key], second[key], depth - 1)) return false;
  for (const key in second) if (!(key in first)) return false;
  return true;
}

function versionOf(resource: Element): number {
  return number(object(resource.meta).versionId) ?? 0;
}

/** In milliseconds, or 0 when the record does not say. */
export function updatedAt(resource: Element): number {
  return Date.parse(string(object(resource.meta).lastUpdated) ?? "") || 0;
}

export function isVoid(resource: Element): boolean {
  return statusCode(resource.status) === "entered-in-error";
}
