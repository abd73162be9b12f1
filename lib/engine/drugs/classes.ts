export const DRUG_CLASSES = ["AD", "AP", "MS", "SH"] as const;

/** The classes that a model ranks. */
export type DrugClass = (typeof DRUG_CLASSES)[number];

export const CLASS_NAMES: Readonly<Record<DrugClass, string>> = {
  AD: "Antidepressant",
  AP: "Antipsychotic",
  MS: "Mood stabilizer",
  SH: "Sedative-hypnotic",
};

/** What the safety rules ask of a drug, whatever it was prescribed for. */
export type Tag =
  | "antidepressant"
  | "ssri"
  | "snri"
  | "tca"
  | "maoi"
  | "antipsychotic"
  | "typical-antipsychotic"
  | "atypical-antipsychotic"
  | "anticonvulsant"
  | "benzodiazepine"
  | "z-drug"
  | "orexin-antagonist"
  | "barbiturate"
  | "gabapentinoid"
  | "opioid"
  | "stimulant"
  /** Not an antidepressant, and still dangerous with an MAOI. */
  | "serotonergic"
  | "qt"
  | "nsaid"
  | "ace-inhibitor"
  | "arb"
  | "thiazide";

export interface Ingredient {
  /** Lower-case generic name, without its salt: "sertraline", "lithium", "valproate". */
  readonly name: string;
  /** The label in training, serving and audit. `null` is a known drug outside the four classes. */
  readonly modelClass: DrugClass | null;
  /** Also true of stimulants, addiction medicines and other psychiatric drugs with no model class. */
  readonly psychotropic: boolean;
  readonly tags: readonly Tag[];
}
