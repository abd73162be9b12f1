import { readFile, stat } from "node:fs/promises";
import { InputError } from "../engine/input-error";
import { unbundle } from "./chart/bundles";
import { list, object, string } from "./chart/elements";

/** For all the files of one call, since their resources are held in memory together. */
const MAX_MEGABYTES = 256;

const FILE_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder. Name the files in it",
  EACCES: "permission was denied",
  ERR_ENCODING_INVALID_ENCODED_DATA:
    "it is not UTF-8 text, which FHIR requires. Unzip it, or save it as UTF-8",
};

/**
 * The resources in JSON files (a resource, a Bundle or an array of either) and NDJSON files, in order.
 * Bundles are unpacked, and references to their entries become `Type/id`.
 */
export async function readResourceFiles(paths: readonly string[]): Promise<unknown[]> {
  let bytes = 0;
  for (const path of paths) {
    bytes += (await explainFault(path, stat(path))).size;
    if (bytes > MAX_MEGABYTES * 2 ** 20) {
      throw new InputError(
        `${path} takes the input past the limit of ${MAX_MEGABYTES} MB. Read less at once.`,
      );
    }
  }
  const files: unknown[][] = [];
  for (const path of paths) files.push(parseFile(await explainFault(path, readText(path)), path));
  if (paths.length > 0 && files.every((resources) => resources.length === 0)) {
    throw new InputError(`${paths.join(", ")}: empty, with no FHIR resource.`);
  }
  return unbundle(files.flat());
}

async function readText(path: string): Promise<string> {
  return new TextDecoder("utf-8", { fatal: true }).decode(await readFile(path));
}

async function explainFault<T>(path: string, attempt: Promise<T>): Promise<T> {
  try {
    return await attempt;
  } catch (error) {
    const code = string(object(error).code);
    if (code === null) throw error;
    throw new InputError(`Cannot read ${path}: ${FILE_FAULTS[code] ?? code}.`);
  }
}

function parseFile(text: string, path: string): unknown[] {
  if (text.trim() === "") {
    // A Bulk Data export may hold an empty file for a type with no records.
    if (/\.ndjson$/i.test(path)) return [];
    throw new InputError(`${path} is empty.`);
  }
  if (text.trimStart().startsWith("<"))
    throw new InputError(`${path} is XML or HTML. Export it as FHIR JSON.`);

  const whole = parse(text);
  if (!(whole instanceof SyntaxError)) return resourcesIn(whole, path);

  const lines = text.split(/\r\n?|\n/);
  const firstLine = lines.find((line) => line.trim() !== "") ?? "";
  if (parse(firstLine) instanceof SyntaxError) throw notJson(`${path}, line ${firstFaultyLine(lines)}`);

  return lines.flatMap((line, index) => {
    if (line.trim() === "") return [];
    const place = `${path}, line ${index + 1}`;
    const value = parse(line);
    if (value instanceof SyntaxError) throw notJson(place);
    return resourcesIn(value, place);
  });
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return error;
    throw error;
  }
}

/** The parser's own message is left out, because it quotes the patient's record. */
function notJson(place: string): InputError {
  return new InputError(
    `${place}: not valid JSON. Look for a stray character, or a file that was cut short.`,
  );
}

/** The parser gives no position for some faults, so bisect for the first lines that fail before their end. */
function firstFaultyLine(lines: readonly string[]): number {
  let low = 1;
  let high = lines.findLastIndex((line) => line.trim() !== "") + 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    const start = `${lines.slice(0, middle).join("\n")}\n`;
    const result = parse(start);
    const ranOut = new RegExp(`end of JSON input|at position ${start.length}\\b`);
    if (result instanceof SyntaxError && !ranOut.test(result.message)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function resourcesIn(value: unknown, place: string): unknown[] {
  const values: unknown[] = value === null ? [value] : [...list(value)];
  const stray = values.findIndex((element) => string(object(element).resourceType) === null);
  if (stray === -1) return values;
  const what = Array.isArray(value) ? `element ${stray + 1} is not` : "not";
  throw new InputError(`${place}: ${what} a FHIR resource, because it has no "resourceType".`);
}
