import { DRUG_CLASSES } from "../drugs/classes";
import { INSTRUMENTS } from "../instruments/definitions";
import { sum } from "../math/matrix";
import type { Model } from "./model";
import { rankerFor } from "./ranker";
import type { Influence, Respondent } from "./ranking";
import { answerInWords, totalsOf, type Values } from "./variables";

const SHOWN = 5;
/** A percentage point, which is as finely as shares are shown. */
const VISIBLE = 0.01;

/**
 * The answers that moved the ranking most, strongest first: each is withheld in turn, and the shares are found
 * again. Age, sex and each questionnaire as a whole count as answers. Empty for someone whom `rank` declines.
 */
export function explain(respondent: Respondent, model: Model): Influence[] {
  const { read, check, estimate } = rankerFor(model);
  const values = read.ofRespondent(respondent);
  if (check(values).kind !== "eligible") return [];

  const shares = estimate(values).map(({ share }) => share);
  const changesFrom = (lesser: Values): Influence["changes"] => {
    const [treated, ...classes] = estimate(lesser).map(({ share }, outcome) => shares[outcome]! - share);
    const byClass = Object.fromEntries(DRUG_CLASSES.map((name, i) => [name, classes[i]!]));
    return { none: -treated!, ...byClass } as Influence["changes"];
  };

  const items = model.items.flatMap((item, variable) => {
    if (Number.isNaN(values[variable])) return [];
    const { id, label } = item;
    const lesser =
      id === "age" || id === "sex"
        ? { ...respondent, [id]: null }
        : { ...respondent, answers: { ...respondent.answers, [id]: NaN } };
    const answer = answerInWords(item, id === "age" ? Math.floor(values[variable]!) : values[variable]!);
    return { id, label, answer, changes: changesFrom(read.ofRespondent(lesser)) };
  });
  const totals = totalsOf(model.items).flatMap(({ instrument, variable, members }) => {
    if (Number.isNaN(values[variable])) return [];
    const lesser = values.map((value, at) => (at === variable || members.includes(at) ? NaN : value));
    return {
      id: instrument,
      label: INSTRUMENTS[instrument].name,
      answer: `Total of ${Math.round(values[variable]!)}`,
      changes: changesFrom(lesser),
    };
  });

  const sizes = ({ changes }: Influence) => Object.values(changes).map(Math.abs);
  return [...totals, ...items]
    .filter((influence) => Math.max(...sizes(influence)) >= VISIBLE)
    .sort((a, b) => sum(sizes(b)) - sum(sizes(a)))
    .slice(0, SHOWN);
}
