import { formatDate } from "../dates";
import { INSTRUMENTS } from "../instruments/definitions";
import type { Score } from "../instruments/instrument";
import type { Drug, Facts } from "../safety/facts";
import { hasSuicideRisk } from "../safety/self-harm";
import { isMet } from "../safety/rule";
import { pastMania } from "../safety/risk-factors";

export interface NextStep {
  readonly kind:
    "read-failed" | "administer" | "complete" | "repeat" | "specialist" | "treat" | "watch" | "routine";
  readonly headline: string;
  readonly detail: string;
}

const OLD_AFTER_DAYS = 30;
const SAFETY_FIRST = "First assess suicide risk and agree on a safety plan.";

/** Undated answers are old: nothing shows that they describe the patient today. */
export function isOld({ date }: Pick<Score, "date">, facts: Facts): boolean {
  return date === null || !facts.isWithin(OLD_AFTER_DAYS, date);
}

function summary({ name, total, band }: Score): string {
  return `${name} ${total ?? "incomplete"}${band === null ? "" : `, ${band.toLowerCase()}`}`;
}

function step(kind: NextStep["kind"], headline: string, detail: string): NextStep {
  return { kind, headline, detail };
}

/** Follows from the questionnaires and the problem list, never from the ranking. */
export function nextStep(facts: Facts, sittings: readonly Score[], rankingIsOld: boolean): NextStep {
  if (facts.chart.patient?.deceased)
    return step("routine", "No next step", "The chart records that this patient has died.");
  const atRisk = hasSuicideRisk(facts);
  const usual = fromAnswers(facts, sittings, atRisk);
  const next =
    rankingIsOld && usual.kind !== "repeat"
      ? step(
          "repeat",
          "Repeat the questionnaire",
          `The ranking rests on answers over ${OLD_AFTER_DAYS} days old. ${usual.headline}: ${usual.detail}`,
        )
      : usual;
  return atRisk ? { ...next, detail: `${SAFETY_FIRST} ${next.detail}` } : next;
}

function fromAnswers(facts: Facts, sittings: readonly Score[], atRisk: boolean): NextStep {
  const main = sittings.find((score) => family(score) === "phq9");
  if (main?.instrument !== "phq9" || main.total === null) return toGetAnswers(facts, main, atRisk);

  const screenedSince = facts.scores.find(
    (score) => family(score) === "phq9" && !score.draft && score.total !== null,
  );
  if (screenedSince !== main && screenedSince?.positive && (!main.positive || isOld(main, facts)))
    return toGetAnswers(facts, screenedSince, atRisk);

  if (isOld(main, facts)) {
    const age =
      main.date === null
        ? "has no date"
        : `is from ${formatDate(main.date)}, over ${OLD_AFTER_DAYS} days ago`;
    return step(
      "repeat",
      "Repeat the questionnaire",
      `The last complete ${main.name} ${age}. It may not describe the patient today.`,
    );
  }
  return forSeverity(facts, main, atRisk);
}

function toGetAnswers(facts: Facts, partial: Score | undefined, atRisk: boolean): NextStep {
  if (facts.unread("questionnaires").missing.length > 0) {
    return step("read-failed", "Check the chart for a PHQ-9", "Its questionnaires could not all be read.");
  }
  const others = otherPositives(facts);
  if (others.length > 0 || atRisk) {
    const found = others.map((score) => `${summary(score)}. `).join("");
    return step(
      "complete",
      "Follow up the positive screen",
      `${found}Give the full PHQ-9, and offer psychotherapy or medication as it suggests.`,
    );
  }
  if (!partial) return step("administer", "Give the PHQ-9", "This chart holds none.");
  if (partial.total === null) {
    return step(
      "complete",
      `Complete the ${partial.name}`,
      `The one on file (${formatDate(partial.date)}) has too few answers to score.`,
    );
  }
  const found = `${summary(partial)} (${formatDate(partial.date)}).`;
  if (isOld(partial, facts))
    return step("repeat", "Repeat the questionnaire", `${found} That is over ${OLD_AFTER_DAYS} days old.`);
  return partial.positive
    ? step("complete", "Complete the PHQ-9", `${found} A positive screen calls for the full form.`)
    : step("routine", "Negative depression screen", `${found} Give the PHQ-9 if there is any concern.`);
}

function family({ instrument }: Score) {
  return INSTRUMENTS[instrument].shortFormOf ?? instrument;
}

/** Other instruments count when their latest sitting is positive, and a short form only until its long form. */
function otherPositives(facts: Facts): Score[] {
  const scored = facts.scores.filter(({ draft, total }) => !draft && total !== null);
  return scored.filter(
    (score) =>
      family(score) !== "phq9" &&
      score.positive === true &&
      !isOld(score, facts) &&
      scored.find((other) => family(other) === family(score)) === score,
  );
}

/** A sedative or an anticonvulsant may be for something else, and leave the depression untreated. */
function treatsMood({ name, modelClass, medication }: Drug): boolean {
  return medication.use === "current" && (modelClass === "AD" || modelClass === "AP" || name === "lithium");
}

function forSeverity(facts: Facts, main: Score, atRisk: boolean): NextStep {
  const others = otherPositives(facts);
  const total = main.total ?? 0;
  const needsCare = atRisk || total >= 10 || others.some(({ instrument }) => instrument === "gad7");
  const advise = (kind: NextStep["kind"], headline: string, advice: string) =>
    step(kind, headline, `${[main, ...others].map(summary).join("; ")}. ${advice}`);

  if (isMet(pastMania(facts)) || isMet(facts.diagnosed("psychosis"))) {
    return advise(
      "specialist",
      "Plan treatment with a specialist",
      "The chart records bipolar disorder, mania or psychosis.",
    );
  }
  if (needsCare && facts.drugs.some(treatsMood)) {
    return advise(
      "treat",
      "Review the treatment",
      "Check adherence, dose and time on it, and offer psychotherapy.",
    );
  }
  if (needsCare && facts.unread("medications").missing.length > 0) {
    return advise(
      "treat",
      "Check current medications, then plan care",
      "The patient may already be on treatment. Offer psychotherapy.",
    );
  }
  if (total >= 20) {
    return advise(
      "treat",
      "Offer psychotherapy and medication",
      "Confirm the diagnosis, and consider an urgent specialist referral.",
    );
  }
  if (total >= 15) {
    return advise(
      "treat",
      "Offer psychotherapy, medication or both",
      `Confirm the diagnosis, and follow up within ${atRisk ? "a week" : "2 weeks"}.`,
    );
  }
  if (needsCare) {
    return advise(
      "treat",
      "Discuss psychotherapy or medication",
      `Confirm the diagnosis, and follow up within ${atRisk ? "a week" : "4 weeks"}.`,
    );
  }
  if (others.length > 0)
    return advise("watch", "Follow up the positive screen", "A screen is not a diagnosis.");
  return total >= 5
    ? advise("watch", "Support, and repeat in 4 weeks", "Consider guided self-help or psychotherapy.")
    : advise("routine", "Few symptoms reported", "A low score does not rule out a need for care.");
}
