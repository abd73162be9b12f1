import type { Assessment, DatedScore } from "../assess";
import { doubtAbout, type Medication } from "../assessment/medications";
import type { Course, Treatment } from "../assessment/treatment";
import type { Patient, Section } from "../chart";
import { daysBetween, firstDay, formatDate, type IsoDate } from "../dates";
import { CLASS_NAMES } from "../drugs/classes";
import { SELF_HARM_PRESENT } from "../instruments/definitions";
import type { Score } from "../instruments/instrument";
import type { Population } from "../network/cohort";
import type { RankedOption, Ranking } from "../network/ranking";
import type { Option } from "../safety/rule";

// The screen, the note and the command line say each thing in the same words.

export const OPTION_NAMES: Readonly<Record<Option, string>> = { none: "No prescription", ...CLASS_NAMES };

export const SECTION_TITLES: Readonly<Record<Section, string>> = {
  patient: "Patient record",
  questionnaires: "Questionnaires",
  medications: "Medications",
  conditions: "Problem list",
  allergies: "Allergies",
  measurements: "Labs and vitals",
};

export const LIMITS =
  "This is not a full interaction checker: it leaves out liver disease, breastfeeding, enzyme interactions, bleeding, low sodium, clozapine blood counts, serious rash and dose limits.";

export function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

export function count(people: number): string {
  return Math.round(people).toLocaleString("en-US");
}

export function range({ interval: [low, high] }: RankedOption): string {
  return `${Math.round(low * 100)}–${Math.round(high * 100)}%`;
}

function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function verbFor({ outcome }: Population): string {
  return outcome === "taking" ? "were taking" : "were started on";
}

export function rankingCaveat({ model }: Assessment): string {
  return `What similar people ${verbFor(model.population)}, not what works. Source: ${model.population.description}.`;
}

/** The complement of "no prescription", rounded so that the two add up to 100. */
export function treatedShare({ options }: Ranking): RankedOption {
  const none = options.find(({ option }) => option === "none");
  if (!none) throw new Error('A ranking always holds "no prescription".');
  const rest = (share: number) => 1 - Math.round(share * 100) / 100;
  const [low, high] = none.interval;
  return {
    ...none,
    share: rest(none.share),
    interval: [rest(high), rest(low)],
    baseRate: rest(none.baseRate),
  };
}

export function rankingBasis(assessment: Assessment & { kind: "ranked" }): string {
  const { ranking, rankedFrom, ownAnswers, demographics } = assessment;
  const sittings = rankedFrom.map(({ name, date }) => {
    return `the ${name}${ranking.basis === "total" ? " total alone" : ""} (${formatDate(date)})`;
  });
  const [newest, oldest] = [
    formatDate(ownAnswers[0]?.date ?? null),
    formatDate(ownAnswers.at(-1)?.date ?? null),
  ];
  const own = `${ownAnswers.length} ${ownAnswers.length === 1 ? "answer" : "answers"} (${newest === oldest ? newest : `${oldest} to ${newest}`})`;
  const inputs = [...sittings, ...(ownAnswers.length > 0 ? [own] : []), ...demographics];
  return `From ${inputs.join(", ").replace(/, (?=age$|sex$)/, " and ")}`;
}

export function scoreRemarks({ basis, old, answers }: DatedScore): string[] {
  const totalOnly = basis === "stated" && Object.keys(answers).length === 0;
  return [basis === "prorated" ? "prorated" : [], totalOnly ? "total only" : [], old ? "old" : []].flat();
}

function duration(days: number): string {
  const [size, unit] =
    days < 14 ? [1, "day"] : days < 182 ? [7, "week"] : days < 730 ? [30.4, "month"] : [365.25, "year"];
  const whole = Math.floor(days / size);
  return `${whole} ${unit}${whole === 1 ? "" : "s"}`;
}

export function describeCourse({ drug, start, dailyMg }: Course, today: IsoDate): string {
  const dose = dailyMg === null ? "" : `, now ${dailyMg} mg/day`;
  if (start === null) return `${capitalize(drug)} (start not recorded)${dose}`;
  const days = daysBetween(firstDay(start), today);
  const since =
    days <= 0 ? `starting ${formatDate(start)}` : `for ${duration(days)} (since ${formatDate(start)})`;
  return `${capitalize(drug)} ${since}${dose}`;
}

export function describeTrial(course: Course): string {
  const from = course.start === null ? "start not recorded" : `from ${formatDate(course.start)}`;
  const to = course.end === null ? ", stop date not recorded" : ` to ${formatDate(course.end)}`;
  return `${course.drug}${course.dailyMg === null ? "" : ` ${course.dailyMg} mg/day`} (${from}${to})`;
}

const RESPONSE_HEADLINES = {
  unmeasured: "Response not yet measured",
  "no-baseline": "Response unknown",
  remission: "In remission",
  response: "Responding",
  improved: "Partly improved",
  unchanged: "No reliable change",
  worse: "Worse",
  relapsing: "Worse after improving",
} as const;

function describeResponse({ current: [{ drug }], response }: Treatment): Lead {
  const headline = `${RESPONSE_HEADLINES[response.kind]} on ${drug}`;
  if (response.kind === "unmeasured") return { headline, detail: "No PHQ-9 was found from after its start." };
  const latest = `${response.latest.total} (${formatDate(response.latest.date)})`;
  if (response.kind === "no-baseline") {
    return { headline, detail: `PHQ-9 ${latest}, with none from around its start to compare.` };
  }
  const change = response.latest.total - response.baseline.total;
  const size = `${Math.abs(change)} ${Math.abs(change) === 1 ? "point" : "points"}`;
  const moved =
    change === 0
      ? "unchanged"
      : change > 0
        ? `up ${size}`
        : `down ${size}, or ${percent(-change / response.baseline.total)}`;
  return {
    headline,
    detail: `PHQ-9 from ${response.baseline.total} (${formatDate(response.baseline.date)}) to ${latest}: ${moved}.`,
  };
}

export interface Lead {
  readonly headline: string;
  readonly detail: string;
}

/** What the reader sees first, after the alerts. On treatment that is the response, unless the answers are old. */
export function leads({ treatment, nextStep }: Assessment): [Lead, ...Lead[]] {
  if (!treatment) return [nextStep];
  const response = describeResponse(treatment);
  if (nextStep.kind === "repeat") return [nextStep, response];
  return nextStep.kind === "routine" ? [response] : [response, nextStep];
}

export function describeUnscored({ name, date, draft, instrument, selfHarm, answers }: Score): string {
  if (Object.keys(answers).join() === SELF_HARM_PRESENT.id)
    return `${formatDate(date)}: a question on self-harm`;
  const screen = instrument === "cssrs" && selfHarm.kind !== "unknown" ? selfHarm.kind : null;
  return `${formatDate(date)}: ${name}, ${draft ? "not finished" : (screen ?? "too few answers for a total")}`;
}

export function describeUnrecognised({ name, date }: Assessment["unrecognised"][number]): string {
  return `${formatDate(date)}: ${name}, not recognized`;
}

/** Without a record number, the EHR's own id still tells two namesakes apart. */
export function identifierOf({ recordNumber, id }: Patient): [label: string, value: string] {
  return recordNumber === null && id !== null ? ["No MRN; id", id] : ["MRN", recordNumber ?? "not recorded"];
}

export function medicationRemarks(medication: Medication): string[] {
  return [medication.identified ? [] : "not identified", doubtAbout(medication) ?? []].flat();
}
