import { randomUUID } from "node:crypto";
import { isObject, isResourceType, type WithId } from "@medplum/core";
import type { Resource } from "@medplum/fhirtypes";

interface Entry {
  readonly resource: WithId<Resource>;
  readonly fullUrl: unknown;
}

/**
 * Does what a server does with a transaction: every resource gets an id, and a reference to an entry's
 * `fullUrl` becomes `Type/id`. Values that are not R4 resources are left out.
 */
export function unbundle(values: readonly unknown[]): WithId<Resource>[] {
  const groups = values.map((value) => entriesOf(value));
  const anywhere = addresses(groups.flat());
  return groups.flatMap((entries) => {
    // Hand-written Bundles reuse placeholders such as urn:uuid:1, so a Bundle's own entries come first.
    const nearby = addresses(entries);
    const resolve = (key: string, value: unknown) =>
      key === "reference" && typeof value === "string"
        ? (nearby.get(value) ?? anywhere.get(value) ?? value)
        : value;
    return entries.map(({ resource }) => JSON.parse(JSON.stringify(resource, resolve)) as WithId<Resource>);
  });
}

function entriesOf(value: unknown, fullUrl?: unknown): Entry[] {
  if (!isObject(value) || typeof value.resourceType !== "string" || !isResourceType(value.resourceType))
    return [];
  if (value.resourceType === "Bundle") {
    const entries: unknown[] = Array.isArray(value.entry) ? value.entry : [];
    return entries.filter(isObject).flatMap((entry) => entriesOf(entry.resource, entry.fullUrl));
  }
  return [{ resource: { ...value, id: idOf(value.id, fullUrl) } as WithId<Resource>, fullUrl }];
}

function idOf(id: unknown, fullUrl: unknown): string {
  if (typeof id === "number" || (typeof id === "string" && id !== "")) return String(id);
  const fromUrl = typeof fullUrl === "string" ? /^https?:.*\/([^/]+)$/.exec(fullUrl)?.[1] : undefined;
  return fromUrl ?? randomUUID();
}

function addresses(entries: readonly Entry[]): Map<string, string> {
  const found = new Map<string, string>();
  for (const { resource, fullUrl } of entries) {
    const address = `${resource.resourceType}/${resource.id}`;
    found.set(typeof fullUrl === "string" ? fullUrl : `urn:uuid:${resource.id}`, address);
  }
  return found;
}
