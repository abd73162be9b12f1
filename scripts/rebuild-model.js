// Rebuilds the shipped model, its evaluation and its card.
// Its arguments go to `cohort nhanes`: `--from DIR` saves the download from CDC.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MODEL = "models/nhanes.json";
const SCHEMA = "models/nhanes.schema.json";
const SHORT_INTAKE = [
  ...["phq9", "sleep.hours", "health.general", "smoking.current", "cannabis.ever", "hardDrugs.ever"],
  ...["alcohol.heavyEver", "alcohol.drinks", "limits.keptFromWork", "memory.problems"],
  ...["care.sleep", "care.mentalHealth"],
].join();

const folder = mkdtempSync(join(tmpdir(), "symptom-atlas-"));

function cli(args, stdout = "inherit") {
  const options = { stdio: ["ignore", stdout, "inherit"], maxBuffer: Infinity };
  return execFileSync(process.execPath, ["dist/main.js", ...args], options);
}

function cohortOf(cycles) {
  const path = join(folder, `${cycles}.csv`);
  cli(["cohort", "nhanes", "--cycles", [...cycles].join(), "--out", path, ...process.argv.slice(2)]);
  return path;
}

/** The shipped model has seen every cycle, so its figures come from one that has not seen the last two. */
function trainStandIn(cohort) {
  const [schemaPath, path] = [join(folder, "schema.json"), join(folder, "stand-in.json")];
  const schema = JSON.parse(readFileSync(SCHEMA, "utf8"));
  schema.population.description = "US adults in the community (NHANES 2005-2012, cycles D-G)";
  writeFileSync(schemaPath, JSON.stringify(schema));
  cli(["train", cohort, "--schema", schemaPath, "--out", path]);
  return path;
}

try {
  const [everyone, earlier, later] = ["DEFGHI", "DEFG", "HI"].map(cohortOf);
  const standIn = trainStandIn(earlier);
  cli(["train", everyone, "--schema", SCHEMA, "--out", MODEL]);
  const evaluation = cli(
    [
      ...["evaluate", later, "--model", standIn, "--train", earlier, "--stands-for", MODEL],
      ...["phq9", SHORT_INTAKE, "all"].flatMap((items) => ["--items", items]),
      ...["--source", "NHANES 2013-2016 (cycles H-I)", "--public", "--json"],
    ],
    "pipe",
  );
  writeFileSync("models/nhanes.evaluation.json", evaluation);
  rmSync("docs/model-card-plots", { recursive: true, force: true });
  cli(["card", "--out", "docs/model-card.md"]);
} catch (error) {
  // A command that failed has printed its own message.
  if (!("status" in error)) throw error;
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
