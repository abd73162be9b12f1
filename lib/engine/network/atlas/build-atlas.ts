import type { Cohort } from "../cohort";
import type { Model } from "../model";
import { agreementOf, describeDiagnoses } from "./diagnoses";
import { groupOfEach, type Layout, widener } from "./layout";
import { describePrescribing } from "./prescribing";
import { type Atlas, type Grouping, GROUPINGS } from "./schema";
import { screenedDiagnoses } from "./screens";

export function buildAtlas(cohort: Cohort, network: Model["network"], layout: Layout): Atlas {
  const { rows } = layout;
  const centers = network.cells.map(({ center }) => center);
  const widen = widener(centers, layout.neighbors);
  const records = Object.entries(cohort.diagnoses).map(([name, values]) => ({ name, values }));
  const screens = screenedDiagnoses(cohort);
  const recorded = describeDiagnoses(records, layout, widen);
  const screened = describeDiagnoses(screens, layout, widen);

  const clusterOf = groupOfEach(layout.clusters, rows.length);
  const communityOf = groupOfEach(layout.cells, rows.length).map((cell) => network.cells[cell]!.community);
  const sorted: Record<Grouping, Sorting> = {
    clusters: { groups: network.clusters.length, groupOf: clusterOf },
    communities: { groups: network.communities.length, groupOf: communityOf },
    recorded: { groups: recorded.summary.groups.length, groupOf: recorded.groupOf },
    screened: { groups: screened.summary.groups.length, groupOf: screened.groupOf },
  };
  const present = GROUPINGS.filter((name) => sorted[name].groups > 0);

  return {
    recorded: { ...recorded.summary, meaning: cohort.diagnosisMeaning ?? "as the cohort's table gives them" },
    screened: screened.summary,
    overlaps: present.flatMap((rows, at) =>
      present
        .slice(at + 1)
        .map((columns) => ({ rows, columns, people: cross(sorted[rows], sorted[columns]) })),
    ),
    agreement: agreementOf(records, screens, rows),
    ...describePrescribing(cohort, network, layout, clusterOf, widen),
  };
}

interface Sorting {
  readonly groups: number;
  readonly groupOf: Int32Array;
}

function cross(rows: Sorting, columns: Sorting): number[][] {
  const table = Array.from({ length: rows.groups }, () => new Array<number>(columns.groups).fill(0));
  for (let person = 0; person < rows.groupOf.length; person++)
    table[rows.groupOf[person]!]![columns.groupOf[person]!]!++;
  return table;
}
