import type { Sitting } from "../chart";

/** The last two are only read from a chart: their wording may not ship. */
export type InstrumentId = "phq9" | "phq2" | "gad7" | "gad2" | "auditc" | "pcptsd5" | "epds" | "cssrs";

/** Names a question everywhere: in a chart, a model and a cohort's header. */
export type ItemId = string;

export interface AnswerOption {
  readonly value: number;
  readonly label: string;
  /** LOINC answer codes, the usual one first. */
  readonly loinc: readonly string[];
}

export interface Item {
  readonly id: ItemId;
  /** As a clinician would say it: "Low mood". */
  readonly label: string;
  /** The standard question. `null` where its license does not let it ship. */
  readonly wording: string | null;
  /** The usual code first. */
  readonly loinc: readonly string[];
  readonly options: readonly AnswerOption[];
  /** Any answer above 0 is a report of self-harm or suicidal thoughts. */
  readonly selfHarm?: true;
}

export interface Instrument {
  readonly id: InstrumentId;
  readonly name: string;
  /** Read out before the questions. */
  readonly stem: string | null;
  readonly panelLoinc: readonly string[];
  readonly totalLoinc: readonly string[];
  /** The scored items, in the form's order. */
  readonly items: readonly Item[];
  /** Asked with the instrument and never summed. */
  readonly unscored: readonly Item[];
  /** 0 for an instrument that has no total. */
  readonly max: number;
  /** How many items may be missing from a prorated total. `null` when we never sum the items. */
  readonly maxMissing: number | null;
  /** A 0 on this item ends the form with a total of 0. */
  readonly gate?: ItemId;
  /** The lowest total that screens positive. `male` applies only to a patient recorded as male. */
  readonly cutoff: { readonly usual: number; readonly male?: number } | null;
  /** Severity bands, lowest first. A screen has none: it is positive or negative. */
  readonly bands: readonly { readonly from: number; readonly label: string }[];
  /** The instrument whose first items these are. */
  readonly shortFormOf?: InstrumentId;
}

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
