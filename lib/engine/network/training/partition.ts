import { UndirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import { kmeans } from "ml-kmeans";
import { UMAP } from "umap-js";
import { indexOfLeast, range, sum } from "../../math/matrix";
import { distancesTo, visitNearest } from "../../math/nearest";
import { pick, randomSource } from "../../math/random";
import type { Model } from "../model";
import { rounded } from "./people";

type Points = number[][];
type Curve = Model["network"]["silhouettes"]["clusters"];
type Silhouette = (groups: readonly number[]) => number;

/** Left free, the silhouette tends to pick two or three groups, which only restate severity. */
const SEVERITY_ONLY = 3;
const FEWEST_GROUPS = 8;
const MOST_GROUPS = 12;
const TIE = 0.02;
const RESTARTS = 4;
/** Candidates weighed for the seeds of one k-means run. */
const SEED_TRIALS = 48;
const RESOLUTIONS = [0.25, 0.5, 0.75, 1, 1.5, 2, 3];
const GRAPH_NEIGHBORS = 100;
const MAP_NEIGHBORS = 15;

/** A small cohort cannot fill as many groups. */
function floorFor(nodes: number): number {
  return Math.max(2, Math.min(FEWEST_GROUPS, Math.floor(nodes / 3)));
}

/** k-means for each k, keeping `chosen` or else the silhouette's choice. */
export function findClusters(points: Points, silhouette: Silhouette, chosen: number | undefined) {
  const floor = floorFor(points.length);
  const most = Math.max(2, Math.min(MOST_GROUPS, points.length >> 1));
  let previous: Points = [];
  const runs = [...new Set([...range(most - 1).map((i) => i + 2), chosen ?? floor])].map((k) => {
    const isLikely = chosen === undefined ? k >= floor : k === chosen;
    // One start adds a seed to the last solution, which finds a small cluster that fresh starts miss.
    const starts = [previous, ...range(isLikely ? RESTARTS : 1).map(() => [])];
    const { centroids, clusters } = tightest(
      points,
      starts.map((start, i) => spreadOut(points, k, start, i + 1)),
    );
    previous = centroids;
    return { setting: k, groups: new Set(clusters).size, silhouette: silhouette(clusters), centroids };
  });
  const { centroids } = runs.find(({ setting }) => setting === chosen) ?? choose(runs, floor);
  return { centers: centroids, curve: curveOf(runs) };
}

function tightest(points: Points, starts: readonly Points[]) {
  const runs = starts.map((initialization) =>
    kmeans(points, initialization.length, { initialization, maxIterations: 30, tolerance: 1e-4 }),
  );
  const spreads = runs.map(({ centroids, clusters }) =>
    sum(
      centroids.flatMap((center, id) =>
        distancesTo(
          points.filter((_, i) => clusters[i] === id),
          Float64Array.from(center),
        ),
      ),
    ),
  );
  return runs[indexOfLeast(spreads)]!;
}

/** Extends `start` to k seeds by greedy k-means++. */
function spreadOut(points: Points, k: number, start: Points, seed: number): Points {
  const random = randomSource(seed);
  const gapsWith = (center: number[], gaps: readonly number[]) =>
    distancesTo(points, Float64Array.from(center)).map((gap, i) => Math.min(gap, gaps[i] ?? gap));
  const seeds = start.length > 0 ? [...start] : [points[Math.floor(random() * points.length)]!];
  let gaps = seeds.reduce((least: number[], center) => gapsWith(center, least), []);
  const trialsEach = Math.ceil(SEED_TRIALS / (k - seeds.length));
  while (seeds.length < k) {
    const trials = range(trialsEach).map(() => {
      const center = points[pick(gaps, random)]!;
      return { center, gaps: gapsWith(center, gaps) };
    });
    const trial = trials[indexOfLeast(trials.map((each) => sum(each.gaps)))]!;
    seeds.push(trial.center);
    gaps = trial.gaps;
  }
  return seeds;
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

/** Louvain at each resolution, keeping the silhouette's choice. */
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
  return { communities: choose(runs, floorFor(neighbors.length)).communities, curve: curveOf(runs) };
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

/** The best silhouette, unless that is of mere severity: then the fewest groups from `floor` up that tie for best. */
function choose<Run extends Curve[number]>(runs: readonly Run[], floor: number): Run {
  const ranked = runs.toSorted((a, b) => b.silhouette - a.silhouette);
  if (ranked[0]!.groups > SEVERITY_ONLY) return ranked[0]!;
  const reachable = Math.min(floor, Math.max(...runs.map(({ groups }) => groups)));
  const allowed = ranked.filter(({ groups }) => groups >= reachable);
  const tied = allowed.filter(({ silhouette }) => silhouette >= allowed[0]!.silhouette - TIE);
  return tied[indexOfLeast(tied.map(({ groups }) => groups))]!;
}

function curveOf(runs: Curve): Curve {
  return runs.map(({ setting, groups, silhouette }) => ({
    setting,
    groups,
    silhouette: rounded(silhouette, 4),
  }));
}
