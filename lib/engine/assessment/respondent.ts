import type { Chart } from "../chart";
import { daysBetween, lastDay, newestFirst, type IsoDate } from "../dates";
import { INSTRUMENTS } from "../instruments/definitions";
import type { Score } from "../instruments/instrument";
import type { Respondent } from "../network/ranking";

/** A model's own questions ask about lasting things, such as work or smoking, but not forever. */
const OWN_ANSWER_DAYS = 365;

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

export function toRespondent(
  chart: Chart,
  sittings: readonly Score[],
  age: number | null,
  date: IsoDate,
): Respondent {
  const own = chart.answers
    .filter((answer) => answer.date !== null && daysBetween(lastDay(answer.date), date) <= OWN_ANSWER_DAYS)
    .sort(newestFirst)
    .reverse();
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
