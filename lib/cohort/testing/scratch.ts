import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder of these files that lasts for one test. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "cohort-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

export function scratchFile(content, name = "cohort.csv") {
  return join(scratchFolder({ [name]: content }), name);
}
