import { createHash } from "node:crypto";
import writeFileAtomic from "write-file-atomic";
import { formatSchema } from "../lib/cohort/format-schema";
import { readCohort } from "../lib/cohort/read-cohort";
import { InputError } from "../lib/engine/input-error";
import { parseModel } from "../lib/engine/network/model";
import { train } from "../lib/engine/network/training/train";
import { checkOutput } from "./output-path";

interface Options {
  readonly out: string;
  readonly schema?: string;
  readonly ignore?: string[];
  readonly clusters?: number;
  readonly cellSize?: number;
}

export async function run(cohortPath: string, options: Options): Promise<void> {
  const { out, schema: schemaPath, ignore, clusters, cellSize } = options;
  await checkOutput(out, [cohortPath, schemaPath]);
  const progress = (step: string) => console.error(`[${process.uptime().toFixed(1)} s] ${step}`);

  const { cohort, schema, inferred, notes } = await readCohort(cohortPath, { schemaPath, ignore });
  for (const note of notes) console.error(note);
  if (inferred) {
    console.error("The schema was inferred. To change it, save this, edit it and pass it as --schema.");
    console.error(formatSchema(schema));
  }
  progress(`Read ${cohort.ids.length} people and ${cohort.items.length} items.`);

  const content = train(cohort, { clusters, cellSize, clusterLabels: schema.clusterLabels, progress });
  const id = createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 12);
  // Never replace a working model with one that would not load.
  const model = parseModel({ ...content, id });
  try {
    await writeFileAtomic(out, `${JSON.stringify(model)}\n`, model.population.public ? {} : { mode: 0o600 });
  } catch (cause) {
    throw new InputError(`Can't write ${out} (${(cause as NodeJS.ErrnoException).code ?? "failed"}).`, {
      cause,
    });
  }

  console.log(`Wrote model ${id} to ${out}.`);
  model.network.clusters.forEach(({ label, people }, index) =>
    console.log(`  ${index}  ${label}: ${people} people`),
  );
  if (model.holdsPersonalData)
    console.error("Its cells are small enough to show people's answers: it holds personal data.");
}
