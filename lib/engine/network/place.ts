import { byGaps, gapsOf } from "../math/gaps";
import { indexOfLeast, range, sum } from "../math/matrix";
import { distancesTo } from "../math/nearest";
import { randomSource, shuffled } from "../math/random";
import { encode } from "./encode";
import type { Model } from "./model";
import type { Ranking } from "./ranking";
import { countAnswered, totalsOf, type Values } from "./variables";

interface Placement {
  readonly cluster: number;
  /** For each cluster, the chance that full answers would put the person there. */
  readonly chances: readonly number[];
  readonly community: number;
}

/** Simulated members of each cluster, who lend a person the answers that are absent. */
const STAND_INS = 48;
const NEGLIGIBLE = 0.002;

export function nearestLevel(levels: readonly number[], value: number): number {
  let level = 0;
  while (level + 1 < levels.length && levels[level + 1]! - value < value - levels[level]!) level++;
  return level;
}

/** Places people in the symptom network from whatever they answered. */
export function placer({ items, network }: Model) {
  const { features, clusters, communities, cells, answers } = network;
  const totals = totalsOf(items);
  const centers = clusters.map(({ center }) => center);
  const logShares = answers.map(({ levels, shares }) =>
    Float64Array.from(levels.flatMap((_, level) => shares.map((own) => Math.log(own[level]!)))),
  );
  const standIns = simulateMembers(network, items.length + totals.length);

  const extremes = features.map((feature) =>
    (feature.kind === "ramp" ? [feature.low, feature.high] : [0, 1]).map(
      (value) => (value - feature.mean) / feature.scale,
    ),
  );
  const scratch = new Float64Array(features.length);

  const regions = clusters.map((_, id) => {
    const own = cells.filter(({ cluster }) => cluster === id);
    const shared = [...new Set(own.map(({ community }) => community))];
    return {
      cells: own,
      cellCenters: own.map(({ center }) => center),
      communities: shared,
      communityCenters: shared.map((community) => communities[community]!.center),
    };
  });

  /** Each stand-in's squared distance from each center, over the absent features alone. */
  const lentDistances = byGaps(32, (absent) => {
    const known: number[][] = [];
    return (cluster: number) => (known[cluster] ??= partialDistances(standIns[cluster]!, centers, absent));
  });

  /** Bayes' rule, taking answers as independent within a cluster. */
  function likelyClusters(values: Values): number[] {
    const scores = clusters.map(({ people }) => Math.log(people));
    answers.forEach(({ variable, levels }, index) => {
      const total = variable < items.length ? undefined : totals[variable - items.length];
      // A total summed from the items says nothing new.
      if (Number.isNaN(values[variable]) || (total && countAnswered(values, total.members) >= total.needed))
        return;
      const start = nearestLevel(levels, values[variable]!) * scores.length;
      const logs = logShares[index]!;
      for (let c = 0; c < scores.length; c++) scores[c]! += logs[start + c]!;
    });
    const best = Math.max(...scores);
    return normalized(scores.map((score) => Math.exp(score - best)));
  }

  /** Completes the answers from each likely cluster's stand-ins, and counts which center is then nearest. */
  function voteByCompleting(point: Float64Array, own: readonly number[], likely: readonly number[]) {
    const lent = lentDistances(point);
    const votes = own.map(() => 0);
    likely.forEach((chance, cluster) => {
      // One vote stays with the cluster itself, so that 48 agreeing draws do not pass for proof.
      votes[cluster]! += chance;
      if (chance < NEGLIGIBLE) return;
      const distances = lent(cluster);
      for (let at = 0; at < distances.length; at += own.length) {
        let nearest = 0;
        for (let c = 1; c < own.length; c++) {
          if (own[c]! + distances[at + c]! < own[nearest]! + distances[at + nearest]!) nearest = c;
        }
        votes[nearest]! += chance;
      }
    });
    return normalized(votes);
  }

  function clusterChances(values: Values, point: Float64Array, basis: Ranking["basis"]): number[] {
    if (basis === "total") return likelyClusters(values);
    const own = distancesTo(centers, point);
    const nearest = indexOfLeast(own);
    if (couldBeOvertaken(nearest, point, own)) return voteByCompleting(point, own, likelyClusters(values));
    return clusters.map((_, id) => Number(id === nearest));
  }

  /** Whether any answers to the absent questions would bring another center nearer. */
  function couldBeOvertaken(nearest: number, point: Float64Array, distances: readonly number[]): boolean {
    const leads = distances.map((distance) => distance - distances[nearest]!);
    for (const j of gapsOf(point)) {
      const here = centers[nearest]![j]!;
      for (let id = 0; id < centers.length; id++) {
        const there = centers[id]![j]!;
        const answer = extremes[j]![there > here ? 1 : 0]!;
        leads[id]! += (answer - there) ** 2 - (answer - here) ** 2;
      }
    }
    return leads.some((lead) => lead < 0);
  }

  /** Fills gaps with the cluster's mean answers, moved to agree with any stated total. */
  function completed(values: Values, cluster: number, point = encode(values, features)): Float64Array {
    const center = centers[cluster]!;
    const usual = (j: number) => features[j]!.mean + center[j]! * features[j]!.scale;
    totals.forEach(({ variable, members }, index) => {
      const open = totalFeatures[index]!.filter((j) => Number.isNaN(point[j]));
      const rest = members.reduce((left, member) => left - (values[member]! || 0), values[variable]!);
      const stretch = rest / sum(open.map(usual));
      if (!Number.isFinite(stretch)) return;
      for (const j of open)
        point[j] = (Math.max(0, stretch) * usual(j) - features[j]!.mean) / features[j]!.scale;
    });
    for (let j = 0; j < point.length; j++) if (Number.isNaN(point[j])) point[j] = center[j]!;
    return point;
  }
  const totalFeatures = totals.map(({ members }) =>
    features.flatMap((feature, j) =>
      feature.kind === "ramp" && members.includes(feature.variable) ? [j] : [],
    ),
  );

  return {
    completed,
    place(values: Values, basis: Ranking["basis"]): Placement {
      const point = encode(values, features, scratch);
      const chances = clusterChances(values, point, basis);
      const cluster = chances.indexOf(Math.max(...chances));
      const region = regions[cluster]!;
      const nearest = indexOfLeast(distancesTo(region.communityCenters, completed(values, cluster, point)));
      return { cluster, chances, community: region.communities[nearest]! };
    },
    /** The nearest cell of the person's own cluster, so that the map never contradicts the label. */
    position(values: Values, cluster: number): Ranking["position"] {
      const region = regions[cluster]!;
      const { x, y } =
        region.cells[indexOfLeast(distancesTo(region.cellCenters, completed(values, cluster)))]!;
      return { x, y };
    },
  };
}

/** A Latin hypercube from each cluster's answer shares: no real person's row is needed. */
function simulateMembers(
  { features, clusters, answers }: Model["network"],
  variables: number,
): Float64Array[][] {
  const random = randomSource();
  return clusters.map((_, cluster) => {
    const members = range(STAND_INS).map(() => new Float64Array(variables));
    for (const { variable, levels, shares } of answers) {
      let level = 0;
      let reached = shares[cluster]![0]!;
      shuffled(members, random).forEach((member, draw) => {
        while (level + 1 < levels.length && reached < (draw + 0.5) / STAND_INS)
          reached += shares[cluster]![++level]!;
        member[variable] = levels[level]!;
      });
    }
    return members.map((member) => encode(member, features));
  });
}

function partialDistances(points: Float64Array[], centers: number[][], over: readonly number[]): number[] {
  const distances = new Array<number>(points.length * centers.length);
  let at = 0;
  for (const point of points) {
    for (const center of centers) {
      let total = 0;
      for (let k = 0; k < over.length; k++) total += (point[over[k]!]! - center[over[k]!]!) ** 2;
      distances[at++] = total;
    }
  }
  return distances;
}

function normalized(weights: readonly number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}
