#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from "commander";
import { isIsoDate } from "../lib/engine/dates";
import manifest from "../package.json";
import { SHIPPED_MODEL } from "./paths";

function wholeNumber(min: number, max: number) {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

function list(text: string): string[] {
  return text.split(",").flatMap((part) => part.trim() || []);
}

function day(text: string): string {
  if (isIsoDate(text)) return text;
  throw new InvalidArgumentError("Give a date as YYYY-MM-DD.");
}

/** Loads a subcommand only when it runs, so that `assess` never pays for the server's imports. */
function lazily<Args extends unknown[]>(load: () => Promise<{ run: (...args: Args) => Promise<void> }>) {
  return async (...args: Args) => (await load()).run(...args);
}

const modelOption = () =>
  new Option("--model <file>", "a model file").default(SHIPPED_MODEL, "the shipped model");

const drugCodesOption = () => new Option("--drug-codes <file>", "more drug codes, from the rxnorm command");

const program = new Command("symptom-atlas").description(manifest.description).version(manifest.version);

program
  .command("serve")
  .description("run the app")
  .option("--config <file>", "the configuration file", "symptom-atlas.config.json")
  .option("--port <n>", "the app's port", wholeNumber(1, 65_535))
  .option("--demo", "run the demo EHR beside the app, with a generated configuration")
  .option("--ehr-port <n>", "the demo EHR's port (default: the app's, plus one)", wholeNumber(1, 65_535))
  .option("--ehr-data <folder>", "FHIR files for the demo EHR to serve beside its own patients")
  .addOption(
    new Option("--ehr-mode <name>", "whose habits the demo EHR takes on").choices([
      "standard",
      "epic",
      "cerner",
    ]),
  )
  .addOption(modelOption())
  .addOption(drugCodesOption())
  .action(lazily(() => import("./serve")));

program
  .command("assess")
  .description("assess one patient from FHIR resources, Bundles or NDJSON")
  .argument("<files...>")
  .option("--as-of <date>", "assess on this day, ignoring later records (default: today)", day)
  .option("--json", "print the whole assessment as JSON")
  .addOption(modelOption())
  .addOption(drugCodesOption())
  .action(lazily(() => import("./assess")));

program
  .command("cohort")
  .description("build a training table")
  .command("nhanes")
  .description("from CDC's NHANES tables")
  .option("--from <folder>", "XPT or CSV tables, gzipped or not (default: download from CDC)")
  .option("--mirror <url>", "download from this copy of CDC's site")
  .requiredOption("--cycles <letters>", "cycles from D to J, such as D,E", list)
  .requiredOption("--out <file>", "the CSV to write")
  .action(lazily(() => import("./cohort-nhanes")));

program
  .command("train")
  .description("build a model from a cohort")
  .argument("<cohort>")
  .requiredOption("--out <file>", "the model to write")
  .option("--schema <file>", "the cohort's items and population (default: inferred and printed)")
  .option("--ignore <columns>", "columns to leave out", list)
  .option("--clusters <n>", "the number of clusters (default: by silhouette)", wholeNumber(2, 50))
  .option("--cell-size <n>", "the fewest people in a cell (default: 20)", wholeNumber(1, 10_000))
  .action(lazily(() => import("./train")));

program
  .command("score")
  .description("rank every row of a cohort")
  .argument("<cohort>")
  .requiredOption("--out <file>", "the CSV to write")
  .option("--items <ids>", "use only these instruments or items, with age and sex", list)
  .addOption(modelOption())
  .action(lazily(() => import("./score")));

program
  .command("evaluate")
  .description("score every method and baseline on a labeled cohort")
  .argument("<cohort>")
  .option("--train <cohort>", "the model's training cohort, to fit the paper's methods as it ran them")
  .option(
    "--items <ids>",
    'instruments or items, or "all"; repeat it for several sets (default: phq9, then all)',
    (text, earlier: string[][] | undefined) => [...(earlier ?? []), list(text)],
  )
  .option("--schema <file>", "the schema used in training, for its drug columns and names")
  .option("--weight <column>", "a column of survey weights (default: unweighted)")
  .option("--json", "print the whole evaluation as JSON, which the model card reads")
  .option("--source <text>", "what to call the cohort (default: its file's name)")
  .option("--external", "the cohort comes from another source than the model's training data")
  .option("--public", "the figures may be shown without signing in")
  .option("--stands-for <model>", "a model that has seen this cohort, whose card will show these figures")
  .addOption(modelOption())
  .action(lazily(() => import("./evaluate")));

program
  .command("card")
  .description("write a model's card as Markdown, with its plots in a folder beside it")
  .requiredOption("--out <file>", "the Markdown file to write")
  .option("--evaluation <file>", "from evaluate --json (default: M.evaluation.json, beside the model)")
  .addOption(modelOption())
  .action(lazily(() => import("./card")));

program
  .command("rxnorm")
  .description("extend the drug codes from NLM's prescribable RxNorm release")
  .argument("<release>", "its zip file, or the unpacked folder")
  .requiredOption("--out <file>", "the code table to write")
  .action(lazily(() => import("./rxnorm")));

try {
  await program.parseAsync();
} catch (error) {
  program.error(`error: ${error instanceof Error ? error.message : String(error)}`);
}
