import { assess } from "../lib/engine/assess";
import { chartAsOf } from "../lib/engine/assessment/as-of";
import type { IsoDate } from "../lib/engine/dates";
import { writeNote } from "../lib/engine/report/note";
import { readChart } from "../lib/fhir/chart/read-chart";
import { readResourceFiles } from "../lib/fhir/files";
import { loadDrugCodes } from "./drug-codes";
import { loadModel } from "./model-file";
import { today } from "./today";

export async function run(
  files: string[],
  options: { asOf?: IsoDate; json?: boolean; model: string; drugCodes?: string },
): Promise<void> {
  const [resources, model] = await Promise.all([readResourceFiles(files), loadModel(options.model)]);
  const drugCodes = options.drugCodes === undefined ? undefined : await loadDrugCodes(options.drugCodes);
  const chart = readChart(resources, { drugCodes, items: model.items });
  const { asOf } = options;
  const assessment = assess(asOf ? chartAsOf(chart, asOf) : chart, model, asOf ?? today());
  // A chart's text must not be able to steer the terminal.
  console.log(
    options.json ? JSON.stringify(assessment, null, 2) : writeNote(assessment).replace(/[^\P{Cc}\n]/gu, " "),
  );
}
