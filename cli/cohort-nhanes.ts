import { buildCycle, NHANES_HEADER, parseCycles } from "../lib/cohort/nhanes/build-cohort";
import { CDC_SITE, downloadSource } from "../lib/cohort/nhanes/download";
import { folderSource } from "../lib/cohort/nhanes/folder";
import { writeTable } from "../lib/cohort/write-table";
import { InputError } from "../lib/engine/input-error";

interface Options {
  readonly from?: string;
  readonly mirror?: string;
  readonly cycles: readonly string[];
  readonly out: string;
}

export async function run({ from, mirror, cycles, out }: Options): Promise<void> {
  if (from !== undefined && mirror !== undefined) throw new InputError("Give --from or --mirror, not both.");
  const source =
    from === undefined
      ? downloadSource(mirror ?? CDC_SITE, (url) => console.error(`Downloading ${url}`))
      : await folderSource(from);

  const built = [];
  for (const cycle of parseCycles(cycles)) {
    const { rows, notes } = await buildCycle(source, cycle);
    for (const note of notes) console.error(note);
    built.push(rows);
  }
  const rows = built.flat();
  await writeTable(out, NHANES_HEADER, rows);
  console.error(`Wrote ${rows.length} people to ${out}.`);
}
