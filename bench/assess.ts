import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel } from "../cli/model-file";
import { SHIPPED_MODEL } from "../cli/paths";
import { today } from "../cli/today";
import { assess } from "../lib/engine/assess";
import { readChart } from "../lib/fhir/chart/read-chart";
import { randomChart } from "./charts";
import { quantile, type Figure } from "./figure";

const CHARTS = 4000;
const WARM_UP = 1000;
const PROCESS_RUNS = 11;

function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Each chart is read and then assessed once, as at a launch, so that no figure comes from a cache warmed by the same answers. */
export async function timeAssess(): Promise<Figure[]> {
  const model = await loadModel(SHIPPED_MODEL);
  const date = today();
  return [4, 40].map((visits) => {
    const times = Array.from({ length: CHARTS + WARM_UP }, (_, seed) => {
      const chart = readChart(randomChart("p", seed, visits, date));
      return timed(() => assess(chart, model, date));
    }).slice(WARM_UP);
    return { name: `assess(), ${visits} visits, 99th percentile`, ms: quantile(times, 0.99), targetMs: 2 };
  });
}

export function timeAssessCommand(): Figure[] {
  const folder = mkdtempSync(join(tmpdir(), "symptom-atlas-"));
  const file = join(folder, "chart.json");
  const figures = [4, 400].map((visits) => {
    writeFileSync(file, JSON.stringify(randomChart("p", 1, visits, today())));
    const times = Array.from({ length: PROCESS_RUNS }, () =>
      timed(() => execFileSync(process.execPath, ["dist/main.js", "assess", file])),
    );
    return { name: `assess command, ${visits} visits, median`, ms: quantile(times, 0.5) };
  });
  rmSync(folder, { recursive: true });
  return figures;
}
