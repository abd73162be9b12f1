import { isObject, list, object, string } from "./elements";

/** From a `fullUrl` to the `Type/id` that stands for it. */
type Aliases = Map<string, string>;

/** Real resources nest a dozen levels. Deeper elements are passed on as they are. */
const MAX_DEPTH = 100;

const LINKS = new Set(["reference", "questionnaire"]);

/**
 * Replaces each Bundle, at any depth, with its resources. As a server does with a transaction, it turns
 * each reference to an entry's `fullUrl` into `Type/id`, so the links outlive the Bundle.
 */
export function unbundle(values: readonly unknown[]): unknown[] {
  const everywhere: Aliases = new Map();
  const found: { resource: unknown; nearby: Aliases }[] = [];
  const pending = values.map((resource) => ({ resource, nearby: everywhere })).reverse();

  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const { resourceType, entry } = object(next.resource);
    if (resourceType !== "Bundle") {
      found.push(next);
      continue;
    }
    // Two Bundles may use one placeholder for different things, so a Bundle's own come first.
    const nearby: Aliases = new Map();
    for (const { fullUrl, resource } of list(entry).map(object).reverse()) {
      if (resource === undefined || resource === null) continue;
      const url = string(fullUrl);
      if (url === null || !isObject(resource)) {
        pending.push({ resource, nearby });
        continue;
      }
      const id = string(resource.id) ?? url.slice(Math.max(url.lastIndexOf("/"), url.lastIndexOf(":")) + 1);
      const alias = `${string(resource.resourceType) ?? ""}/${id}`;
      nearby.set(url, alias);
      everywhere.set(url, alias);
      pending.push({ resource: id === resource.id ? resource : { ...resource, id }, nearby });
    }
  }

  if (everywhere.size === 0) return found.map(({ resource }) => resource);
  return found.map(({ resource, nearby }) =>
    relink(resource, (url) => nearby.get(url) ?? everywhere.get(url)),
  );
}

function relink(value: unknown, aliasOf: (url: string) => string | undefined, depth = 0): unknown {
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return value;
  if (Array.isArray(value)) return value.map((element) => relink(element, aliasOf, depth + 1));
  const copy: Record<string, unknown> = { ...value };
  for (const name in copy) {
    const element = copy[name];
    if (typeof element === "object") copy[name] = relink(element, aliasOf, depth + 1);
    else if (typeof element === "string" && LINKS.has(name)) copy[name] = aliasOf(element) ?? element;
  }
  return copy;
}
