import { existsSync } from "node:fs";
import { type Evaluation, parseEvaluation } from "../lib/engine/evaluation/evaluation";
import type { Model } from "../lib/engine/network/model";
import { loadJson } from "./json-file";

export function evaluationPathOf(modelPath: string): string {
  return `${modelPath.replace(/\.json$/i, "")}.evaluation.json`;
}

/** The evaluation beside a model, or `null` where there is none of this very model. */
export async function loadEvaluation(modelPath: string, model: Model): Promise<Evaluation | null> {
  const path = evaluationPathOf(modelPath);
  if (!existsSync(path)) return null;
  const evaluation = await readEvaluation(path);
  if (evaluation.model === model.id) return evaluation;
  console.error(`${path} is of model ${evaluation.model}, not ${model.id}, so the model card leaves it out.`);
  return null;
}

export function readEvaluation(path: string): Promise<Evaluation> {
  return loadJson(path, "evaluation", parseEvaluation);
}
