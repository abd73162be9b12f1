import { isLowDose } from "../assessment/medications";
import { DRUG_CLASSES, type Tag } from "../drugs/classes";
import { named, tagged, type Drug, type DrugTest, type Facts } from "./facts";
import { groundsOf, type Finding, type Rule } from "./rule";

/** Tags in one row act alike. */
const SUBCLASSES: readonly (readonly Tag[])[] = [
  ["ssri", "snri"],
  ["tca"],
  ["maoi"],
  ["antipsychotic"],
  ["benzodiazepine", "z-drug"],
  ["orexin-antagonist"],
  ["barbiturate"],
];
const NEW_ORDER_DAYS = 14;

/** By ingredient, so that an order and a statement of one drug, or two strengths, are no overlap. */
export function distinctDrugs(facts: Facts, test: DrugTest): string[] {
  return [...new Set(facts.drugs.filter(test).map(({ name }) => name))].sort();
}

function isFullDose({ name, medication }: Drug): boolean {
  return medication.records.some(({ dailyMg }) => !isLowDose(name, dailyMg));
}

export const OVERLAP_RULE: Rule = {
  id: "S16",
  title: "Overlapping drugs",
  check(facts) {
    const inClassWithNewOrder = DRUG_CLASSES.map(
      (drugClass): DrugTest =>
        (drug) =>
          drug.modelClass === drugClass && isFullDose(drug),
    ).filter((inClass) => facts.drugs.some((drug) => inClass(drug) && facts.isNew(drug, NEW_ORDER_DAYS)));
    const overlaps = [...inClassWithNewOrder, ...SUBCLASSES.map((tags) => tagged(...tags))]
      .map((test) => distinctDrugs(facts, test))
      .filter(({ length }) => length > 1);

    const findings = overlaps
      .filter(
        (drugs, index) =>
          !overlaps.slice(0, index).some((wider) => drugs.every((drug) => wider.includes(drug))),
      )
      .map((drugs): Finding => ({
        level: "alert",
        options: [],
        message: `Already takes ${drugs.join(" and ")}. Is the overlap intended?`,
        ...groundsOf(facts.taking(named(...drugs))),
      }));
    return { findings, missing: facts.otherDrugs.missing };
  },
};
