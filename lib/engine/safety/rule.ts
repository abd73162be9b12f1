import type { DrugClass } from "../drugs/classes";
import type { Facts } from "./facts";

export type RuleId =
  `S${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 13 | 14 | 15 | 16 | 17 | 18 | 19}`;

export type Option = DrugClass | "none";

export interface Finding {
  /**
   * An `alert` concerns the patient now and goes on top. A `caution` concerns a class and sits in its row.
   * A `note` comes with a drug that the patient takes, and is no conflict.
   */
  readonly level: "alert" | "caution" | "note";
  readonly options: readonly Option[];
  readonly message: string;
  /** What in the chart met the trigger, with its date. */
  readonly evidence: string;
}

export interface Rule {
  readonly id: RuleId;
  readonly title: string;
  /** `missing` names each input that could have changed the findings and was not read. */
  check(facts: Facts): { readonly findings: readonly Finding[]; readonly missing: readonly string[] };
}

export type RuleResult = { readonly rule: RuleId; readonly title: string } & (
  | { readonly kind: "fired"; readonly findings: readonly Finding[]; readonly missing: readonly string[] }
  | { readonly kind: "not-fired" }
  | { readonly kind: "could-not-check"; readonly missing: readonly string[] }
);

/** What the chart says for a trigger. With neither evidence nor anything missing, it is not met. */
export interface Signal {
  readonly evidence: readonly string[];
  readonly missing: readonly string[];
}

export const ABSENT: Signal = { evidence: [], missing: [] };

export function found(evidence: string): Signal {
  return { evidence: [evidence], missing: [] };
}

export function unknown(missing: string): Signal {
  return { evidence: [], missing: [missing] };
}

export function isMet({ evidence }: Signal): boolean {
  return evidence.length > 0;
}

export function anyOf(...signals: readonly Signal[]): Signal {
  const evidence = [...new Set(signals.flatMap((signal) => signal.evidence))];
  return { evidence, missing: evidence.length > 0 ? [] : signals.flatMap((signal) => signal.missing) };
}

export function evidenceOf(...signals: readonly Signal[]): string {
  return anyOf(...signals).evidence.join(". ");
}
