import type { Model } from "../../../lib/engine/network/model";
import type { Choices } from "../choices";
import type { Disclosure } from "../disclosure";

export interface ViewProps {
  readonly model: Model;
  readonly choices: Choices;
  readonly shown: Disclosure;
}

export const NO_ATLAS = "This model file is older than this figure. Train the model again to draw it.";
export const ALL_HIDDEN = "Every count here is too small to show for a confidential model.";

export const DIAGNOSIS_KINDS = {
  recorded: {
    title: "Recorded diagnosis",
    none: "None recorded",
    found: "is recorded for",
    some: "A recorded diagnosis",
    lacking: "The cohort has no recorded diagnoses.",
  },
  screened: {
    title: "Score-based diagnosis",
    none: "No positive score",
    found: "screens positive in",
    some: "A positive score",
    lacking: "The cohort has no questionnaire with a cut-off, so it has no score-based diagnoses.",
  },
} as const;

export function tookOrStarted({ population }: Model): string {
  return population.outcome === "taking" ? "were taking" : "were started on";
}
