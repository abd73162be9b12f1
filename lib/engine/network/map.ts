import { indexOfLeast } from "../math/matrix";
import { distancesTo } from "../math/nearest";
import type { Model } from "./model";

export interface NetworkMap {
  /** Coordinates run from 0 to 1. */
  readonly nodes: readonly { x: number; y: number; cluster: number; people: number }[];
  readonly clusters: readonly { id: number; label: string; people: number; x: number; y: number }[];
}

export function mapOf({ network }: Model): NetworkMap {
  const nodes = network.cells.map(({ x, y, cluster, people }) => ({ x, y, cluster, people }));
  const clusters = network.clusters.map(({ label, people }, id) => {
    const places = nodes.filter((node) => node.cluster === id).map(({ x, y }) => [x, y]);
    const median = (axis: number) =>
      places.map((place) => place[axis]!).sort((a, b) => a - b)[places.length >> 1]!;
    // A cluster can lie in several islands, so its label goes on one of its own nodes.
    const [x, y] = places[indexOfLeast(distancesTo(places, Float64Array.of(median(0), median(1))))]!;
    return { id, label, people, x: x!, y: y! };
  });
  return { nodes, clusters };
}
