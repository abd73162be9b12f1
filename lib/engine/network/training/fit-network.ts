import { InputError } from "../../input-error";
import { bisect } from "../../math/bisect";
import { imputeInPlace } from "../../math/impute";
import { dotRow, indexOfLeast, type Matrix, meanRow, range, sum } from "../../math/matrix";
import { distancesTo } from "../../math/nearest";
import { silhouetteScorer } from "../../math/silhouette";
import type { Layout } from "../atlas/layout";
import type { Model } from "../model";
import { answerShares } from "./answer-shares";
import { describer } from "./describe";
import { symptomFeatures } from "./features";
import { findClusters, findCommunities, layOut, nearestNeighbors } from "./partition";
import { type People, rounded } from "./people";

/** A large cohort gets larger cells, not more, which bounds the file and every step after pooling. */
const CELL_BUDGET = 2000;
const REFINEMENTS = 3;

interface NetworkOptions {
  readonly cellSize: number;
  readonly clusters: number | undefined;
  readonly progress: (step: string) => void;
}

export function fitNetwork(
  people: People,
  { cellSize, clusters: chosen, progress }: NetworkOptions,
): { network: Model["network"]; layout: Omit<Layout, "rows"> } {
  const features = symptomFeatures(people);
  const matrix = people.encoded(features, range(people.count));
  imputeInPlace(matrix);
  const pooled = bisect(
    matrix,
    cellSize === 1 ? 1 : Math.max(cellSize, Math.ceil(people.count / CELL_BUDGET)),
  );
  if (pooled.length < (chosen ?? 2)) {
    throw new InputError(
      `Too few people for ${chosen ?? 2} clusters: ${people.count} make ${pooled.length} cells of at least ` +
        `${cellSize}. Ask for fewer clusters or smaller cells.`,
    );
  }
  const points = pooled.map((members) => Array.from(meanRow(matrix, members), (value) => rounded(value, 2)));
  progress(`Pooled ${people.count} people into ${points.length} cells.`);

  const silhouette = silhouetteScorer(points);
  const found = findClusters(points, silhouette, chosen);
  const describe = describer(people, features, matrix);
  const centers = refined(found.centers, matrix, points, cellSize).sort(
    (a, b) => describe.burden(a) - describe.burden(b),
  );
  const clusterMembers = membersByCenter(centers, matrix);
  const dropped = found.centers.length - centers.length;
  const shortfall = dropped > 0 ? ` ${dropped} more held too few people to keep.` : "";
  progress(`Found ${centers.length} clusters by k-means.${shortfall}`);

  const neighbors = nearestNeighbors(points);
  const louvain = findCommunities(neighbors, silhouette);
  const communities = [...new Set(louvain.communities)]
    .map((id) => {
      const members = pooled.filter((_, cell) => louvain.communities[cell] === id).flat();
      return { id, members, center: centerOf(matrix, members) };
    })
    .sort((a, b) => describe.burden(a.center) - describe.burden(b.center));
  progress(`Found ${communities.length} communities by Louvain.`);

  const places = layOut(points, neighbors);
  progress("Drew the map.");

  const network = {
    features,
    clusters: describe.groups(centers.map((center, id) => ({ center, members: clusterMembers[id]! }))),
    communities: describe.groups(communities),
    answers: answerShares(people, features, clusterMembers),
    cells: pooled.map((members, cell) => ({
      people: members.length,
      counts: people.countsOf(members),
      cluster: nearest(centers, points[cell]!),
      community: communities.findIndex(({ id }) => id === louvain.communities[cell]),
      ...places[cell]!,
      center: points[cell]!,
    })),
    silhouettes: { clusters: found.curve, communities: louvain.curve },
  };
  return { network, layout: { cells: pooled, clusters: clusterMembers, neighbors } };
}

/**
 * A few rounds of k-means on the people themselves, since cells differ in size and straddle borders. A cluster
 * needs `fewest` people and a cell on the map: refining stops short of losing one, and one that starts short goes.
 */
function refined(start: number[][], matrix: Matrix, points: number[][], fewest: number): number[][] {
  let sound: number[][] | undefined;
  let centers = start.map((center) => center.map((value) => rounded(value, 3)));
  for (let round = 0; !sound || round <= REFINEMENTS; round++) {
    const onMap = new Set(points.map((point) => nearest(centers, point)));
    const kept = membersByCenter(centers, matrix).filter((own, id) => own.length >= fewest && onMap.has(id));
    if (kept.length === centers.length) sound = centers;
    else if (sound) break;
    centers = (kept.length > 0 ? kept : [range(matrix.rows)]).map((own) => centerOf(matrix, own));
  }
  return sound;
}

function membersByCenter(centers: number[][], matrix: Matrix): number[][] {
  const members = centers.map((): number[] => []);
  const directions = centers.map((center) => Float64Array.from(center));
  const offsets = centers.map((center) => sum(center.map((value) => value * value)) / 2);
  const distances = new Float64Array(centers.length);
  for (let row = 0; row < matrix.rows; row++) {
    // Half the squared distance, less a term that is the same for every center.
    for (let id = 0; id < centers.length; id++)
      distances[id] = offsets[id]! - dotRow(matrix, row, directions[id]!);
    members[indexOfLeast(distances)]!.push(row);
  }
  return members;
}

function nearest(centers: number[][], point: number[]): number {
  return indexOfLeast(distancesTo(centers, Float64Array.from(point)));
}

function centerOf(matrix: Matrix, members: readonly number[]): number[] {
  return Array.from(meanRow(matrix, members), (value) => rounded(value, 3));
}
