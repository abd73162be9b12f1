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
  /** The ingredients, taken now or possibly now, that the evidence names. */
  readonly drugs: readonly string[];
  /** It calls for a suicide risk assessment. */
  readonly suicideRisk?: true;
}

export type Grounds = Pick<Finding, "evidence" | "drugs">;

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
  readonly drugs: readonly string[];
  readonly missing: readonly string[];
}

export const ABSENT: Signal = { evidence: [], drugs: [], missing: [] };

export function found(evidence: string, ...drugs: readonly string[]): Signal {
  return { evidence: [evidence], drugs, missing: [] };
}

export function unknown(missing: string): Signal {
  return { ...ABSENT, missing: [missing] };
}

export function isMet({ evidence }: Signal): boolean {
  return evidence.length > 0;
}

export function anyOf(...signals: readonly Signal[]): Signal {
  const telling = signals.filter((signal) => signal !== ABSENT);
  if (telling.length < 2) return telling[0] ?? ABSENT;
  const all = (field: keyof Signal) => [...new Set(telling.flatMap((signal) => signal[field]))];
  return telling.some(isMet)
    ? { evidence: all("evidence"), drugs: all("drugs"), missing: [] }
    : { ...ABSENT, missing: all("missing") };
}

export function groundsOf(...signals: readonly Signal[]): Grounds {
  const { evidence, drugs } = anyOf(...signals);
  return { evidence: evidence.join(". "), drugs };
}
