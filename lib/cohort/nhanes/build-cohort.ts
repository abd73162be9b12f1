import { DRUG_CLASSES } from "../../engine/drugs/classes";
import { identifyDrug } from "../../engine/drugs/dictionary";
import { InputError } from "../../engine/input-error";
import { labelDrugs, type DrugLabels } from "../drug-labels";
import { isMissing } from "../missing";
import type { Cell } from "../write-table";
import { People } from "./people";
import { PHQ_VARIABLES, QUESTIONS } from "./questions";
import { REASONS, reasonsOf } from "./reasons";
import { NO, YES } from "./recode";
import { FIRST_YEARS, type Cycle, type TableSource } from "./table";

const ADULT_AGE = 18;

/** By RIDRETH1, the one form that every cycle has. */
const RACES = ["Mexican American", "Other Hispanic", "White", "Black", "Other or multiracial"];

/** CDC's codes for a drug with no name, and its entries for a kind of drug that may hold a ranked one. */
const UNNAMED =
  /^(55555|77777|99999)$|^(central nervous|psychotherap|antidepress|monoamine|antipsych|anxiolytic|anticonvuls).*unspecified$/i;

export const NHANES_HEADER = [
  ...["id", "cycle", "race", "weight"],
  ...QUESTIONS.map(({ item }) => item.id),
  ...Object.keys(REASONS).map((name) => `dx.${name}`),
  ...DRUG_CLASSES,
  "drugs",
];

/** Each cycle once and in order, so that the cohort does not depend on how they were typed. */
export function parseCycles(letters: readonly string[]): Cycle[] {
  const known = Object.keys(FIRST_YEARS) as Cycle[];
  const wanted = letters.map((letter) => letter.toUpperCase());
  const unknown = wanted.find((letter) => !(known as string[]).includes(letter));
  if (unknown !== undefined || wanted.length === 0) {
    throw new InputError(
      `"${unknown ?? ""}" is not a cycle. Give letters from ${known.join(",")} (2005-2018).`,
    );
  }
  return known.filter((cycle) => wanted.includes(cycle));
}

/** A row for each adult who answered all nine PHQ-9 items, under `NHANES_HEADER`. */
export async function buildCycle(
  source: TableSource,
  cycle: Cycle,
): Promise<{ rows: Cell[][]; notes: string[] }> {
  const tables = new Map<string, People>();
  const notes: string[] = [];

  async function load(table: string, variables: readonly string[] = []): Promise<People | null> {
    const found = await source.read(table, cycle);
    const people = found && new People(`${table}_${cycle}`, found, variables);
    if (people) tables.set(table, people);
    return people;
  }

  async function need(table: string, variables: readonly string[]): Promise<People> {
    const people = await load(table, variables);
    if (people) return people;
    throw new InputError(`${table}_${cycle} is not ${source.place}. Each cycle needs DEMO, DPQ and RXQ_RX.`);
  }

  const demographics = await need("DEMO", ["RIDAGEYR", "RIAGENDR"]);
  const phq = await need("DPQ", PHQ_VARIABLES);
  const medicines = await need("RXQ_RX", ["RXDUSE", "RXDDRUG"]);
  for (const table of new Set(QUESTIONS.map((question) => question.table))) {
    if (tables.has(table) || (await load(table))) continue;
    const blank = QUESTIONS.filter((question) => question.table === table).map(({ item }) => item.id);
    notes.push(`${table}_${cycle} is not ${source.place}, so these are blank: ${blank.join(", ")}.`);
  }

  const ids = phq.ids.filter((id) =>
    PHQ_VARIABLES.every((name) => [0, 1, 2, 3].includes(phq.code(id, name))),
  );
  // CDC lists everyone in both tables, those who take nothing too.
  for (const [table, people] of [["DEMO", demographics] as const, ["RXQ_RX", medicines] as const]) {
    const lost = ids.filter((id) => !people.has(id)).length;
    if (lost > 0) {
      throw new InputError(
        `${table}_${cycle} has no row for ${lost} of the people in DPQ_${cycle}. ` +
          "It is cut short or from another cycle. Download it again.",
      );
    }
  }

  let treated = 0;
  let unknown = 0;
  const adults = ids.filter((id) => demographics.code(id, "RIDAGEYR") >= ADULT_AGE);
  const rows = adults.map((id): Cell[] => {
    const { classes, drugs } = labelsOf(medicines, id);
    if (classes.includes(1)) treated++;
    else if (classes.includes(NaN)) unknown++;
    return [
      id,
      cycle,
      RACES[demographics.code(id, "RIDRETH1") - 1] ?? null,
      demographics.code(id, "WTMEC2YR"),
      ...QUESTIONS.map(({ table, recode }) =>
        recode((name) => tables.get(table)?.code(id, name) ?? NaN, cycle),
      ),
      ...reasonsOf(medicines, id, cycle),
      ...classes,
      drugs.join(";"),
    ];
  });

  for (const [table, { absent }] of tables) {
    if (absent.size > 0) notes.push(`${table}_${cycle} lacks ${[...absent].join(", ")}, read as unanswered.`);
  }
  notes.push(`Cycle ${cycle}: ${rows.length} adults, ${treated} treated, ${unknown} not known to be either.`);
  return { rows, notes };
}

function labelsOf(medicines: People, id: number): DrugLabels {
  const names = medicines.texts(id, "RXDDRUG");
  const use = medicines.code(id, "RXDUSE");
  const allNamed = use === YES && !names.some((name) => isMissing(name) || UNNAMED.test(name));
  // These are generic names and the dictionary has every ranked one, so a name it lacks is another kind of drug.
  const ingredients = names.flatMap((text) => identifyDrug({ text }).ingredients);
  return labelDrugs(ingredients, use === NO || allNamed);
}
