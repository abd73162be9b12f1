import type { Sitting } from "../chart";

/** The last two are only read from a chart: their wording may not ship. */
export type InstrumentId = "phq9" | "phq2" | "gad7" | "gad2" | "auditc" | "pcptsd5" | "epds" | "cssrs";

/** Names a question everywhere: in a chart, a model and a cohort's header. */
export type ItemId = string;

export interface Score extends Omit<Sitting, "statedTotal"> {
  /** "PHQ-9", "PHQ-9 (MDS)". */
  readonly name: string;
  /** `null` when too many items are missing and no total was stated. */
  readonly total: number | null;
  readonly basis: "summed" | "prorated" | "stated" | "none";
  readonly max: number;
  /** "Moderately severe", "Positive screen". */
  readonly band: string | null;
  /** Whether the total reaches the instrument's screening cut-off for this patient. */
  readonly positive: boolean | null;
  readonly selfHarm:
    | { readonly kind: "positive"; readonly evidence: string }
    | { readonly kind: "negative" }
    /** The instrument asks, and this sitting holds no answer. */
    | { readonly kind: "unknown" }
    | { readonly kind: "not-asked" };
}
