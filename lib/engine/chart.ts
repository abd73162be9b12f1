import type { RecordedDate } from "./dates";
import type { InstrumentId, ItemId } from "./instruments/instrument";

/** What the engine knows of one patient. `null` is always "not recorded", never "no" or 0. */
export interface Chart {
  readonly patient: Patient | null;
  readonly sittings: readonly Sitting[];
  /** Answers to questions that belong to no instrument, such as a model's own. */
  readonly answers: readonly Answer[];
  /** Questionnaires that are in the chart but are no instrument we know. */
  readonly unrecognised: readonly { readonly name: string; readonly date: RecordedDate | null }[];
  readonly medications: readonly MedicationRecord[];
  readonly conditions: readonly Condition[];
  readonly allergies: readonly Allergy[];
  readonly measurements: readonly Measurement[];
  readonly gaps: readonly Gap[];
}

export type Section =
  "patient" | "questionnaires" | "medications" | "conditions" | "allergies" | "measurements";

/** A section that was not read in full, so its list proves nothing absent. */
export interface Gap {
  readonly section: Section;
  readonly kind: "failed" | "denied" | "truncated" | "withheld" | "unreadable";
  /** For the clinician, with no patient data: "The MedicationRequest search failed (HTTP 500)." */
  readonly detail: string;
  /** When it is one known questionnaire that could not be read. */
  readonly about?: {
    readonly instrument: InstrumentId;
    readonly date: RecordedDate | null;
    /** The self-harm answer itself was given, and could not be understood. */
    readonly selfHarmLost: boolean;
  };
}

export type Sex = "female" | "male";

export interface Patient {
  readonly id: string | null;
  readonly name: string | null;
  readonly birthDate: RecordedDate | null;
  readonly sex: Sex | null;
  readonly recordNumber: string | null;
  readonly deceased: boolean;
}

/** One administration of one instrument, however many records hold it. */
export interface Sitting {
  readonly instrument: InstrumentId;
  readonly form: "standard" | "teen" | "mds";
  readonly date: RecordedDate | null;
  /** Started and not finished: kept out of trends and rankings, but its self-harm item counts. */
  readonly draft: boolean;
  /** Unanswered items are absent. */
  readonly answers: Readonly<Partial<Record<ItemId, number>>>;
  readonly statedTotal: number | null;
  /** Where the records disagree with themselves or each other, in words. */
  readonly conflicts: readonly string[];
  readonly sources: readonly string[];
}

export interface Answer {
  readonly item: ItemId;
  readonly value: number;
  readonly date: RecordedDate | null;
}

export interface MedicationRecord {
  readonly source: string;
  /** As the chart words it. */
  readonly name: string;
  /** The dictionary's lower-case ingredient names. */
  readonly ingredients: readonly string[];
  /** False when the product, or any part of it, is not in the dictionary. */
  readonly identified: boolean;
  /** `not-taken` covers cancelled, draft and intended records: the patient never had the drug by them. */
  readonly status: "active" | "on-hold" | "stopped" | "completed" | "not-taken" | "unknown";
  readonly start: RecordedDate | null;
  /** Only ever a date that the record states. */
  readonly end: RecordedDate | null;
  /** Of a single-ingredient product, where the record fixes it. */
  readonly dailyMg: number | null;
  /** Of one tablet or capsule of a single-ingredient product. */
  readonly strengthMg: number | null;
  readonly directions: string | null;
  /** Applied to the skin, eye or ear for a local effect. A patch that acts on the whole body is not. */
  readonly topical: boolean;
  /** A statement of what the patient takes, and no order. */
  readonly reported?: boolean;
}

export interface Condition {
  readonly text: string;
  /** ICD-10 or ICD-10-CM, upper case, without the dot. */
  readonly icd10: readonly string[];
  readonly snomed: readonly string[];
  /** False once resolved, inactive, in remission or abated. */
  readonly active: boolean;
  /** Its onset, or else `recorded`. */
  readonly date: RecordedDate | null;
  readonly recorded?: RecordedDate | null;
}

export type Allergy =
  /** Someone recorded that there are no known (drug) allergies. */
  | { readonly kind: "none-known"; readonly date: RecordedDate | null }
  | {
      readonly kind: "substance";
      readonly text: string;
      readonly ingredients: readonly string[];
      /** Pharmacology tags, where the record names a family ("SSRIs") and not a drug. */
      readonly families: readonly string[];
      /** False when it may be a drug and the dictionary does not know it. A food is identified. */
      readonly identified: boolean;
      readonly reaction: string | null;
      readonly date: RecordedDate | null;
    };

export interface Measurement {
  /** In mL/min/1.73 m², ms and kg/m²; `pregnant` is 1 or 0. */
  readonly kind: "egfr" | "qtc" | "bmi" | "pregnant";
  readonly value: number;
  /** A laboratory reports a normal eGFR as ">60". */
  readonly comparator: "<" | "<=" | ">=" | ">" | null;
  readonly date: RecordedDate | null;
}
