import fc from "fast-check";
import { DRUG_CLASSES } from "../../drugs/classes";
import { DRUG_ACTIONS, PLAN_FIELDS, RISK_LEVELS, STEPS, TRIAL_FIELDS } from "../decision";

const NAMES = [
  ...DRUG_CLASSES,
  ...PLAN_FIELDS,
  ...TRIAL_FIELDS,
  "steps",
  "reason",
  "riskLevel",
  "riskFindings",
];
const AWKWARD = ["\r\n", "\n\nALERTS\n", "\r", "\u2028", "\0", "\u202e", "\ud83d", "<b>", "é", "睡眠", "😴"];

const value = fc.oneof(
  fc.constantFrom(...DRUG_ACTIONS, ...STEPS, ...RISK_LEVELS),
  fc.string({ unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "binary", maxLength: 3 })) }),
);

/** Any text or choice in any of the form's fields. */
export const anyForm = fc
  .array(fc.tuple(fc.constantFrom(...NAMES), value), { maxLength: 30, size: "max" })
  .map((fields) => new URLSearchParams(fields));
