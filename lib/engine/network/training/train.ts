import { CLASS_NAMES, DRUG_CLASSES } from "../../drugs/classes";
import { InputError } from "../../input-error";
import { range } from "../../math/matrix";
import { buildAtlas } from "../atlas/build-atlas";
import type { Cohort } from "../cohort";
import { casesOf, peopleFor } from "../counts";
import { type Model, MODEL_FORMAT } from "../model";
import { isSymptom, totalsOf } from "../variables";
import { fitHybrid } from "./fit-hybrid";
import { fitNetwork } from "./fit-network";
import { relabeled } from "./labels";
import { People } from "./people";

/** Cells smaller than this are taken to reveal the people in them. */
const PRIVATE_CELL = 20;
const FEWEST_PEOPLE = 2 * PRIVATE_CELL;
const FEWEST_TREATED = 10;
/** A graph with a node for each person takes about 120 KB a person. */
const MOST_UNPOOLED = 25_000;

interface TrainOptions {
  readonly cellSize?: number | undefined;
  /** By silhouette when absent. */
  readonly clusters?: number | undefined;
  /** A site's own label for each generated one. */
  readonly clusterLabels?: Readonly<Record<string, string>> | undefined;
  readonly progress?: (step: string) => void;
}

/** The same cohort and options always give the same model. Its `id` is left to whoever writes the file. */
export function train(cohort: Cohort, options: TrainOptions = {}): Omit<Model, "id"> {
  const { cellSize = PRIVATE_CELL, clusters, clusterLabels = {}, progress = () => undefined } = options;
  if (!cohort.classes) {
    throw new InputError(
      `The cohort has no prescriptions. Add the columns ${DRUG_CLASSES.join(", ")}, or name the drugs.`,
    );
  }
  const rows = rowsWithSymptoms(cohort);
  const people = new People(cohort, rows);
  const silent = cohort.ids.length - people.count;
  if (silent > 0) progress(`Left out ${silent} people with no symptom answer or total.`);
  const counts = people.countsOf(range(people.count));
  checkEnough(counts, cellSize);
  if (cellSize === 1 && people.count > MOST_UNPOOLED) {
    throw new InputError(
      `Cells of 1 take at most ${MOST_UNPOOLED} people, not ${people.count}. Use larger cells.`,
    );
  }

  const { network, layout } = fitNetwork(people, { cellSize, clusters, progress });
  const labeled = relabeled(network.clusters, clusterLabels);
  progress("Found key items and wrote labels.");
  const hybrid = fitHybrid(people, cellSize);
  progress(`Learned the ranking from ${casesOf(counts, 0)} treated people among ${peopleFor(counts, 0)}.`);

  return {
    format: MODEL_FORMAT,
    population: cohort.population,
    people: people.count,
    holdsPersonalData: cellSize < PRIVATE_CELL,
    items: [...cohort.items],
    counts,
    network: { ...network, clusters: labeled },
    hybrid,
    atlas: buildAtlas(cohort, network, { rows, ...layout }),
  };
}

function rowsWithSymptoms(cohort: Cohort): number[] {
  const { items } = cohort;
  const symptoms = items.flatMap((item, variable) => (isSymptom(item) ? [variable] : []));
  if (symptoms.length === 0)
    throw new InputError('The cohort has no item with the role "symptom" to cluster on.');
  const totals = totalsOf(items).filter(({ members }) => members.some((member) => symptoms.includes(member)));
  const telling = [
    ...symptoms.map((variable) => cohort.columns[variable]!),
    ...totals.flatMap(({ instrument }) => cohort.totals[instrument] ?? []),
  ];
  return range(cohort.ids.length).filter((row) => telling.some((column) => !Number.isNaN(column[row])));
}

function checkEnough(counts: readonly number[], cellSize: number): void {
  const [known, treated] = [peopleFor(counts, 0), casesOf(counts, 0)];
  const needed = Math.max(FEWEST_PEOPLE, 2 * cellSize);
  if (known < needed) {
    throw new InputError(
      `Too few people: ${known} have symptom answers and all of ${DRUG_CLASSES.join(", ")} known, and a model needs ${needed}.`,
    );
  }
  const empty = DRUG_CLASSES.filter((_, i) => casesOf(counts, i + 1) === 0);
  if (empty.length > 0) {
    const names = empty.map((name) => `${name} (${CLASS_NAMES[name].toLowerCase()})`).join(", ");
    throw new InputError(
      `No cases of ${names}. A model needs people in every class: check the drug columns.`,
    );
  }
  if (treated < FEWEST_TREATED) {
    throw new InputError(
      `Too few treated people: the cohort has ${treated}, and a model needs ${FEWEST_TREATED}.`,
    );
  }
  if (treated === known) {
    throw new InputError(
      'No cases of "no prescription". A model needs people who take none of the four classes.',
    );
  }
}
