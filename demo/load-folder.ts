import { readdir, readFile, stat } from "node:fs/promises";
import { extname, join } from "node:path";
import { InputError } from "../lib/engine/input-error";
import { list, object } from "../lib/fhir/chart/elements";
import { readResourceFiles } from "../lib/fhir/files";

/** A manifest or a log is smaller than this. A larger file goes straight to the reader and its size limit. */
const MAX_STRAY_BYTES = 4 * 2 ** 20;

/** The resources in every .json and .ndjson file under a folder. Other JSON is skipped; broken JSON is refused. */
export async function loadFolder(folder: string): Promise<unknown[]> {
  const paths: string[] = [];
  for (const path of await jsonFilesIn(folder)) if (!(await holdsOtherJson(path))) paths.push(path);

  const resources = await readResourceFiles(paths);
  if (resources.length === 0)
    throw new InputError(`${folder} holds no FHIR resources in .json or .ndjson files.`);
  return resources;
}

async function jsonFilesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    throw new InputError(
      `Cannot list ${folder} (${String(object(error).code)}). Name a folder that you can read.`,
    );
  });
  const found: string[][] = [];
  for (const entry of entries) {
    // Hidden files include the binary "._name.json" twins that macOS leaves in archives.
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) found.push(await jsonFilesIn(path));
    else if (/\.(nd)?json$/i.test(entry.name)) found.push([path]);
  }
  return found.flat().sort();
}

async function holdsOtherJson(path: string): Promise<boolean> {
  try {
    if ((await stat(path)).size > MAX_STRAY_BYTES) return false;
    const text = new TextDecoder().decode(await readFile(path));
    const documents = extname(path).toLowerCase() === ".ndjson" ? text.trim().split(/\s*\n\s*/) : [text];
    return documents.every((json) =>
      list(JSON.parse(json)).every((value) => !("resourceType" in object(value))),
    );
  } catch {
    // It may be a damaged FHIR file, so the reader gets to say what is wrong with it.
    return false;
  }
}
