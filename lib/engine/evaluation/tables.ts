import { DRUG_CLASSES } from "../drugs/classes";
import {
  type AnswerSetResult,
  type Estimate,
  type Evaluation,
  type GroupResult,
  type Measure,
  type Method,
  METHODS,
  TARGETS,
} from "./evaluation";
import { FEWEST } from "./measure";

/** Each row starts with its heading. A line break in a cell sets off an interval. */
export interface Table {
  readonly caption: string;
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

const NOT_ESTIMABLE = "not estimable";

const METHOD_NAMES: Readonly<Record<Method, string>> = {
  hybrid: "Hybrid",
  cluster: "Paper, cluster",
  network: "Paper, network",
  alwaysNone: "Always none",
  alwaysAD: "Always AD",
};

type Named = readonly (readonly [Measure, string])[];

const perTarget = (measure: "auroc" | "brier" | "calibration", name: string): Named =>
  TARGETS.map((target) => [`${measure}${target}`, `${name}, ${target === "Any" ? "any drug" : target}`]);

const MEASURE_NAMES = new Map<Measure, string>([
  ...perTarget("auroc", "AUROC"),
  ["aurocClasses", "AUROC, class mean"],
  ...perTarget("brier", "Brier"),
  ...perTarget("calibration", "Calibration error"),
  ["overprediction", "Predicted minus observed"],
  ["top1", "Top-1, everyone"],
  ["top2", "Top-2, everyone"],
  ["top1Treated", "Top-1, treated"],
  ["top2Treated", "Top-2, treated"],
  ...DRUG_CLASSES.map((name) => [`recall${name}`, `Recall, ${name}`] as const),
  ["classesRecommended", "Classes recommended"],
]);
const HEADLINE: readonly Measure[] = ["aurocAny", "aurocClasses"];

const SMALLEST_SHOWN = 11;

/** A small count could single someone out. */
export const isHidden = (people: number) => people > 0 && people < SMALLEST_SHOWN;

export function count(people: number): string {
  return isHidden(people) ? `under ${SMALLEST_SHOWN}` : people.toLocaleString("en-US");
}

export function decimal(number: number): string {
  return (Number(number.toFixed(3)) + 0).toFixed(3).replace(/^(-?)0\./, "$1.");
}

function cell(estimate: Estimate | undefined): string {
  if (!estimate) return NOT_ESTIMABLE;
  return `${decimal(estimate.value)}\n(${decimal(estimate.low)} to ${decimal(estimate.high)})`;
}

const nameOf = (measure: Measure) => MEASURE_NAMES.get(measure)!;
const sizeOf = ({ people, cases }: GroupResult) => `${count(people)} people, ${count(cases.Any)} treated`;

export function overallGroups({ groups }: AnswerSetResult): GroupResult[] {
  return groups.filter(({ by }) => by === "overall");
}

/** The hybrid for each set of answers, with a positive PHQ-9 beside everyone. */
export function summaryTable({ answerSets }: Evaluation): Table {
  const measures: Measure[] = [...HEADLINE, "calibrationAny"];
  return {
    caption: "The hybrid, by the answers given",
    head: ["Answers", "Among", ...measures.map(nameOf)],
    rows: answerSets.flatMap((set) =>
      overallGroups(set).map(({ label, methods }) => [
        set.label,
        label,
        ...measures.map((measure) => cell(methods.hybrid[measure])),
      ]),
    ),
  };
}

/** The paper's two methods beside the hybrid, with their paired differences from it. */
export function comparisonTables({ answerSets }: Evaluation): Table[] {
  return HEADLINE.map((measure) => ({
    caption: `${nameOf(measure)}: the paper's methods against the hybrid`,
    head: ["Answers", "Among", "Cluster", "Cluster minus hybrid", "Network", "Network minus hybrid"],
    rows: answerSets.flatMap((set) =>
      overallGroups(set).map(({ label, methods }) => [
        set.label,
        label,
        ...[methods.cluster[measure], methods.network[measure]].flatMap((own) => [
          cell(own),
          cell(own?.difference),
        ]),
      ]),
    ),
  }));
}

export function methodsTable(set: AnswerSetResult, group: GroupResult): Table {
  return {
    caption: `${set.label}. ${group.label}: ${sizeOf(group)}`,
    head: ["Measure", ...METHODS.map((method) => METHOD_NAMES[method])],
    rows: [...MEASURE_NAMES].map(([measure, name]) => [
      name,
      ...METHODS.map((method) => cell(group.methods[method][measure])),
    ]),
  };
}

export function subgroupTable({ label, groups }: AnswerSetResult): Table {
  const measures: Measure[] = [...HEADLINE, "calibrationAny", "overprediction"];
  return {
    caption: `${label}. The hybrid by subgroup`,
    head: ["Group", "People", "Treated", ...measures.map(nameOf)],
    rows: groups.map((group) => [
      groupName(group),
      count(group.people),
      count(group.cases.Any),
      ...measures.map((measure) => cell(group.methods.hybrid[measure])),
    ]),
  };
}

/** Tells apart the "Not recorded" of each dimension, and a site's codes for race. */
export function groupName({ by, label }: Pick<GroupResult, "by" | "label">): string {
  const speaksForItself = by === "overall" || (by !== "race" && label !== "Not recorded");
  return speaksForItself ? label : `${by.charAt(0).toUpperCase()}${by.slice(1)}: ${label}`;
}

/** What was scored, and on whom. */
export function provenance({ model, scored, cohort }: Evaluation): string[] {
  const trained = `trained on ${count(scored.people)} people with known prescriptions (${count(scored.treated)} treated) among ${scored.population}`;
  return [
    model === scored.id
      ? `Model ${model}, ${trained}, was tested on ${cohort.source}.`
      : `These figures are not those of model ${model} itself. They come from a stand-in, ${scored.id}, ${trained}, and tested on ${cohort.source}.`,
    overlap(cohort.seenInTraining),
  ];
}

function overlap(seen: number | null): string {
  if (seen === null)
    return "It was not checked whether the model was trained on any of these people. If it was, the figures flatter it.";
  if (seen === 0) return "None of the people tested were in its training cohort.";
  return `${count(seen)} of the people tested were in its training cohort, so the figures flatter it.`;
}

/** How to read the tables. */
export function procedure({ cohort, training, resamples, answerSets }: Evaluation): string[] {
  const declined = Math.max(...answerSets.map((set) => set.declined));
  const weighted = cohort.weight !== null;
  return [
    `Of ${count(cohort.rows)} rows, ${count(cohort.leftOut)} were left out for unknown prescriptions${weighted ? " or a weight of 0" : ""}. ` +
      (declined > 0 ? `The model would not rank some others (at most: ${count(declined)}). ` : "") +
      (weighted ? `Figures are weighted by "${cohort.weight}".` : "Figures are unweighted."),
    training
      ? "The paper's methods were fitted to the training cohort for each set of answers, person by person and with every item counted equally."
      : "The paper's methods ran on the model's own symptom cells, which leave out context items and weigh others down. That understates them: give --train for a fair comparison.",
    `Brackets hold 95% intervals from ${resamples} paired bootstrap resamples. Class figures are among the treated. ` +
      `A figure is ${NOT_ESTIMABLE} with under ${FEWEST.cases} people on either side of its outcome, and calibration with under ${FEWEST.toCalibrate} people.`,
  ];
}
