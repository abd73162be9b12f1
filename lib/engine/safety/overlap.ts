import { courseStart } from "../assessment/medications";
import { DRUG_CLASSES, type Tag } from "../drugs/classes";
import { named, tagged, type DrugTest, type Facts } from "./facts";
import { evidenceOf, type Finding, type Rule } from "./rule";

const SUBCLASSES: readonly Tag[] = [
  "ssri",
  "snri",
  "tca",
  "maoi",
  "antipsychotic",
  "benzodiazepine",
  "z-drug",
  "orexin-antagonist",
  "barbiturate",
];
const NEW_ORDER_DAYS = 14;

/** By ingredient, so that an order and a statement of one drug, or two strengths, are no overlap. */
export function distinctDrugs(facts: Facts, test: DrugTest): string[] {
  return [...new Set(facts.drugs.filter(test).map(({ name }) => name))].sort();
}

export const OVERLAP_RULE: Rule = {
  id: "S16",
  title: "Overlapping drugs",
  check(facts) {
    const isNew = (drug: string) => {
      const since = courseStart(drug, facts.medications);
      return since !== null && facts.isWithin(NEW_ORDER_DAYS, since);
    };
    const inOneSubclass = SUBCLASSES.map((tag) => distinctDrugs(facts, tagged(tag)));
    const newInClass = DRUG_CLASSES.map((drugClass) =>
      distinctDrugs(facts, ({ modelClass }) => modelClass === drugClass),
    ).filter((drugs) => drugs.some(isNew));

    const overlaps = new Map<string, Finding>();
    for (const drugs of [...inOneSubclass, ...newInClass].filter(({ length }) => length > 1)) {
      const message = `Already takes ${drugs.join(" and ")}. Is the overlap intended?`;
      overlaps.set(message, {
        level: "alert",
        options: [],
        message,
        evidence: evidenceOf(facts.taking(named(...drugs))),
      });
    }
    return { findings: [...overlaps.values()], missing: facts.otherDrugs.missing };
  },
};
