import { readFile } from "node:fs/promises";
import { InputError } from "../lib/engine/input-error";

/** `kind` names the file in an error: "model". */
export async function loadJson<T>(path: string, kind: string, parse: (json: unknown) => T): Promise<T> {
  try {
    return parse(JSON.parse(new TextDecoder().decode(await readFile(path))));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const cause = error instanceof SyntaxError ? "It is not JSON, or it was cut short." : error.message;
    throw new InputError(`Cannot load the ${kind} ${path}. ${cause}`, { cause: error });
  }
}
