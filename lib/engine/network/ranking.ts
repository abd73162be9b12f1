import type { Sex } from "../chart";
import type { DrugClass } from "../drugs/classes";
import type { InstrumentId, ItemId } from "../instruments/instrument";

/** Whatever is known of one person. Any subset of a model's items may be present. */
export interface Respondent {
  readonly age: number | null;
  readonly sex: Sex | null;
  readonly answers: Readonly<Partial<Record<ItemId, number>>>;
  /** Stated totals, which stand in for items that are absent. */
  readonly totals: Readonly<Partial<Record<InstrumentId, number>>>;
}

export interface RankedOption {
  readonly option: "none" | DrugClass;
  /** P(no prescription), or P(class | treated). Classes overlap, so theirs may add up to more than 1. */
  readonly share: number;
  /** 95%. */
  readonly interval: readonly [number, number];
  /** Similar people behind the share: all of them for "none", the treated ones for a class. */
  readonly people: number;
  /** The same share over the model's whole population. */
  readonly baseRate: number;
}

export interface KeyItem {
  readonly item: ItemId;
  /** A few words: "Trouble sleeping". */
  readonly label: string;
  /** The answer that marks the cluster: "Nearly every day". */
  readonly typical: string;
  /** This person's own answer in words, never an estimate. */
  readonly answer: string | null;
  /** Whether that answer is the one that marks the cluster. */
  readonly matches: boolean | null;
  readonly beta: number;
}

export interface Ranking {
  /** `total`: the items alone were too few, and the ranking rests on an instrument's stated total. */
  readonly basis: "items" | "total";
  /** The model's items that this person answered, besides age and sex. */
  readonly answered: readonly ItemId[];
  readonly cluster: ClusterMatch & { readonly people: number; readonly runnerUp: ClusterMatch | null };
  readonly community: { readonly id: number; readonly label: string };
  /** Strongest first. Empty when the basis is a total. */
  readonly keyItems: readonly KeyItem[];
  /** On the model's map, from 0 to 1. */
  readonly position: { readonly x: number; readonly y: number };
  /** "none", then the classes by falling share. */
  readonly options: readonly RankedOption[];
}

interface ClusterMatch {
  readonly id: number;
  readonly label: string;
  /** The chance that this is the person's cluster, given only what was answered. */
  readonly certainty: number;
}

/** What knowing one answer did to the ranking. Answers overlap, so their changes do not add up. */
export interface Influence {
  /** An item, or an instrument taken as a whole. */
  readonly id: string;
  /** "Sleep problems", "PHQ-9". */
  readonly label: string;
  /** "Nearly every day", "Total of 14". */
  readonly answer: string;
  /** Each option's share, less what it would be without this answer. */
  readonly changes: Readonly<Record<RankedOption["option"], number>>;
}

export type RankResult =
  | { readonly kind: "ranked"; readonly ranking: Ranking }
  | { readonly kind: "ineligible"; readonly reason: string }
  | { readonly kind: "incomplete"; readonly reason: string; readonly missing: readonly ItemId[] };
