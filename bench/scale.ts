// Times `train` and `score` on a cohort of the paper's size, beside the same pipeline in Python.
//
//   micromamba create -p ~/symptom-atlas-peer -f bench/scale/environment.yml
//   npm run setup && npx tsx bench/scale.ts --python ~/symptom-atlas-peer/bin/python
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { sum } from "../lib/engine/math/matrix";
import { adjustedRand } from "./scale/agreement";
import { writeCohort } from "./scale/cohort";
import { peer, trainAndScore } from "./scale/commands";

const UNPOOLED_PEOPLE = 10_000;

const { values: options } = parseArgs({
  options: { python: { type: "string" }, people: { type: "string", default: "157348" } },
});
const people = Number(options.people);
const folder = mkdtempSync(join(tmpdir(), "symptom-atlas-"));
const table: Record<string, Record<string, string | number | boolean>> = {};

function report(name: string, value: number, target?: ["at least" | "at most", number]): void {
  const short = (number: number) => Number(number.toPrecision(3));
  table[name] = { value: short(value) };
  if (!target) return;
  const [side, bound] = target;
  const met = side === "at least" ? value >= bound : value <= bound;
  Object.assign(table[name], { target: `${side} ${short(bound)}`, "of target": short(value / bound), met });
  if (!met) process.exitCode = 1;
}

function cohortOf(size: number) {
  console.error(`Running on ${size} people.`);
  const path = join(folder, `${size}.csv`);
  return { path, planted: writeCohort(path, size) };
}

const gigabytes = ({ kilobytes }: { kilobytes: number }) => (kilobytes * 1024) / 1e9;

function againstPython(python: string, path: string, planted: number[], seconds: number, recovery: number) {
  console.error("Running the Python peer.");
  const theirs = peer(python, path);
  const total = sum(Object.values(theirs.seconds));
  for (const [step, spent] of Object.entries(theirs.seconds)) report(`Python, ${step}, s`, spent);
  report("Python, all steps, s", total);
  report("Python, peak GB", gigabytes(theirs));
  const told = adjustedRand(planted, theirs.clusters);
  const chosen = adjustedRand(planted, theirs.bySilhouette);
  report("Python, ARI of k-means told k = 9", told);
  report("Python, ARI of k-means with k by silhouette", chosen);
  report("Python, ARI of Louvain", adjustedRand(planted, theirs.communities));
  report("train, times faster than Python", total / seconds, ["at least", 5]);
  report("train, ARI against Python's better", recovery, ["at least", Math.max(told, chosen)]);
}

function atFullSize(): void {
  const { path, planted } = cohortOf(people);
  const { train, score, clusters, communities } = trainAndScore(path);
  const recovery = adjustedRand(planted, clusters);
  const tenth = trainAndScore(cohortOf(Math.round(people / 10)).path).train;
  report("train, s", train.seconds);
  report("train, peak GB", gigabytes(train), ["at most", 1.5]);
  report("train, clusters found", new Set(clusters).size);
  report("train, ARI of clusters", recovery);
  report("train, ARI of communities", adjustedRand(planted, communities));
  report("train, time against a tenth of the people", train.seconds / tenth.seconds, ["at most", 12]);
  report("score, rows/s", people / score.seconds, ["at least", 20_000]);
  if (options.python) againstPython(options.python, path, planted, train.seconds, recovery);
  else console.error("Python was not run. Name its interpreter with --python.");
}

function pooledAndNot(): void {
  const size = Math.min(people, UNPOOLED_PEOPLE);
  const { path, planted } = cohortOf(size);
  const [pooled, single] = [trainAndScore(path), trainAndScore(path, "--cell-size", "1")];
  report(`${size} people, train pooled, s`, pooled.train.seconds);
  report(`${size} people, train unpooled, s`, single.train.seconds);
  for (const kind of ["clusters", "communities"] as const) {
    report(`${size} people, ${kind}, ARI of pooled with unpooled`, adjustedRand(pooled[kind], single[kind]));
    report(`${size} people, ${kind}, ARI pooled`, adjustedRand(planted, pooled[kind]));
    report(`${size} people, ${kind}, ARI unpooled`, adjustedRand(planted, single[kind]));
  }
}

try {
  atFullSize();
  pooledAndNot();
} finally {
  rmSync(folder, { recursive: true });
}
console.table(table);
console.log("ARI is the adjusted Rand index, against the planted profiles unless stated.");
console.log("train clusters pooled cells on one thread. Python clusters people on every core.");
