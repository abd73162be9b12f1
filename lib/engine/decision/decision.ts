import { z } from "zod";
import type { Assessment } from "../assess";
import type { Course } from "../assessment/treatment";
import { formatDate } from "../dates";
import { DRUG_CLASSES } from "../drugs/classes";
import { findings } from "../report/findings";

export const DRUG_ACTIONS = ["start", "change", "continue", "stop"] as const;
export const STEPS = ["no-prescription", "psychotherapy", "referral", "recheck"] as const;
export const RISK_LEVELS = ["low", "moderate", "high", "imminent"] as const;
export const TRIAL_FIELDS = ["drug", "dose", "duration", "whyStopped"] as const;
export const PLAN_FIELDS = ["warningSigns", "coping", "contacts", "means", "followUp"] as const;

/** Stored for the audit: a change of shape or meaning takes a new version, and this one must still parse. */
export const decisionSchema = z.object({
  version: z.literal(1),
  /** `null` is "not recorded", and so is a step that is not listed. */
  drugs: z.record(z.enum(DRUG_CLASSES), z.enum(DRUG_ACTIONS).nullable()),
  steps: z.array(z.enum(STEPS)),
  reason: z.string(),
  trials: z.array(z.record(z.enum(TRIAL_FIELDS), z.string())),
  riskLevel: z.enum(RISK_LEVELS).nullable(),
  riskFindings: z.string(),
  safetyPlan: z.record(z.enum(PLAN_FIELDS), z.string()),
});

/** What the prescriber entered, valid or not. `problemsIn` says whether it may be filed. */
export type Decision = z.infer<typeof decisionSchema>;
export type Trial = Decision["trials"][number];

/** Only the chart's earlier trials are filled in. No choice is ever made for the prescriber. */
export function startingDecision({ earlierTrials }: Assessment): Decision {
  return {
    version: 1,
    drugs: { AD: null, AP: null, MS: null, SH: null },
    steps: [],
    reason: "",
    trials: earlierTrials.map(toTrial),
    riskLevel: null,
    riskFindings: "",
    safetyPlan: { warningSigns: "", coping: "", contacts: "", means: "", followUp: "" },
  };
}

function toTrial({ drug, dailyMg, start, end }: Course): Trial {
  const from = start === null ? [] : `from ${formatDate(start)}`;
  const to = end === null ? [] : `until ${formatDate(end)}`;
  const dose = dailyMg === null ? "" : `${dailyMg} mg/day`;
  return { drug, dose, duration: [from, to].flat().join(" "), whyStopped: "" };
}

export function hasRiskEntries({ riskLevel, riskFindings, safetyPlan }: Decision): boolean {
  return riskLevel !== null || [riskFindings, ...Object.values(safetyPlan)].some((text) => text !== "");
}

/** Entries made after a positive item stay, even if a later reading of the chart misses that item. */
export function coversRisk(assessment: Assessment, decision: Decision): boolean {
  return findings(assessment, "alert").some(({ suicideRisk }) => suicideRisk) || hasRiskEntries(decision);
}
