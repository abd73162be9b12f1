import fc from "fast-check";

function paths(value, path = []) {
  const children = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return [path, ...children.flatMap(([key, child]) => paths(child, [...path, key]))];
}

function replaced(value, [key, ...rest], junk) {
  if (key === undefined) return junk;
  return Object.assign(structuredClone(value), { [key]: replaced(value[key], rest, junk) });
}

/** The resource with any one of its elements, or the whole, removed or replaced by any JSON. */
export function damaged(resource) {
  return fc
    .tuple(fc.constantFrom(...paths(resource)), fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined }))
    .map(([path, junk]) => replaced(resource, path, junk));
}
