import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { type Evaluation, parseEvaluation } from "../lib/engine/evaluation/evaluation";
import { InputError } from "../lib/engine/input-error";
import type { Model } from "../lib/engine/network/model";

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

export async function readEvaluation(path: string): Promise<Evaluation> {
  try {
    return parseEvaluation(JSON.parse(new TextDecoder().decode(await readFile(path))));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const cause = error instanceof SyntaxError ? "It is not JSON, or it was cut short." : error.message;
    throw new InputError(`Cannot load the evaluation ${path}. ${cause}`, { cause: error });
  }
}
