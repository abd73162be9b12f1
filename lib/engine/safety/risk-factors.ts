import type { Measurement } from "../chart";
import { newestFirst } from "../dates";
import { withDate, type Facts } from "./facts";
import { ABSENT, anyOf, found, unknown, type Signal } from "./rule";

const PREGNANCY_DAYS = 300;
const AUDIT_DAYS = 730;

export const MANIA_NOT_ASKED = "an answer about past mania";

function measured(name: string, { value, comparator, date }: Measurement, unit = ""): Signal {
  return found(withDate(`${name} ${comparator ?? ""}${Math.round(value * 10) / 10}${unit}`, date));
}

export function pastMania(facts: Facts): Signal {
  const answers = facts.chart.answers.filter(({ item }) => item === "history.mania").sort(newestFirst);
  const reported = answers.find(({ value }) => value > 0);
  return anyOf(
    facts.diagnosed("bipolar"),
    reported ? found(withDate("Past mania reported", reported.date)) : ABSENT,
    answers.length === 0 ? unknown(MANIA_NOT_ASKED) : ABSENT,
  );
}

export function possiblePregnancy(facts: Facts): Signal {
  const status = facts.latest("pregnant");
  const pregnant = anyOf(
    facts.diagnosed("pregnancy", PREGNANCY_DAYS),
    status?.value === 1 && facts.isWithin(PREGNANCY_DAYS, status.date)
      ? found(withDate("Pregnant", status.date))
      : facts.unread("measurements"),
  );
  const { age } = facts;
  const sex = facts.chart.patient?.sex ?? null;
  if (pregnant.evidence.length > 0 || sex === "male" || (age !== null && (age < 12 || age > 55)))
    return pregnant;
  if (age === null) return unknown("the birth date");
  return sex === null ? unknown("the patient's sex") : found(`Female, age ${age}`);
}

export function lowEgfr(facts: Facts): Signal {
  const egfr = facts.latest("egfr");
  if (egfr) {
    const { value, comparator } = egfr;
    const isFloor = comparator === ">" || comparator === ">=";
    if (!isFloor && (value < 60 || (comparator === "<" && value === 60))) return measured("eGFR", egfr);
    // Laboratories report a normal result as ">59" or ">60".
    const isNormal = isFloor ? value >= 59 : comparator === null;
    if (isNormal && egfr.date !== null && facts.isWithin(365, egfr.date)) return facts.unread("measurements");
  }
  return unknown("an eGFR under a year old");
}

export function longQtc(facts: Facts): Signal {
  const qtc = facts.latest("qtc");
  if (!qtc) return unknown("a QTc");
  return qtc.value >= 500 ? measured("QTc", qtc, " ms") : facts.unread("measurements");
}

export function highBmi(facts: Facts): Signal {
  const bmi = facts.latest("bmi");
  if (!bmi) return unknown("a BMI");
  return bmi.value >= 30 ? measured("BMI", bmi) : facts.unread("measurements");
}

export function positiveAuditC(facts: Facts): Signal {
  const score = facts.scores.find(
    ({ instrument, draft, total }) => instrument === "auditc" && !draft && total !== null,
  );
  if (!score || !facts.isWithin(AUDIT_DAYS, score.date)) return unknown("an AUDIT-C under two years old");
  return score.positive
    ? found(withDate(`AUDIT-C ${score.total ?? ""}`, score.date))
    : facts.unread("questionnaires");
}
