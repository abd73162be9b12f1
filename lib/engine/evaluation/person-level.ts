import { indexOfLeast, range, sum } from "../math/matrix";
import { type Random, randomSource } from "../math/random";
import { addCounts, casesOf, type Counts, noCounts } from "../network/counts";
import { type PaperMethods, widen } from "../network/paper-methods";
import type { Values } from "../network/variables";
import { OneHotSpace, type Point, type Variable } from "./one-hot-space";

/** The number that the paper's silhouette chose. Left free on a depression screen, it only parts well from unwell. */
const PAPER_CLUSTERS = 9;
const RESTARTS = 10;
const MOST_STEPS = 40;

/** Fits the paper's methods as it ran them: a node for each person, and every item counted equally. */
export function personCounter(
  people: readonly { readonly values: Values; readonly taken: Counts }[],
  variables: readonly Variable[],
): (values: Values) => PaperMethods<Counts> {
  const space = new OneHotSpace(
    people.map(({ values }) => values),
    variables,
  );
  const treated = range(people.length).filter((person) => casesOf(people[person]!.taken, 0) === 1);
  const untreated = Int32Array.from(
    range(people.length).filter((person) => casesOf(people[person]!.taken, 0) === 0),
  );

  const random = randomSource();
  const runs = range(RESTARTS).map(() => refined(space, spreadOut(space, random)));
  const { centers, members } = runs[indexOfLeast(runs.map(({ spread }) => spread))]!;
  const clusters = members.map((own) => {
    const counts = noCounts();
    for (const person of own) addCounts(counts, people[person]!.taken);
    return counts;
  });

  function countsAt(point: Point): PaperMethods<Counts> {
    space.measureFrom(point);
    // The treated alone fix the reach, so most of the untreated are ruled out after a few items.
    const distances = treated.map((person) => space.distanceTo(person));
    const { counts, reach } = widen(distances, (node) => people[treated[node]!]!.taken);
    let others = 0;
    for (let i = 0; i < untreated.length; i++) if (space.distanceTo(untreated[i]!, reach) <= reach) others++;
    counts[0]! += others;
    return {
      cluster: clusters[indexOfLeast(centers.map((center) => between(center, point)))]!,
      network: counts,
    };
  }

  const known = new Map<string, PaperMethods<Counts>>();
  return (values) => {
    const answers = String(variables.map(({ index }) => values[index]));
    if (!known.has(answers)) known.set(answers, countsAt(space.pointOf(values)));
    return known.get(answers)!;
  };
}

function between(a: Point, b: Point): number {
  let total = 0;
  a.forEach((features, i) => features.forEach((value, j) => (total += (value - b[i]![j]!) ** 2)));
  return total;
}

function assign(space: OneHotSpace, centers: readonly Point[]) {
  const gaps = new Float64Array(space.size).fill(Infinity);
  const nearest = new Uint8Array(space.size);
  centers.forEach((center, cluster) => {
    space.measureFrom(center);
    for (let person = 0; person < space.size; person++) {
      const gap = space.distanceTo(person);
      if (gap >= gaps[person]!) continue;
      gaps[person] = gap;
      nearest[person] = cluster;
    }
  });
  return { gaps, nearest };
}

/** k-means++. */
function spreadOut(space: OneHotSpace, random: Random): Point[] {
  const centers = [space.meanOf([Math.floor(random() * space.size)])];
  while (centers.length < PAPER_CLUSTERS) {
    const { gaps } = assign(space, centers);
    let left = random() * sum(gaps);
    const person = gaps.findIndex((gap) => (left -= gap) < 0);
    if (person < 0) break;
    centers.push(space.meanOf([person]));
  }
  return centers;
}

/** Lloyd's steps, until one gains under a ten-thousandth. */
function refined(space: OneHotSpace, seeds: readonly Point[]) {
  let run = { centers: seeds, members: [] as number[][], spread: Infinity };
  for (let step = 0; step < MOST_STEPS; step++) {
    const { gaps, nearest } = assign(space, run.centers);
    const groups = run.centers.map((): number[] => []);
    nearest.forEach((cluster, person) => groups[cluster]!.push(person));
    const members = groups.filter((own) => own.length > 0);
    const before = run.spread;
    run = { centers: members.map((own) => space.meanOf(own)), members, spread: sum(gaps) };
    if (run.spread >= 0.9999 * before) break;
  }
  return run;
}
