import { CLASS_NAMES, DRUG_CLASSES } from "../../drugs/classes";
import { type AnswerSetResult, DIMENSIONS, type Evaluation, type GroupResult, TARGETS } from "../evaluation";
import {
  comparisonTables,
  count,
  decimal,
  groupName,
  isHidden,
  methodsTable,
  overallGroups,
  subgroupTable,
} from "../tables";
import type { Block, Plot } from "./blocks";

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

/** The sets with the fewest and the most answers. The rest fall between them. */
function extremes({ answerSets }: Evaluation): AnswerSetResult[] {
  const sorted = answerSets.toSorted((a, b) => a.items.length - b.items.length);
  return sorted.filter((_, i) => i === 0 || i === sorted.length - 1);
}

function plotOf(
  evaluation: Evaluation,
  group: GroupResult,
  target: (typeof TARGETS)[number],
): Plot["series"] {
  return extremes(evaluation).flatMap(({ label, groups }) => {
    const bins = groups.find((own) => own.by === group.by && own.label === group.label)?.calibration[target];
    return bins ? [{ label, bins }] : [];
  });
}

export function validity(evaluation: Evaluation): Block[] {
  const fullest = extremes(evaluation).at(-1)!;
  const overall = overallGroups(fullest);
  const anyDrug = overall.map((group, i) => ({
    id: `overall-${i + 1}`,
    title: `Any drug: ${group.label}`,
    series: plotOf(evaluation, group, "Any"),
  }));
  const classes = DRUG_CLASSES.map((name) => ({
    id: `class-${name.toLowerCase()}`,
    title: CLASS_NAMES[name],
    series: plotOf(evaluation, overall[0]!, name),
  }));
  return [
    ...comparisonTables(evaluation).map((table) => ({ table })),
    ...overall.map((group) => ({ table: methodsTable(fullest, group) })),
    {
      caption:
        "Calibration. Each point is a tenth of the people; below the diagonal, the model predicts too much",
      plots: [...anyDrug, ...classes],
    },
  ];
}

export function fairness(evaluation: Evaluation): Block[] {
  const sets = extremes(evaluation);
  const plots = DIMENSIONS.flatMap((by) => {
    const groups = sets.at(-1)!.groups.filter((group) => group.by === by);
    if (groups.length === 0) return `By ${by}: not done. The cohort does not record it.`;
    return {
      caption: `Calibration for any drug, by ${by}. Each plot has its own scale`,
      plots: groups.map((group, i) => ({
        id: `${by}-${i + 1}`,
        title: groupName(group),
        series: plotOf(evaluation, group, "Any"),
      })),
    };
  });
  return [...sets.map((set) => ({ table: subgroupTable(set) })), ...plots];
}

/** Names each group whose treatment is mispredicted by more than chance explains. */
export function mispredictions(evaluation: Evaluation): string[] {
  const { label, groups } = extremes(evaluation).at(-1)!;
  const gaps = groups.flatMap((group) => {
    const gap = group.methods.hybrid.overprediction;
    return gap ? [{ name: groupName(group), ...gap }] : [];
  });
  if (gaps.length === 0) return ["No group was large enough to measure."];
  const listed = (lead: string, found: typeof gaps) =>
    found.length > 0
      ? [`${lead}: ${found.map(({ name, value }) => `${name} (${decimal(value)})`).join("; ")}.`]
      : [];
  const found = [
    ...listed(
      "Treatment is over-predicted for",
      gaps.filter(({ low }) => low > 0),
    ),
    ...listed(
      "It is under-predicted for",
      gaps.filter(({ high }) => high < 0),
    ),
  ];
  const basis = `By the predicted minus the observed share on any drug (${label}), where its 95% interval leaves out zero.`;
  return [[basis, ...(found.length > 0 ? found : ["No group stands out."])].join(" ")];
}

export function testedGroups(evaluation: Evaluation): readonly GroupResult[] {
  return extremes(evaluation).at(-1)!.groups;
}

export function composition(
  caption: string,
  groups: readonly Pick<GroupResult, "by" | "label" | "people">[],
): Block {
  const rows = groups.map((group) => [groupName(group), ...countAndShare(group.people, groups[0]!.people)]);
  return { table: { caption, head: ["Group", "People", "Share"], rows } };
}

/** A share would give away a count that is hidden. */
export function countAndShare(part: number, whole: number): string[] {
  return [count(part), isHidden(part) ? "hidden" : percent(part / whole)];
}
