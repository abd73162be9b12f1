import { INSTRUMENTS } from "../instruments/definitions";
import type { Model } from "./model";
import type { Ranking, RankResult } from "./ranking";
import { countAnswered, isSymptom, totalsOf, type Values } from "./variables";

type Eligibility =
  Exclude<RankResult, { kind: "ranked" }> | { readonly kind: "eligible"; readonly basis: Ranking["basis"] };

/** A questionnaire this long stands alone. A two- or three-item screener does not. */
const FULL_LENGTH = 7;

/** The checker takes an age of its own, since a model with no age item still has a population. */
export function eligibilityChecker({
  items,
  population,
}: Model): (values: Values, knownAge?: number | null) => Eligibility {
  const age = items.findIndex(({ id }) => id === "age");
  const symptoms = items.flatMap((item, variable) => (isSymptom(item) ? [variable] : []));
  const most = Math.floor(0.7 * symptoms.length) + 1;
  const questionnaires = totalsOf(items).filter(
    ({ members }) =>
      members.length >= Math.min(FULL_LENGTH, most) && members.every((m) => isSymptom(items[m]!)),
  );
  const enough = questionnaires.length > 0 ? most : Math.min(most, FULL_LENGTH);
  const [first] = questionnaires;
  const wanted = first?.members ?? symptoms;
  const { minAge, maxAge } = population;

  function tooFew(answered: number): string {
    const have = answered === 0 ? "None are" : `Only ${answered} ${answered === 1 ? "is" : "are"}`;
    const need = first
      ? `a ${INSTRUMENTS[first.instrument].name} total, or answers to at least ${first.needed} of its ${wanted.length} questions`
      : `answers to at least ${enough} of this model's ${wanted.length} symptom questions`;
    return `A ranking needs ${need}. ${have} answered.`;
  }

  return (values, knownAge) => {
    const years = Math.floor(values[age] ?? knownAge ?? NaN);
    if (years < (minAge ?? 0) || years > (maxAge ?? Infinity)) {
      const ages = maxAge === null ? `${minAge ?? 0} and over` : `${minAge ?? 0} to ${maxAge}`;
      return { kind: "ineligible", reason: `This model covers ages ${ages}, and the patient is ${years}.` };
    }
    const byItems =
      questionnaires.some(({ members, needed }) => countAnswered(values, members) >= needed) ||
      countAnswered(values, symptoms) >= enough;
    const answered = byItems || questionnaires.some(({ variable }) => !Number.isNaN(values[variable]));
    const ageless = age >= 0 && Number.isNaN(years);
    if (answered && !ageless) return { kind: "eligible", basis: byItems ? "items" : "total" };

    const missing = answered ? [] : wanted.filter((v) => Number.isNaN(values[v])).map((v) => items[v]!.id);
    const reasons = answered ? [] : [tooFew(wanted.length - missing.length)];
    if (ageless) reasons.unshift("A ranking needs the patient's age, and none is recorded.");
    return {
      kind: "incomplete",
      reason: reasons.join(" "),
      missing: ageless ? ["age", ...missing] : missing,
    };
  };
}
