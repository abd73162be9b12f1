import type { ReactNode } from "react";
import {
  DRUG_ACTIONS,
  PLAN_FIELDS,
  RISK_LEVELS,
  STEPS,
  TRIAL_FIELDS,
  type Decision,
  type Trial,
} from "../../../../lib/engine/decision/decision";
import type { Problem } from "../../../../lib/engine/decision/form";
import {
  ACTION_LABELS,
  LABELS,
  PLAN_LABELS,
  RISK_LEVEL_LABELS,
  STEP_LABELS,
  TRIAL_LABELS,
} from "../../../../lib/engine/decision/labels";
import { CLASS_NAMES, DRUG_CLASSES } from "../../../../lib/engine/drugs/classes";

interface Props {
  readonly decision: Decision;
  readonly problems: readonly Problem[];
}

const SPARE_TRIALS = 3;
const CONTROL =
  "border-muted/70 aria-invalid:border-danger aria-invalid:bg-danger-soft mt-0.5 block w-full scroll-mb-20 rounded border bg-white px-2 py-1";

/** No control has a `maxLength`, which would cut a pasted text without a word. */
function control(id: string, problems: readonly Problem[]) {
  const isInvalid = problems.some(({ field }) => field === id);
  return {
    id,
    className: CONTROL,
    ...(isInvalid && { "aria-invalid": true, "aria-describedby": `${id}-problem` }),
  };
}

function Group({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  return (
    <fieldset className="card space-y-2.5">
      <legend className="card-title float-left mb-1.5 w-full">{title}</legend>
      <p className="text-muted clear-left empty:mb-0">{hint}</p>
      {children}
    </fieldset>
  );
}

function Labeled({ id, label, children }: { id: string; label: string; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children}
    </div>
  );
}

function Text(props: { name: string; label: string; value: string; problems: readonly Problem[] }) {
  return (
    <Labeled id={props.name} label={props.label}>
      <textarea
        {...control(props.name, props.problems)}
        name={props.name}
        className={`${CONTROL} field-sizing-content max-h-72 min-h-13`}
        defaultValue={props.value}
      />
    </Labeled>
  );
}

function Choice<Value extends string>(props: {
  name: string;
  label: string;
  value: Value | null;
  options: readonly Value[];
  labels: Readonly<Record<Value, string>>;
  problems: readonly Problem[];
}) {
  return (
    <Labeled id={props.name} label={props.label}>
      <select {...control(props.name, props.problems)} name={props.name} defaultValue={props.value ?? ""}>
        <option value="">Not recorded</option>
        {props.options.map((option) => (
          <option key={option} value={option}>
            {props.labels[option]}
          </option>
        ))}
      </select>
    </Labeled>
  );
}

export function RiskFields({ decision, problems }: Props) {
  return (
    <>
      <Group
        title="Suicide risk assessment"
        hint="What you leave empty is filed as “not recorded here”, never as “no risk”."
      >
        <div className="grid gap-2.5 sm:grid-cols-[1fr_2fr]">
          <Choice
            name="riskLevel"
            label={LABELS.riskLevel}
            value={decision.riskLevel}
            options={RISK_LEVELS}
            labels={RISK_LEVEL_LABELS}
            problems={problems}
          />
          <Text
            name="riskFindings"
            label={LABELS.riskFindings}
            value={decision.riskFindings}
            problems={problems}
          />
        </div>
      </Group>
      <Group title="Safety plan">
        <div className="grid gap-2.5 sm:grid-cols-2">
          {PLAN_FIELDS.map((field) => (
            <Text
              key={field}
              name={field}
              label={PLAN_LABELS[field]}
              value={decision.safetyPlan[field]}
              problems={problems}
            />
          ))}
        </div>
      </Group>
    </>
  );
}

export function DecisionFields({ decision, problems }: Props) {
  return (
    <Group title="Your decision">
      <div className="grid grid-cols-2 gap-2.5 sm:grid-cols-4">
        {DRUG_CLASSES.map((each) => (
          <Choice
            key={each}
            name={each}
            label={CLASS_NAMES[each]}
            value={decision.drugs[each]}
            options={DRUG_ACTIONS}
            labels={ACTION_LABELS}
            problems={problems}
          />
        ))}
      </div>
      <div className="grid grid-cols-2 gap-x-2.5 sm:grid-cols-4">
        {STEPS.map((step) => (
          <label key={step} className="flex min-h-8 items-center gap-2">
            <input
              type="checkbox"
              name="steps"
              value={step}
              defaultChecked={decision.steps.includes(step)}
              className="accent-brand size-4 shrink-0 scroll-mb-20"
            />
            {STEP_LABELS[step]}
          </label>
        ))}
      </div>
      <Text name="reason" label={LABELS.reason} value={decision.reason} problems={problems} />
    </Group>
  );
}

export function TrialFields({ decision: { trials }, problems }: Props) {
  const row = (index: number) => (
    <TrialRow key={index} row={index} trial={trials[index]} problems={problems} />
  );
  const shown = Math.max(trials.length, 1);
  return (
    <Group
      title="Earlier drug trials"
      hint="Any that the chart lists are filled in. An order is not proof of use: correct a row, or empty it."
    >
      {Array.from({ length: shown }, (_, index) => row(index))}
      <details className="space-y-2.5">
        <summary className="text-brand scroll-mb-20 py-1 font-medium">Add trials</summary>
        {Array.from({ length: SPARE_TRIALS }, (_, index) => row(shown + index))}
      </details>
    </Group>
  );
}

function TrialRow({ row, trial, problems }: { row: number; trial?: Trial; problems: readonly Problem[] }) {
  return (
    <div
      role="group"
      aria-label={`Trial ${row + 1}`}
      className="border-line grid grid-cols-[3fr_2fr] gap-x-2.5 gap-y-1 border-t pt-2 max-sm:*:nth-[n+3]:col-span-2 sm:grid-cols-[3fr_2fr_5fr_4fr]"
    >
      {TRIAL_FIELDS.map((field) => (
        <Labeled key={field} id={`${field}-${row}`} label={TRIAL_LABELS[field]}>
          <input {...control(`${field}-${row}`, problems)} name={field} defaultValue={trial?.[field]} />
        </Labeled>
      ))}
    </div>
  );
}
