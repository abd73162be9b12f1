import type { Group, Model } from "../../lib/engine/network/model";
import type { Choices } from "./choices";

export const GROUP_KINDS = {
  clusters: { one: "cluster", title: "Cluster", titles: "Clusters", method: "k-means", letter: "K" },
  communities: {
    one: "community",
    title: "Community",
    titles: "Communities",
    method: "Louvain",
    letter: "L",
  },
} as const;

/** Each is dark enough to carry white text. There is no red, which the app keeps for alerts. */
const COLORS = [
  ...["#5f7480", "#1f6fc4", "#b35c00", "#0a7d62", "#8a4fc7", "#857200"],
  ...["#c23a85", "#22306e", "#4d7c0f", "#0b7a96", "#7a4a2e", "#6b1f5e"],
];

export function colorOf(index: number): string {
  return COLORS[index % COLORS.length] ?? "black";
}

/** What names a row, a node or a dot. */
export interface Named {
  readonly label: string;
  /** "K3" is cluster 3, as `train` and `score` number it. */
  readonly code?: string;
  readonly color?: string;
}

export type NamedGroup = Group & Required<Named> & { readonly id: number };

export function groupsOf({ network }: Model, by: Choices["by"]): NamedGroup[] {
  return network[by].map((group, id) => ({
    ...group,
    id,
    code: `${GROUP_KINDS[by].letter}${id}`,
    color: colorOf(id),
  }));
}

export function fullName({ code, label }: Named): string {
  return code === undefined ? label : `${code} ${label}`;
}

/** For a sentence. */
export function quoted({ code, label }: Named): string {
  return code === undefined ? `“${label}”` : `${code} (“${label}”)`;
}
