import type { Block, Card, Plot } from "./blocks";

/** A site's own words stay text: never a link, a tag or a table's edge. */
function escaped(text: string): string {
  return text.replace(/\p{Cc}/gu, " ").replace(/[\\`*_[\]<>|&#~]/g, "\\$&");
}

/** The text, and the plots that it expects in `folder`, each as `<id>.svg`. */
export function markdownOf(
  { title, summary, sections }: Card,
  folder: string,
): { text: string; plots: Plot[] } {
  const plots: Plot[] = [];
  const path = encodeURIComponent(folder);
  function written(block: Block): string {
    if (typeof block === "string") return escaped(block);
    if ("table" in block) {
      const { caption, head, rows } = block.table;
      const lines = [head, head.map(() => "---"), ...rows].map(
        (row) => `| ${row.map(escaped).join(" | ")} |`,
      );
      return `**${escaped(caption)}**\n\n${lines.join("\n")}`;
    }
    plots.push(...block.plots);
    const images = block.plots.map(({ id, title }) => `![${escaped(title)}](<${path}/${id}.svg>)`);
    return `**${escaped(block.caption)}**\n\n${images.join("\n")}`;
  }

  const parts = [
    "<!-- Written by `symptom-atlas card`. Edits will be lost. -->",
    `# ${title}`,
    ...summary.map(written),
    ...sections.flatMap((section) => [
      `## ${section.title}`,
      ...section.attributes.flatMap(({ name, blocks }) => [`### ${name}`, ...blocks.map(written)]),
    ]),
  ];
  return { text: `${parts.join("\n\n")}\n`, plots };
}
