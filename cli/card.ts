import { mkdir } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import writeFileAtomic from "write-file-atomic";
import { CalibrationPlot } from "../app/model-card/calibration-plot";
import { cardOf } from "../lib/engine/evaluation/card/card";
import { markdownOf } from "../lib/engine/evaluation/card/markdown";
import { InputError } from "../lib/engine/input-error";
import { evaluationPathOf, loadEvaluation, readEvaluation } from "./evaluation-file";
import { loadModel } from "./model-file";
import { checkOutput } from "./output-path";

interface Options {
  readonly out: string;
  readonly model: string;
  readonly evaluation?: string;
}

export async function run({ out, model: modelPath, evaluation: named }: Options): Promise<void> {
  await checkOutput(out, [modelPath, named ?? evaluationPathOf(modelPath)]);
  const model = await loadModel(modelPath);
  const evaluation = await (named === undefined ? loadEvaluation(modelPath, model) : readEvaluation(named));
  if (evaluation && evaluation.model !== model.id) {
    throw new InputError(
      `The evaluation is of model ${evaluation.model}, and ${modelPath} is ${model.id}. Evaluate this model.`,
    );
  }

  const folder = `${parse(out).name}-plots`;
  const { text, plots } = markdownOf(cardOf(model, evaluation), folder);
  const access = model.population.public && evaluation?.cohort.public !== false ? {} : { mode: 0o600 };
  if (plots.length > 0) await mkdir(join(dirname(out), folder), { recursive: true });
  for (const plot of plots) {
    const svg = renderToStaticMarkup(createElement(CalibrationPlot, { plot }));
    await writeFileAtomic(join(dirname(out), folder, `${plot.id}.svg`), `${svg}\n`, access);
  }
  await writeFileAtomic(out, text, access);
  console.log(`Wrote the card of model ${model.id} to ${out}${evaluation ? "" : ", with no evaluation"}.`);
}
