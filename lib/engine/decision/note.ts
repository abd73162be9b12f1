import type { Assessment } from "../assess";
import { CLASS_NAMES, DRUG_CLASSES } from "../drugs/classes";
import { writeNote } from "../report/note";
import { coversRisk, hasRiskEntries, PLAN_FIELDS, TRIAL_FIELDS, type Decision, type Trial } from "./decision";
import { ACTION_LABELS, LABELS, PLAN_LABELS, RISK_LEVEL_LABELS, STEP_LABELS, TRIAL_LABELS } from "./labels";
import { plainText } from "./plain-text";

const NOT_RECORDED = "not recorded here";

/** Without it, the app's suggestions would read as the clinician's plan. */
const HANDOVER = "What follows was written by Symptom Atlas from the chart, and not by the clinician.";

/** Later lines of an entry are indented, so that typed text can't pass for a heading or another entry. */
function section(title: string, entries: readonly string[]): string[] {
  const lines = entries.map((entry) => `- ${entry.replaceAll("\n", "\n    ")}`);
  return lines.length === 0 ? [] : [[title, ...lines].join("\n")];
}

function choices({ drugs, steps, reason }: Decision): string[] {
  const chosen = [
    ...DRUG_CLASSES.flatMap((drugClass) => {
      const action = drugs[drugClass];
      return action === null ? [] : `${ACTION_LABELS[action]} ${CLASS_NAMES[drugClass].toLowerCase()}`;
    }),
    ...steps.map((step) => STEP_LABELS[step]),
  ];
  const entries = [...chosen, ...(reason === "" ? [] : [`${LABELS.reason}: ${reason}`])];
  return entries.length > 0 ? entries : ["Not recorded here."];
}

function describeTrial(trial: Trial): string {
  const details = TRIAL_FIELDS.slice(1).map(
    (field) => `${TRIAL_LABELS[field].toLowerCase()}: ${trial[field] || NOT_RECORDED}`,
  );
  return [trial.drug, ...details].join("; ");
}

function risk({ riskLevel, riskFindings, safetyPlan }: Decision): string[] {
  const level =
    riskLevel === null
      ? `${NOT_RECORDED}. This does not mean that there is no risk.`
      : RISK_LEVEL_LABELS[riskLevel];
  const hasPlan = PLAN_FIELDS.some((field) => safetyPlan[field] !== "");
  return [
    ...section("SUICIDE RISK ASSESSMENT", [
      `${LABELS.riskLevel}: ${level}`,
      `${LABELS.riskFindings}: ${riskFindings || NOT_RECORDED}`,
    ]),
    ...section(
      "SAFETY PLAN",
      hasPlan
        ? PLAN_FIELDS.map((field) => `${PLAN_LABELS[field]}: ${safetyPlan[field] || NOT_RECORDED}`)
        : ["Not recorded here."],
    ),
  ];
}

/** The prescriber's own part of the note. */
export function writeEntries(decision: Decision, withRisk = hasRiskEntries(decision)): string {
  return [
    ...(withRisk ? risk(decision) : []),
    ...section("CLINICIAN'S DECISION", choices(decision)),
    ...section("EARLIER DRUG TRIALS, AS REVIEWED BY THE CLINICIAN", decision.trials.map(describeTrial)),
  ].join("\n\n");
}

/** The prescriber's entries follow the patient's name and the alerts: they are what the next reader needs. */
export function writeFiledNote(assessment: Assessment, decision: Decision, reference: string): string {
  const [heading, ...sections] = writeNote(assessment).split("\n\n");
  const alerts = sections.splice(0, sections[0]?.startsWith("ALERTS\n") ? 1 : 0);
  const entries = writeEntries(decision, coversRisk(assessment, decision));
  const closing = `This note places no order. Reference ${reference}.`;
  return plainText([heading, ...alerts, entries, HANDOVER, ...sections, closing].join("\n\n"));
}
