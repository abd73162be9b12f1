import { access, constants, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError } from "../lib/engine/input-error";

/** Refuses, before any long work, an `--out` that cannot be written or would replace one of the inputs. */
export async function checkOutput(out: string, inputs: readonly (string | undefined)[]): Promise<void> {
  await access(dirname(out), constants.W_OK).catch((cause: unknown) => {
    throw new InputError(`Can't write ${out}. Name a file in a folder you can write to.`, { cause });
  });
  const [target, ...sources] = await Promise.all(
    [out, ...inputs].map((path) => stat(path ?? "").catch(() => null)),
  );
  if (target?.isDirectory()) throw new InputError(`${out} is a folder. Give --out a file name.`);
  if (target && sources.some((source) => source?.ino === target.ino && source.dev === target.dev)) {
    throw new InputError(`--out would overwrite ${out}, which this command reads. Name another file.`);
  }
}
