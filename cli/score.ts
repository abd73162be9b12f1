import { readCohortFor } from "../lib/cohort/read-table";
import { type Cell, writeTable } from "../lib/cohort/write-table";
import { DRUG_CLASSES } from "../lib/engine/drugs/classes";
import { keepOnly, scoreCohort } from "../lib/engine/network/score";
import { loadModel } from "./model-file";
import { checkOutput } from "./output-path";

interface Options {
  readonly out: string;
  readonly model: string;
  readonly items?: string[];
}

const COLUMNS = ["cluster", "community", "none", ...DRUG_CLASSES];

export async function run(cohortPath: string, { out, model: modelPath, items }: Options): Promise<void> {
  await checkOutput(out, [cohortPath, modelPath]);
  const model = await loadModel(modelPath);
  const { cohort, notes } = await readCohortFor(cohortPath, model.items);
  for (const note of notes) console.error(note);

  const scores = scoreCohort(items ? keepOnly(cohort, items) : cohort, model);
  let blank = 0;
  function* rows(): Generator<Cell[]> {
    for (const { id, score } of scores) {
      if (score) yield [id, score.cluster, score.community, ...score.shares.map((share) => share.toFixed(6))];
      else {
        blank++;
        yield [id, ...COLUMNS.map(() => null)];
      }
    }
  }
  await writeTable(out, ["id", ...COLUMNS], rows());

  const { length } = cohort.ids;
  console.log(`Ranked ${length - blank} of ${length} rows with model ${model.id}, into ${out}.`);
  if (blank > 0)
    console.error(`${blank} rows are blank: no age, an age outside the model's, or too few answers.`);
}
