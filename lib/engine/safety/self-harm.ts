import { firstDay, formatDate } from "../dates";
import type { Score } from "../instruments/instrument";
import { findDiagnosis } from "./diagnoses";
import { withDate, type Facts } from "./facts";
import { anyOf, found, isMet, unknown, type Signal } from "./rule";

const LOOK_BACK_DAYS = 90;

function dayOf({ date }: Score): string | null {
  return date === null ? null : firstDay(date);
}

/** A skipped question is not a denial, so only a recorded "not at all" leaves this unmet. */
export function selfHarmThoughts(facts: Facts): Signal {
  const asking = facts.scores.filter(({ selfHarm }) => selfHarm.kind !== "not-asked");
  const finished = asking.filter(({ draft }) => !draft);
  // A positive answer stands until a later sitting answers the question: a bare total does not retire it.
  const lastAnswered = finished.find(({ selfHarm }) => selfHarm.kind !== "unknown");
  const lastAnsweredDay = (lastAnswered && dayOf(lastAnswered)) ?? "";

  const positives = asking.flatMap((score) => {
    if (score.selfHarm.kind !== "positive") return [];
    if (!facts.isWithin(LOOK_BACK_DAYS, score.date) && (dayOf(score) ?? "") < lastAnsweredDay) return [];
    return found(
      withDate(score.selfHarm.evidence + (score.draft ? ", on an unfinished form" : ""), score.date),
    );
  });

  const latestOfEach = finished.filter(
    (score, index) =>
      index === 0 ||
      (facts.isWithin(LOOK_BACK_DAYS, score.date) &&
        finished.find(({ instrument }) => instrument === score.instrument) === score),
  );
  const unanswered = latestOfEach
    .filter(({ selfHarm }) => selfHarm.kind === "unknown")
    .map(({ name, date }) => unknown(`the self-harm item of the ${name} (${formatDate(date)})`));
  const neverAsked = finished.length === 0 ? [unknown("PHQ-9 item 9")] : [];

  return anyOf(...positives, ...unanswered, ...neverAsked, facts.unread("questionnaires"));
}

/** The problem list can hold what a questionnaire denies. */
export function recentlyCharted(facts: Facts): Signal {
  const ideation = facts.diagnosed("suicidalIdeation", LOOK_BACK_DAYS);
  // Such a record is often entered long after the act, as a history, and often undated.
  const acts = findDiagnosis("selfHarm", facts.chart.conditions).filter(
    ({ date, text, icd10 }) =>
      date !== null &&
      facts.isWithin(LOOK_BACK_DAYS, date) &&
      !/\bhistory\b/i.test(text) &&
      !icd10.some((code) => code.startsWith("Z91")),
  );
  return anyOf(ideation, ...acts.map(({ text, date }) => found(withDate(text, date))));
}

export function hasSuicideRisk(facts: Facts): boolean {
  return isMet(anyOf(selfHarmThoughts(facts), recentlyCharted(facts)));
}
