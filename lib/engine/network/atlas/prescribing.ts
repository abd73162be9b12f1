import { DRUG_CLASSES } from "../../drugs/classes";
import { ingredient } from "../../drugs/dictionary";
import { sum } from "../../math/matrix";
import type { Cohort } from "../cohort";
import { addCounts, casesOf, noCounts } from "../counts";
import type { Model } from "../model";
import { recommendedClasses, TREATED_NEIGHBORS } from "../paper-methods";
import type { Layout, Widen } from "./layout";
import type { Atlas } from "./schema";

const DRUGS_PER_CLASS = 8;

type Prescribing = Pick<Atlas, "drugs" | "classesTaken" | "classesRecommended" | "recommended">;

/** What the treated took, and what the paper's network method recommends to each from the others' drugs. */
export function describePrescribing(
  { classes, drugs }: Cohort,
  { cells, clusters, communities }: Model["network"],
  layout: Layout,
  clusterOf: Int32Array,
  widen: Widen,
): Prescribing {
  const perClass = () => DRUG_CLASSES.map(() => 0);
  const classesTaken = [0, ...perClass()];
  const classesRecommended = [0, ...perClass()];
  const recommended = { clusters: clusters.map(perClass), communities: communities.map(perClass) };
  const takers = new Map<string, number>();
  const columns = DRUG_CLASSES.map((name) => classes?.[name]);

  layout.cells.forEach((members, cell) => {
    if (casesOf(cells[cell]!.counts, 0) === 0) return;
    const around = noCounts();
    widen(cell, (other) => {
      addCounts(around, cells[other]!.counts);
      // One more than the method asks for, since a person is no neighbor of their own.
      return casesOf(around, 0) <= TREATED_NEIGHBORS;
    });
    for (let at = 0; at < members.length; at++) {
      const person = members[at]!;
      const row = layout.rows[person]!;
      const own = columns.map((column) => column?.[row] ?? NaN);
      if (!(sum(own) > 0)) continue;
      const shares = own.map((taken, i) => (casesOf(around, i + 1) - taken) / (casesOf(around, 0) - 1));
      const advice = recommendedClasses(shares).map((name) => DRUG_CLASSES.indexOf(name));
      classesTaken[sum(own)]!++;
      classesRecommended[advice.length]!++;
      for (const i of advice) {
        recommended.clusters[clusterOf[person]!]![i]!++;
        recommended.communities[cells[cell]!.community]![i]!++;
      }
      for (const name of drugs?.[row] ?? []) takers.set(name, (takers.get(name) ?? 0) + 1);
    }
  });

  const commonest = [...takers]
    .map(([name, people]) => ({ name, people }))
    .sort((a, b) => b.people - a.people || (a.name < b.name ? -1 : 1));
  const ofClass = (drugClass: string) =>
    commonest.filter(({ name }) => ingredient(name)?.modelClass === drugClass).slice(0, DRUGS_PER_CLASS);
  return { drugs: drugs && DRUG_CLASSES.map(ofClass), classesTaken, classesRecommended, recommended };
}
