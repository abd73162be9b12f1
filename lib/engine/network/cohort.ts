import type { DrugClass } from "../drugs/classes";
import type { InstrumentId, ItemId } from "../instruments/instrument";
import type { DiagnosisTerms } from "./atlas/screens";
import type { ItemSource } from "./item-source";

export interface Item {
  readonly id: ItemId;
  /** A few words, for key items and cluster labels: "Trouble sleeping". */
  readonly label: string;
  /** The question as it was asked. */
  readonly text: string;
  /** Groups items for category scores: "Mood", "Substance use". */
  readonly category: string;
  /** `symptom` items shape the clusters and the map; `context` items only sharpen the ranking. */
  readonly role: "symptom" | "context";
  readonly type: "ordinal" | "nominal" | "number";
  /** The answers of an ordinal or nominal item, an ordinal's in rising order. Empty for a number. */
  readonly options: readonly { readonly value: number; readonly label: string }[];
  /** The instrument whose total this item adds to. */
  readonly addsTo?: InstrumentId;
  readonly loinc?: string;
  /** How the training table wrote this item, so that a table to score is read the same way. */
  readonly source?: ItemSource;
}

export interface Population {
  /** Completes "Similar people among …": "US adults in the community (NHANES 2005-2016)". */
  readonly description: string;
  readonly minAge: number | null;
  readonly maxAge: number | null;
  /** What a label means: the drug was being taken when asked, or was newly started. */
  readonly outcome: "taking" | "started";
  /** Whether the data is public. A model of anything else is served only to signed-in users. */
  readonly public: boolean;
}

/** People in columns, all of one length. NaN is a missing value. */
export interface Cohort extends DiagnosisTerms {
  readonly population: Population;
  /** `age` is a number, and `sex` is nominal: 0 male, 1 female. Either may be absent. */
  readonly items: readonly Item[];
  readonly ids: readonly string[];
  /** One column for each of `items`. */
  readonly columns: readonly Float32Array[];
  /** Stated totals, for people who have a total and no items. */
  readonly totals: Readonly<Partial<Record<InstrumentId, Float32Array>>>;
  /** 1, 0 or NaN. `null` when the table has no labels. */
  readonly classes: Readonly<Record<DrugClass, Float32Array>> | null;
  /** Ingredient names for each person, where the table names drugs. */
  readonly drugs: readonly (readonly string[])[] | null;
  /** Recorded diagnoses by name: 1, 0 or NaN. Never inputs. */
  readonly diagnoses: Readonly<Record<string, Float32Array>>;
  /** For reporting only, never an input. */
  readonly race: readonly (string | null)[] | null;
  readonly weights: Float64Array | null;
}
