import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";
import { z } from "zod";

const beside = (path: string) => fileURLToPath(new URL(path, import.meta.url));

const REPORT_MEMORY =
  "data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";

const labels = z.array(z.number());
const peerReport = z.object({
  seconds: z.record(z.string(), z.number()),
  kilobytes: z.number(),
  clusters: labels,
  bySilhouette: labels,
  communities: labels,
});

function run(program: string, args: string[]): { seconds: number; output: string } {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 1e8 });
  if (status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr}`);
  return { seconds: (performance.now() - start) / 1000, output: stdout };
}

/** Times the built command as a user runs it, from the start of the process to its end. */
function cli(...args: string[]): { seconds: number; kilobytes: number } {
  const command = ["--import", REPORT_MEMORY, beside("../../dist/main.js"), ...args];
  const { seconds, output } = run(process.execPath, command);
  return { seconds, kilobytes: Number(output.trim().split("\n").at(-1)) };
}

/** Trains on a cohort, then scores that cohort to learn each person's groups. */
export function trainAndScore(cohort: string, ...options: string[]) {
  const [model, scores] = [`${cohort}.model.json`, `${cohort}.scores.csv`];
  const train = cli("train", cohort, "--out", model, ...options);
  const score = cli("score", cohort, "--model", model, "--out", scores);
  const { data } = Papa.parse<{ cluster: string; community: string }>(readFileSync(scores, "utf8"), {
    header: true,
    skipEmptyLines: true,
  });
  return {
    train,
    score,
    clusters: data.map(({ cluster }) => cluster),
    communities: data.map(({ community }) => community),
  };
}

export function peer(python: string, cohort: string) {
  return peerReport.parse(JSON.parse(run(python, [beside("peer.py"), cohort]).output));
}
