import { readFile } from "node:fs/promises";
import { InputError } from "../lib/engine/input-error";
import { type Model, parseModel } from "../lib/engine/network/model";

export async function loadModel(path: string): Promise<Model> {
  try {
    return parseModel(JSON.parse(new TextDecoder().decode(await readFile(path))));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const cause = error instanceof SyntaxError ? "It is not JSON, or it was cut short." : error.message;
    throw new InputError(`Cannot load the model ${path}. ${cause}`, { cause: error });
  }
}
