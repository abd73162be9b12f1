import { basename } from "node:path";
import { wordKey } from "../lib/cohort/column";
import { readCohortFor } from "../lib/cohort/read-table";
import { evaluate } from "../lib/engine/evaluation/evaluate";
import type { Evaluation } from "../lib/engine/evaluation/evaluation";
import {
  comparisonTables,
  methodsTable,
  overallGroups,
  procedure,
  provenance,
  subgroupTable,
  summaryTable,
  type Table,
} from "../lib/engine/evaluation/tables";
import { loadModel } from "./model-file";

interface Options {
  readonly model: string;
  readonly train?: string;
  readonly items?: string[][];
  readonly weight?: string;
  readonly schema?: string;
  readonly json?: boolean;
  readonly source?: string;
  readonly public?: boolean;
  readonly external?: boolean;
  readonly standsFor?: string;
}

export async function run(cohortPath: string, options: Options): Promise<void> {
  const { train, items, weight, standsFor } = options;
  const model = await loadModel(options.model);
  async function read(path: string, columns: { weight?: string } = {}) {
    const { cohort, notes } = await readCohortFor(path, model.items, {
      ...columns,
      schemaPath: options.schema,
    });
    for (const note of notes) console.error(`${path}: ${note}`);
    return { ...cohort, race: cohort.race && spelledAlike(cohort.race) };
  }

  const evaluation = evaluate(await read(cohortPath, { weight }), model, {
    items,
    training: train === undefined ? undefined : await read(train),
    standsFor: standsFor === undefined ? undefined : await loadModel(standsFor),
    source: options.source ?? basename(cohortPath),
    public: options.public ?? false,
    external: options.external ?? false,
    weight: weight ?? null,
    progress: (step) => console.error(step),
  });
  console.log(options.json ? JSON.stringify(evaluation) : report(evaluation));
}

/** Gives every spelling of a word the form in which it first appears. */
function spelledAlike(words: readonly (string | null)[]): (string | null)[] {
  const first = new Map(
    words.flatMap((word) => (word === null ? [] : [[wordKey(word), word] as const])).reverse(),
  );
  return words.map((word) => word && (first.get(wordKey(word)) ?? word));
}

function report(evaluation: Evaluation): string {
  const details = evaluation.answerSets.flatMap((set) => [
    ...overallGroups(set).map((group) => methodsTable(set, group)),
    subgroupTable(set),
  ]);
  return [
    [...provenance(evaluation), ...procedure(evaluation)].map(printable).join("\n"),
    ...[summaryTable(evaluation), ...comparisonTables(evaluation), ...details].map(aligned),
    "--json gives every measure of every method in every subgroup.",
  ].join("\n\n");
}

/** A cohort's own words must not steer the terminal. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

function aligned({ caption, head, rows }: Table): string {
  const cells = [head, ...rows].map((row) => row.map(printable));
  const widths = head.map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  const lines = cells
    .toSpliced(
      1,
      0,
      widths.map((width) => "-".repeat(width)),
    )
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    );
  return [caption, ...lines].join("\n");
}
