import { readFile } from "node:fs/promises";
import { extendDrugCodes, type DrugCodes } from "../lib/engine/drugs/dictionary";
import { InputError } from "../lib/engine/input-error";
import { parseCodeFile } from "../lib/rxnorm/code-file";

/** The table to pass to `readChart` and `fetchChart` as `drugCodes`. */
export async function loadDrugCodes(path: string): Promise<DrugCodes> {
  try {
    return extendDrugCodes(parseCodeFile(JSON.parse(new TextDecoder().decode(await readFile(path)))));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const cause =
      error instanceof SyntaxError
        ? "It is not the JSON that `symptom-atlas rxnorm` writes, or it was cut short."
        : error.message;
    throw new InputError(`Cannot load the drug codes ${path}. ${cause}`, { cause: error });
  }
}
