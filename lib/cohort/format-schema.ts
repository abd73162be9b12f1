import type { Schema } from "./schema";

/** JSON to edit by hand: a line for each item, and options that several items share named once. */
export function formatSchema({ items = [], ...rest }: Schema): string {
  const lists = items.map(({ options = [] }) => JSON.stringify(options));
  const shared = [...new Set(lists)].filter(
    (list) => list !== "[]" && lists.indexOf(list) !== lists.lastIndexOf(list),
  );
  const lines = items.map(({ options = [], ...item }) => {
    const scale = shared.indexOf(JSON.stringify(options)) + 1;
    return JSON.stringify({
      ...item,
      ...(scale > 0 ? { scale: `scale${scale}` } : options.length > 0 && { options }),
    });
  });
  const block = (entries: readonly string[]) => entries.map((entry) => `\n    ${entry}`).join(",");
  const fields = [
    ...Object.entries<unknown>(rest).flatMap(([name, value]) =>
      value === undefined ? [] : `"${name}": ${JSON.stringify(value)}`,
    ),
    `"scales": {${block(shared.map((list, at) => `"scale${at + 1}": ${list}`))}\n  }`,
    `"items": [${block(lines)}\n  ]`,
  ];
  return `{\n  ${fields.join(",\n  ")}\n}`;
}
