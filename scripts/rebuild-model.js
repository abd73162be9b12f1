// Rebuilds the shipped model. Its arguments go to `cohort nhanes`: `--from DIR` saves the download from CDC.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const folder = mkdtempSync(join(tmpdir(), "symptom-atlas-"));
const cohort = join(folder, "nhanes.csv");
const cli = (...args) => execFileSync(process.execPath, ["dist/main.js", ...args], { stdio: "inherit" });
try {
  cli("cohort", "nhanes", "--cycles", "D,E,F,G,H,I", "--out", cohort, ...process.argv.slice(2));
  cli("train", cohort, "--schema", "models/nhanes.schema.json", "--out", "models/nhanes.json");
} catch {
  // The command has printed its own message.
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
