import { UndirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import { kmeans } from "ml-kmeans";
import { UMAP } from "umap-js";
import { indexOfLeast, range, sum } from "../../math/matrix";
import { distancesTo, visitNearest } from "../../math/nearest";
import { randomSource } from "../../math/random";
import type { Model } from "../model";
import { rounded } from "./people";

type Points = number[][];
type Curve = Model["network"]["silhouettes"]["clusters"];
type Silhouette = (groups: readonly number[]) => number;

/** Left free, the silhouette picks two or three groups, which only restate severity. */
const FEWEST_GROUPS = 8;
const MOST_GROUPS = 12;
const RESTARTS = 6;
const RESOLUTIONS = [0.25, 0.5, 0.75, 1, 1.5, 2, 3];
const GRAPH_NEIGHBORS = 100;
const MAP_NEIGHBORS = 15;

/** A small cohort cannot fill as many groups. */
function floorFor(nodes: number): number {
  return Math.max(2, Math.min(FEWEST_GROUPS, Math.floor(nodes / 3)));
}

/** k-means for each k, keeping `chosen` or else the best silhouette from the floor up. */
export function findClusters(points: Points, silhouette: Silhouette, chosen: number | undefined) {
  const floor = floorFor(points.length);
  const most = Math.max(2, Math.min(MOST_GROUPS, points.length >> 1));
  const sizes = new Set([...range(most - 1).map((i) => i + 2), chosen ?? floor]);
  const candidate = (k: number) => (chosen === undefined ? k >= floor : k === chosen);
  const runs = [...sizes].map((k) => {
    const { centroids, clusters } = tightest(points, k, candidate(k) ? RESTARTS : 1);
    return { setting: k, groups: new Set(clusters).size, silhouette: silhouette(clusters), centroids };
  });
  return { centers: best(runs.filter(({ setting }) => candidate(setting))).centroids, curve: curveOf(runs) };
}

function tightest(points: Points, k: number, restarts: number) {
  const runs = range(restarts).map((restart) =>
    kmeans(points, k, { initialization: spreadOut(points, k, restart), maxIterations: 30, tolerance: 1e-4 }),
  );
  const spreads = runs.map(({ centroids, clusters }) =>
    sum(points.map((point, i) => distancesTo([centroids[clusters[i]!]!], Float64Array.from(point))[0]!)),
  );
  return runs[indexOfLeast(spreads)]!;
}

/** Greedy k-means++ seeds. ml-kmeans' own throw when cells coincide, as those of people with no symptoms do. */
function spreadOut(points: Points, k: number, restart: number): Points {
  const random = randomSource(restart + 1);
  const from = (index: number) => distancesTo(points, Float64Array.from(points[index]!));
  const seeds = [Math.floor(random() * points.length)];
  let gaps = from(seeds[0]!);
  while (seeds.length < k) {
    const trials = range(3).map(() => {
      let left = random() * sum(gaps);
      const index = Math.max(
        0,
        gaps.findIndex((gap) => (left -= gap) < 0),
      );
      return { index, gaps: from(index).map((gap, i) => Math.min(gap, gaps[i]!)) };
    });
    const trial = trials[indexOfLeast(trials.map((each) => sum(each.gaps)))]!;
    seeds.push(trial.index);
    gaps = trial.gaps;
  }
  return seeds.map((index) => points[index]!);
}

interface Neighbors {
  readonly indexes: number[];
  readonly distances: number[];
}

/** Each point's nearest others, nearest first. Exact, so that no platform builds a different graph. */
export function nearestNeighbors(points: Points): Neighbors[] {
  const wanted = Math.min(points.length - 1, GRAPH_NEIGHBORS, Math.max(3, Math.floor(points.length / 8)));
  return points.map((point, self) => {
    const squared = distancesTo(points, Float64Array.from(point));
    const indexes: number[] = [];
    visitNearest(squared, (index) => index === self || indexes.push(index) < wanted);
    return { indexes, distances: indexes.map((index) => Math.sqrt(squared[index]!)) };
  });
}

/** Louvain at each resolution, keeping the best silhouette among those that reach the floor. */
export function findCommunities(neighbors: readonly Neighbors[], silhouette: Silhouette) {
  const graph = new UndirectedGraph();
  neighbors.forEach((_, node) => graph.addNode(node));
  neighbors.forEach(({ indexes }, node) => indexes.forEach((other) => graph.mergeEdge(node, other)));
  const runs = RESOLUTIONS.map((resolution) => {
    const found = louvain(graph, { resolution, rng: randomSource(), getEdgeWeight: null });
    const communities = neighbors.map((_, node) => found[node]!);
    return {
      setting: resolution,
      groups: new Set(communities).size,
      silhouette: silhouette(communities),
      communities,
    };
  });
  const floor = Math.min(floorFor(neighbors.length), Math.max(...runs.map(({ groups }) => groups)));
  return {
    communities: best(runs.filter(({ groups }) => groups >= floor)).communities,
    curve: curveOf(runs),
  };
}

/** UMAP coordinates, stretched to run from 0 to 1. */
export function layOut(points: Points, neighbors: readonly Neighbors[]): { x: number; y: number }[] {
  const count = Math.min(MAP_NEIGHBORS, neighbors[0]!.indexes.length);
  const umap = new UMAP({ nNeighbors: count, nEpochs: 200, minDist: 0.5, random: randomSource() });
  umap.setPrecomputedKNN(
    neighbors.map(({ indexes }) => indexes.slice(0, count)),
    neighbors.map(({ distances }) => distances.slice(0, count)),
  );
  const places = umap.fit(points);
  const [xs, ys] = [0, 1].map((axis) => {
    const values = places.map((place) => place[axis]!);
    const low = Math.min(...values);
    const span = Math.max(...values) - low;
    return values.map((value) => rounded(span > 0 ? (value - low) / span : 0.5, 4));
  });
  return places.map((_, i) => ({ x: xs![i]!, y: ys![i]! }));
}

function best<Run extends { silhouette: number }>(runs: readonly Run[]): Run {
  return runs[indexOfLeast(runs.map(({ silhouette }) => -silhouette))]!;
}

function curveOf(runs: Curve): Curve {
  return runs.map(({ setting, groups, silhouette }) => ({
    setting,
    groups,
    silhouette: rounded(silhouette, 4),
  }));
}
