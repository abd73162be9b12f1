import { formatDate } from "../dates";
import { cautions } from "./conflict";
import { named, tagged, type Drug, type DrugTest, type Facts } from "./facts";
import { anyOf, evidenceOf, found, isMet, unknown, type Rule, type Signal } from "./rule";

const MESSAGE = "Serotonin syndrome or hypertensive crisis. Do not combine.";

const isMaoi = tagged("maoi");
const isSerotonergic = tagged("antidepressant", "serotonergic", "maoi");

function washoutDays({ name }: Drug): number {
  return name === "fluoxetine" ? 35 : 14;
}

function notWashedOut(facts: Facts, test: DrugTest): Signal {
  const signals = facts.pastDrugs.filter(test).flatMap((drug) =>
    drug.medication.records.flatMap(({ start, end }) => {
      if (end === null) return facts.isWithin(365, start) ? unknown(`when ${drug.name} was stopped`) : [];
      return facts.isWithin(washoutDays(drug), end) ? found(`Stopped ${drug.name} ${formatDate(end)}`) : [];
    }),
  );
  return anyOf(facts.taking(test), ...signals);
}

export const MAOI_RULE: Rule = {
  id: "S11",
  title: "MAOI combination",
  check(facts) {
    const maoi = notWashedOut(facts, isMaoi);
    if (!isMet(maoi)) return { findings: [], missing: maoi.missing };

    const findings = cautions({ AD: "", SH: "Buspirone" }, MESSAGE, `${evidenceOf(maoi)}, an MAOI`);
    const missing: string[] = [];
    const names = new Set([...facts.drugs, ...facts.pastDrugs].filter(isMaoi).map(({ name }) => name));
    for (const name of names) {
      const thisMaoi = notWashedOut(facts, named(name));
      if (!isMet(thisMaoi)) continue;
      const partner = notWashedOut(facts, (drug) => drug.name !== name && isSerotonergic(drug));
      if (isMet(partner)) {
        findings.unshift({
          level: "alert",
          options: [],
          message: MESSAGE,
          evidence: evidenceOf(thisMaoi, partner),
        });
        return { findings, missing: [] };
      }
      missing.push(...partner.missing);
    }
    return { findings, missing };
  },
};
