import { CLASS_NAMES, DRUG_CLASSES } from "../drugs/classes";
import { count } from "../report/wording";
import { DRUG_ACTIONS, PLAN_FIELDS, RISK_LEVELS, STEPS, TRIAL_FIELDS, type Decision } from "./decision";
import { LABELS, PLAN_LABELS, STEP_LABELS, TRIAL_LABELS } from "./labels";
import { plainText } from "./plain-text";

const MAX_TRIALS = 50;
const MAX_TRIAL_CHARACTERS = 500;
const MAX_CHARACTERS = 10_000;

export interface Problem {
  /** The id of the control at fault. */
  readonly field: string;
  readonly message: string;
}

function keyed<Key extends string, Value>(keys: readonly Key[], value: (key: Key) => Value) {
  return Object.fromEntries(keys.map((key) => [key, value(key)])) as Record<Key, Value>;
}

/** Never refuses and never cuts, so that whatever was typed can be shown again. A trial's fields repeat by row. */
export function readDecision(form: URLSearchParams): Decision {
  const text = (name: string) => plainText(form.get(name) ?? "");
  const choice = <Choice>(name: string, choices: readonly Choice[]) =>
    choices.find((each) => each === form.get(name)) ?? null;
  const columns = keyed(TRIAL_FIELDS, (field) => form.getAll(field));
  const rows = Math.max(...Object.values(columns).map(({ length }) => length));

  return {
    version: 1,
    drugs: keyed(DRUG_CLASSES, (drugClass) => choice(drugClass, DRUG_ACTIONS)),
    steps: STEPS.filter((step) => form.getAll("steps").includes(step)),
    reason: text("reason"),
    trials: Array.from({ length: rows }, (_, row) =>
      keyed(TRIAL_FIELDS, (field) => plainText(columns[field][row] ?? "")),
    ).filter((trial) => Object.values(trial).some((entry) => entry !== "")),
    riskLevel: choice("riskLevel", RISK_LEVELS),
    riskFindings: text("riskFindings"),
    safetyPlan: keyed(PLAN_FIELDS, text),
  };
}

function tooLong(field: string, label: string, { length }: string, max = MAX_CHARACTERS): Problem[] {
  const message = `${label}: shorten it from ${count(length)} characters to ${count(max)} or fewer.`;
  return length > max ? [{ field, message }] : [];
}

function contradictions({ drugs, steps }: Decision): Problem[] {
  if (!steps.includes("no-prescription")) return [];
  return DRUG_CLASSES.flatMap((drugClass) => {
    const action = drugs[drugClass];
    if (action === null || action === "stop") return [];
    const other = `${action} ${CLASS_NAMES[drugClass].toLowerCase()}`;
    return {
      field: drugClass,
      message: `Choose "${STEP_LABELS["no-prescription"]}" or "${other}", not both.`,
    };
  });
}

function trialProblems({ trials }: Decision): Problem[] {
  if (trials.length > MAX_TRIALS) {
    return [{ field: `drug-${MAX_TRIALS}`, message: `List at most ${MAX_TRIALS} earlier trials.` }];
  }
  return trials.flatMap((trial, row) => [
    ...(trial.drug === ""
      ? [{ field: `drug-${row}`, message: `Trial ${row + 1}: name the drug, or empty the row.` }]
      : []),
    ...TRIAL_FIELDS.flatMap((field) => {
      const label = `Trial ${row + 1}, ${TRIAL_LABELS[field].toLowerCase()}`;
      return tooLong(`${field}-${row}`, label, trial[field], MAX_TRIAL_CHARACTERS);
    }),
  ]);
}

export function problemsIn(decision: Decision): Problem[] {
  return [
    ...tooLong("riskFindings", LABELS.riskFindings, decision.riskFindings),
    ...PLAN_FIELDS.flatMap((field) => tooLong(field, PLAN_LABELS[field], decision.safetyPlan[field])),
    ...contradictions(decision),
    ...tooLong("reason", LABELS.reason, decision.reason),
    ...trialProblems(decision),
  ];
}
