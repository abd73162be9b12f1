import type { Answer, Chart } from "../chart";
import { daysBetween, lastDay, latestOfEach, newestFirst, type IsoDate } from "../dates";
import { INSTRUMENTS } from "../instruments/definitions";
import type { Score } from "../instruments/instrument";
import type { Item } from "../network/cohort";
import type { Respondent } from "../network/ranking";

/** Questions of context ask about lasting things, such as work or smoking, but not forever. */
const CONTEXT_DAYS = 365;

/**
 * One finished sitting of each instrument, newest first: its latest with a total, or else its latest.
 * A short form gives way to its long form, so that two days' answers are never spliced into one.
 */
export function currentSittings(scores: readonly Score[]): Score[] {
  const finished = scores.filter(({ draft }) => !draft);
  const latest = Object.values(INSTRUMENTS).flatMap(({ id }) => {
    const sittings = finished.filter(({ instrument }) => instrument === id);
    return sittings.find(({ total }) => total !== null) ?? sittings[0] ?? [];
  });
  const hasLongForm = ({ instrument }: Score) =>
    latest.some((other) => other.instrument === INSTRUMENTS[instrument].shortFormOf);
  return latest.filter((score) => !hasLongForm(score)).sort(newestFirst);
}

/** The latest answer to each of the model's own questions, newest first. Old symptoms are kept, to be marked as old. */
export function ownAnswers(
  { answers }: Chart,
  items: readonly Item[],
  date: IsoDate,
): (Answer & Pick<Item, "role">)[] {
  return latestOfEach(answers, ({ item }) => item).flatMap((answer) => {
    const role = items.find(({ id }) => id === answer.item)?.role;
    const holds = answer.date !== null && daysBetween(lastDay(answer.date), date) <= CONTEXT_DAYS;
    return role === "symptom" || (role === "context" && holds) ? { ...answer, role } : [];
  });
}

export function toRespondent(
  chart: Chart,
  sittings: readonly Score[],
  own: readonly Answer[],
  age: number | null,
): Respondent {
  return {
    age,
    sex: chart.patient?.sex ?? null,
    answers: Object.fromEntries([
      ...own.map(({ item, value }) => [item, value] as const),
      ...sittings.flatMap(({ answers }) => Object.entries(answers)),
    ]),
    totals: Object.fromEntries(
      sittings.flatMap(({ instrument, total }) => (total === null ? [] : [[instrument, total]])),
    ),
  };
}
