import { distancesTo, visitNearest } from "../../math/nearest";

/** Where training put each person. People are numbered by their place in `rows`. */
export interface Layout {
  /** The rows of the cohort that were trained on. */
  readonly rows: readonly number[];
  /** The people of each of the network's cells. */
  readonly cells: readonly ArrayLike<number>[];
  /** The people of each cluster, who need not be whole cells. */
  readonly clusters: readonly ArrayLike<number>[];
  /** Some of each cell's nearest others, nearest first. They spare measuring every distance again. */
  readonly neighbors: readonly { readonly indexes: readonly number[] }[];
}

/** Each person's group, from each group's people. */
export function groupOfEach(groups: readonly ArrayLike<number>[], people: number): Int32Array {
  const groupOf = new Int32Array(people);
  groups.forEach((members, group) => {
    for (let at = 0; at < members.length; at++) groupOf[members[at]!] = group;
  });
  return groupOf;
}

/** Visits a cell and then the others from the nearest outward, until `visit` returns false. */
export type Widen = (cell: number, visit: (cell: number) => boolean) => void;

export function widener(centers: readonly (readonly number[])[], neighbors: Layout["neighbors"]): Widen {
  return (cell, visit) => {
    const { indexes } = neighbors[cell]!;
    if (!visit(cell) || !indexes.every(visit)) return;
    const seen = new Set([cell, ...indexes]);
    const distances = distancesTo(centers, Float64Array.from(centers[cell]!));
    visitNearest(distances, (other) => seen.has(other) || visit(other));
  };
}
