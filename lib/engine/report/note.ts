import type { Assessment } from "../assess";
import { mayBeTaking } from "../assessment/medications";
import { formatDate, latestOfEach } from "../dates";
import { findings, selfHarmUnknown, unchecked } from "./findings";
import * as say from "./wording";

const SCORES_PER_INSTRUMENT = 5;

function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [[title, ...lines.map((line) => `- ${line}`)].join("\n")];
}

function identity({ patient }: Assessment): string {
  if (!patient) return "Patient not identified";
  const born =
    patient.birthDate === null ? "birth date not recorded" : `born ${formatDate(patient.birthDate)}`;
  return `${patient.name ?? "Name not recorded"}, ${born}, ${say.identifierOf(patient).join(" ")}`;
}

function alerts(assessment: Assessment): string[] {
  const unknown = selfHarmUnknown(assessment);
  return [
    ...(unknown ? [`${unknown.headline}. ${unknown.detail}`] : []),
    ...findings(assessment, "alert").map(
      ({ rule, message, evidence }) => `${message} ${evidence}. [${rule}]`,
    ),
  ];
}

function lead(assessment: Assessment): string[] {
  const { treatment, earlierTrials, date } = assessment;
  return [
    ...say.leads(assessment).map(({ headline, detail }) => `${headline}. ${detail}`),
    ...(treatment?.current.map((course) => say.describeCourse(course, date)) ?? []),
    ...(earlierTrials.length > 0
      ? [`Earlier trials: ${earlierTrials.map(say.describeTrial).join("; ")}`]
      : []),
  ];
}

function scores({ scores, unscored, unrecognised }: Assessment): string[] {
  const seen = new Map<string, number>();
  const recent = scores.filter(({ instrument }) => {
    const earlier = seen.get(instrument) ?? 0;
    seen.set(instrument, earlier + 1);
    return earlier < SCORES_PER_INSTRUMENT;
  });
  return [
    ...recent.map((score) => {
      const remarks = [score.band?.toLowerCase() ?? [], say.scoreRemarks(score), score.conflicts].flat();
      return `${formatDate(score.date)}: ${score.name} ${score.total}/${score.max}${remarks.length > 0 ? ` (${remarks.join(", ")})` : ""}`;
    }),
    ...unscored.slice(0, SCORES_PER_INSTRUMENT).map(say.describeUnscored),
    ...latestOfEach(unrecognised, ({ name }) => name)
      .slice(0, SCORES_PER_INSTRUMENT)
      .map(say.describeUnrecognised),
  ];
}

function ranking(assessment: Assessment): string[] {
  if (assessment.kind !== "ranked") return [`Not ranked. ${assessment.reason}`];
  const { cluster, keyItems, options } = assessment.ranking;
  const treated = say.treatedShare(assessment.ranking);
  const answers = keyItems.map(({ label, answer }) => `${label}: ${answer?.toLowerCase() ?? "not answered"}`);
  return [
    `${say.rankingBasis(assessment)}.${assessment.oldAnswers ? " The answers are old." : ""}`,
    `Cluster: ${cluster.label} (${say.percent(cluster.certainty)} likely; not a diagnosis)`,
    ...(answers.length > 0 ? [`Its key items, with this patient's answers: ${answers.join("; ")}`] : []),
    say.rankingCaveat(assessment),
    `${say.percent(treated.share)} of similar people ${say.verbFor(assessment.model.population)} a drug of these classes`,
    ...options.map((row) => {
      const among = `${say.count(row.people)} similar people${row.option === "none" ? "" : " on treatment"}`;
      return `${say.OPTION_NAMES[row.option]}: ${say.percent(row.share)} of ${among} (95% interval ${say.range(row)}; base rate ${say.percent(row.baseRate)})`;
    }),
  ];
}

/** The assessment as plain text, for a clinical note or a terminal. */
export function writeNote(assessment: Assessment): string {
  const classFindings = [...findings(assessment, "caution"), ...findings(assessment, "note")];
  return [
    `Symptom Atlas assessment, ${formatDate(assessment.date)}\n${identity(assessment)}`,
    ...section("ALERTS", alerts(assessment)),
    ...section(
      "COULD NOT READ",
      assessment.gaps.map(({ section, detail }) => `${say.SECTION_TITLES[section]}: ${detail}`),
    ),
    ...section("SUMMARY", lead(assessment)),
    ...section("SCORES", scores(assessment)),
    ...section(
      "MEDICATIONS ON THE CHART",
      assessment.medications
        .filter(mayBeTaking)
        .map((each) => [each.name, ...say.medicationRemarks(each)].join(", ")),
    ),
    ...section("SIMILAR PEOPLE", ranking(assessment)),
    ...section(
      "CAUTIONS",
      classFindings.map(
        ({ rule, options, message, evidence }) =>
          `${options.map((option) => `${say.OPTION_NAMES[option]}. `).join("")}${message} ${evidence}. [${rule}]`,
      ),
    ),
    ...section(
      "NOT FULLY CHECKED",
      unchecked(assessment).map(
        ({ rule, title, missing }) => `${title}: needs ${missing.join("; ")}. [${rule}]`,
      ),
    ),
    `${say.LIMITS}\nModel ${assessment.model.id}.`,
  ].join("\n\n");
}
