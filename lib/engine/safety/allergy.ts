import { DRUG_CLASSES, type DrugClass, type Tag } from "../drugs/classes";
import { ingredient } from "../drugs/dictionary";
import { withDate } from "./facts";
import { anyOf, found, groundsOf, isMet, unknown, type Finding, type Rule } from "./rule";

const FAMILIES: Readonly<Record<DrugClass, readonly Tag[]>> = {
  AD: ["antidepressant", "ssri", "snri", "tca", "maoi"],
  AP: ["antipsychotic", "typical-antipsychotic", "atypical-antipsychotic"],
  MS: ["anticonvulsant"],
  SH: ["benzodiazepine", "z-drug", "orexin-antagonist", "barbiturate"],
};

/** Mirror images, active metabolites and close analogs: a reaction to one counts against the others. */
const RELATED: readonly (readonly string[])[] = [
  ["citalopram", "escitalopram"],
  ["venlafaxine", "desvenlafaxine"],
  ["amitriptyline", "nortriptyline"],
  ["imipramine", "desipramine"],
  ["risperidone", "paliperidone"],
  ["carbamazepine", "oxcarbazepine", "eslicarbazepine"],
];

function classesOf(ingredients: readonly string[], families: readonly string[]): DrugClass[] {
  const known = ingredients.flatMap((name) => ingredient(name) ?? []);
  // Tags count as well as the model class: a dystonia on prochlorperazine bears on every antipsychotic.
  const tags = [...families, ...known.flatMap((drug) => (drug.modelClass === null ? drug.tags : []))];
  return DRUG_CLASSES.filter(
    (drugClass) =>
      known.some(({ modelClass }) => modelClass === drugClass) ||
      FAMILIES[drugClass].some((tag) => tags.includes(tag)),
  );
}

export const ALLERGY_RULE: Rule = {
  id: "S15",
  title: "Allergy or intolerance",
  check(facts) {
    const { allergies } = facts.chart;
    const findings: Finding[] = [];
    // An empty list only shows that nobody has recorded anything.
    const doubts = [allergies.length === 0 ? unknown("an allergy status") : facts.unread("allergies")];
    for (const allergy of allergies) {
      if (allergy.kind === "none-known") continue;
      if (!allergy.identified) doubts.push(unknown(`the allergen in "${allergy.text}"`));
      const options = classesOf(allergy.ingredients, allergy.families);
      const related = RELATED.filter((group) =>
        group.some((name) => allergy.ingredients.includes(name)),
      ).flat();

      const message = `Reaction to ${allergy.text} recorded${allergy.reaction === null ? "" : `: ${allergy.reaction}`}.`;
      const listed = found(withDate("Allergy list", allergy.date));
      const taken = facts.taking(
        ({ name, tags }) =>
          allergy.ingredients.includes(name) ||
          related.includes(name) ||
          tags.some((tag) => allergy.families.includes(tag)),
      );
      if (isMet(taken))
        findings.push({
          level: "alert",
          options: [],
          message,
          ...groundsOf(taken, listed),
        });
      if (allergy.ingredients.length + allergy.families.length > 0) doubts.push(taken);
      if (options.length > 0) findings.push({ level: "caution", options, message, ...groundsOf(listed) });
    }
    return { findings, missing: anyOf(...doubts).missing };
  },
};
