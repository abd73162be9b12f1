import type { ModeName } from "../demo/modes";
import { InputError } from "../lib/engine/input-error";
import { loadConfig, type Config } from "./config";
import { loadDrugCodes } from "./drug-codes";
import { loadEvaluation } from "./evaluation-file";
import { loadModel } from "./model-file";
import { startApp } from "./server/app";
import { demoAppUrl, demoConfig } from "./server/demo";
import { today } from "./today";

interface Options {
  config: string;
  model: string;
  port?: number;
  demo?: boolean;
  ehrPort?: number;
  ehrData?: string;
  ehrMode?: ModeName;
  drugCodes?: string;
}

export async function run(options: Options): Promise<void> {
  const model = await loadModel(options.model);
  const evaluation = await loadEvaluation(options.model, model);
  const drugCodes = options.drugCodes === undefined ? undefined : await loadDrugCodes(options.drugCodes);
  const { config, open } = await (options.demo ? besideDemoEhr(options) : fromFile(options));
  const app = await startApp(config, { model, evaluation, drugCodes });
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => void app.close().then(() => process.exit()));
  }
  console.log(`Symptom Atlas is running at ${config.publicUrl}, with model ${model.id}.\n${open}`);
}

async function fromFile({
  config: path,
  port,
  ehrPort,
  ehrData,
  ehrMode,
}: Options): Promise<{ config: Config; open: string }> {
  if ((ehrPort ?? ehrData ?? ehrMode) !== undefined)
    throw new InputError("--ehr-port, --ehr-data and --ehr-mode need --demo.");
  const config = await loadConfig(path, process.env);
  return {
    config: { ...config, port: port ?? config.port },
    open: `EHRs launch it at ${config.publicUrl}/launch`,
  };
}

async function besideDemoEhr({ port = 3000, ehrPort = port + 1, ehrData, ehrMode: mode }: Options) {
  const { startDemoEhr } = await import("../demo/ehr");
  const { loadFolder } = await import("../demo/load-folder");
  const { syntheticPatients } = await import("../demo/patients");
  const resources = [
    ...syntheticPatients(today()),
    ...(ehrData === undefined ? [] : await loadFolder(ehrData)),
  ];
  const ehr = await startDemoEhr({ port: ehrPort, appUrl: demoAppUrl(port), resources, mode });
  return { config: demoConfig(ehr, port), open: `Open the demo EHR and pick a patient: ${ehr.url}` };
}
