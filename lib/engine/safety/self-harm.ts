import type { Gap } from "../chart";
import { firstDay, formatDate } from "../dates";
import { INSTRUMENTS } from "../instruments/definitions";
import type { Score } from "../instruments/instrument";

import { withDate, type Facts } from "./facts";
import { ABSENT, anyOf, found, isMet, unknown, type Signal } from "./rule";

export const LOOK_BACK_DAYS = 90;

function dayOf({ date }: Score): string | null {
  return date === null ? null : firstDay(date);
}

export function mayHideSelfHarm({ section, about }: Gap): boolean {
  return (
    section === "questionnaires" &&
    (!about || about.selfHarmLost || INSTRUMENTS[about.instrument].items.some(({ selfHarm }) => selfHarm))
  );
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
  const screenedSince = facts.scores.some(
    (score) => score.instrument === "phq2" && score.positive && (dayOf(score) ?? "") > lastAnsweredDay,
  );
  const notAsked =
    finished.length === 0
      ? unknown("PHQ-9 item 9")
      : screenedSince
        ? unknown("PHQ-9 item 9 since the positive PHQ-2")
        : ABSENT;
  const unread = facts.chart.gaps.some(mayHideSelfHarm) ? facts.unread("questionnaires") : ABSENT;

  return anyOf(...positives, ...unanswered, notAsked, unread);
}

/** The problem list can hold what a questionnaire denies. */
export function recentlyCharted(facts: Facts): Signal {
  // Thoughts go on until they are resolved, so a new entry counts. An act is often entered long after it.
  const thoughts = facts
    .recordsOf("suicidalIdeation")
    .filter(
      ({ date, recorded }) =>
        facts.isWithin(LOOK_BACK_DAYS, date) || facts.isWithin(LOOK_BACK_DAYS, recorded ?? date),
    );
  const acts = facts
    .recordsOf("selfHarm")
    .filter(({ date }) => date !== null && facts.isWithin(LOOK_BACK_DAYS, date));
  return anyOf(
    ...[...thoughts, ...acts]
      .filter(
        ({ text, icd10 }) =>
          !/\b(history|hx|h\/o)\b/i.test(text) && !icd10.some((code) => code.startsWith("Z91")),
      )
      .map(({ text, date }) => found(withDate(text, date))),
  );
}

export function hasSuicideRisk(facts: Facts): boolean {
  return isMet(anyOf(selfHarmThoughts(facts), recentlyCharted(facts)));
}
