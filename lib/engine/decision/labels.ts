// The form and the note name each entry in the same words.

export const ACTION_LABELS = { start: "Start", change: "Change", continue: "Continue", stop: "Stop" };

export const STEP_LABELS = {
  "no-prescription": "No prescription",
  psychotherapy: "Psychotherapy",
  referral: "Referral",
  recheck: "Monitor and recheck",
};

export const TRIAL_LABELS = { drug: "Drug", dose: "Dose", duration: "Duration", whyStopped: "Why stopped" };

export const RISK_LEVEL_LABELS = { low: "Low", moderate: "Moderate", high: "High", imminent: "Imminent" };

export const LABELS = {
  reason: "Reason",
  riskLevel: "Risk in the clinician's judgment",
  riskFindings: "Findings",
};

export const PLAN_LABELS = {
  warningSigns: "Signs that a crisis is building",
  coping: "What the patient will do to cope",
  contacts: "People and services to call",
  means: "Limiting access to lethal means",
  followUp: "Next contact",
};
