// Joins the UCLA CNP tables (OpenNeuro ds000030, CC0) into one cohort.
// Usage: node examples/ucla-cnp/make-cohort.js DATASET_FOLDER > cohort.csv
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("Name the folder that holds participants.tsv.");
  process.exit(1);
}

function read(file) {
  const text = readFileSync(join(folder, file), "utf8");
  const { data } = Papa.parse(text, { delimiter: "\t", header: true, skipEmptyLines: true });
  return new Map(data.map((row) => [row.participant_id, row]));
}

/** A questionnaire's answers, without its ids and derived scores, whose names have an underscore. */
function answers(row = {}) {
  return Object.fromEntries(Object.entries(row).filter(([name]) => !name.includes("_")));
}

/** A drug that may or may not be current is written as "unknown", so that it does not count as none. */
function currentDrugs(row) {
  if (!row) return "n/a";
  const slots = Array.from({ length: 20 }, (_, at) => [row[`med_name${at + 1}`], row[`med_use${at + 1}`]]);
  return slots
    .filter(([name, current]) => name !== "n/a" && current !== "0")
    .map(([name, current]) => (current === "1" ? name : "unknown"))
    .join(";");
}

const hopkins = read("phenotype/hopkins.tsv");
const asrs = read("phenotype/asrs.tsv");
const medication = read("phenotype/medication.tsv");

const people = Array.from(read("participants.tsv"), ([id, { age, gender, diagnosis }]) => ({
  id,
  age,
  sex: gender,
  diagnosis,
  ...answers(hopkins.get(id)),
  ...answers(asrs.get(id)),
  drugs: currentDrugs(medication.get(id)),
}));
console.log(Papa.unparse(people, { newline: "\n" }));
