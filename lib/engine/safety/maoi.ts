import { formatDate } from "../dates";
import { cautions } from "./conflict";
import { named, tagged, type Drug, type DrugTest, type Facts } from "./facts";
import { anyOf, found, groundsOf, isMet, unknown, type Rule, type Signal } from "./rule";

const MESSAGE = "Serotonin syndrome or hypertensive crisis. Do not combine.";

const LONGEST_WASHOUT_DAYS = 35;

const isMaoi = tagged("maoi");
const clashesWithMaoi: DrugTest = (drug) =>
  tagged("antidepressant", "serotonergic", "stimulant", "maoi")(drug) ||
  named("carbamazepine", "cyclobenzaprine")(drug);

function washoutDays({ name }: Drug): number {
  return name === "fluoxetine" ? LONGEST_WASHOUT_DAYS : 14;
}

function notWashedOut(facts: Facts, test: DrugTest): Signal {
  // An old order may have ended last week. That matters while whatever followed it is new.
  const isSwitching = facts.drugs
    .filter(clashesWithMaoi)
    .some((drug) => facts.isNew(drug, LONGEST_WASHOUT_DAYS));
  const signals = facts.pastDrugs.filter(test).flatMap((drug) =>
    drug.medication.records.flatMap(({ start, end }) => {
      if (end === null)
        return isSwitching || facts.isWithin(365, start) ? unknown(`when ${drug.name} was stopped`) : [];
      return facts.isWithin(washoutDays(drug), end) ? found(`Stopped ${drug.name} ${formatDate(end)}`) : [];
    }),
  );
  const unnamed = facts.medications
    .filter(
      ({ use, identified, records }) =>
        use === "past" &&
        !identified &&
        records.some(({ end }) => end !== null && facts.isWithin(LONGEST_WASHOUT_DAYS, end)),
    )
    .map(({ name }) => unknown(`the drug in "${name}", lately stopped`));
  return anyOf(facts.taking(test), ...signals, ...unnamed);
}

export const MAOI_RULE: Rule = {
  id: "S11",
  title: "MAOI combination",
  check(facts) {
    const maoi = notWashedOut(facts, isMaoi);
    if (!isMet(maoi)) return { findings: [], missing: maoi.missing };

    const { evidence, drugs } = groundsOf(maoi);
    const findings = cautions({ AD: "", SH: "Buspirone" }, MESSAGE, {
      evidence: `${evidence}, an MAOI`,
      drugs,
    });
    const missing: string[] = [];
    const names = new Set([...facts.drugs, ...facts.pastDrugs].filter(isMaoi).map(({ name }) => name));
    for (const name of names) {
      const thisMaoi = notWashedOut(facts, named(name));
      if (!isMet(thisMaoi)) continue;
      const partner = notWashedOut(facts, (drug) => drug.name !== name && clashesWithMaoi(drug));
      const eitherIsTaken = facts.drugs.some(clashesWithMaoi);
      if (isMet(partner) && eitherIsTaken) {
        findings.unshift({
          level: "alert",
          options: [],
          message: MESSAGE,
          ...groundsOf(thisMaoi, partner),
        });
        return { findings, missing: [] };
      }
      missing.push(...partner.missing);
    }
    return { findings, missing };
  },
};
