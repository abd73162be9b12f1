import type { DrugClass } from "../drugs/classes";
import type { DrugTest, Facts } from "./facts";
import { groundsOf, isMet, type Finding, type Grounds, type Rule, type RuleId, type Signal } from "./rule";

interface Conflict {
  readonly id: RuleId;
  readonly title: string;
  readonly message: string;
  readonly risk: (facts: Facts) => Signal;
  readonly drugs: DrugTest;
  /** For each class that holds such drugs, their names; empty when it is the whole class. */
  readonly atIssue: Readonly<Partial<Record<DrugClass, string>>>;
  /** A warning that comes with the drug is no conflict, so it stays a note. */
  readonly onceTaken?: "alert" | "note";
}

export function cautions(atIssue: Conflict["atIssue"], message: string, grounds: Grounds): Finding[] {
  return (Object.entries(atIssue) as [DrugClass, string][]).map(([drugClass, drugs]) => ({
    level: "caution",
    options: [drugClass],
    message: drugs ? `${drugs}: ${message}` : message,
    ...grounds,
  }));
}

/**
 * Most rules set a risk in the patient against some drugs. The risk alone is a caution in each class that holds
 * them. With one of them taken, it is an alert as well.
 */
export function conflict({ id, title, message, risk, drugs, atIssue, onceTaken = "alert" }: Conflict): Rule {
  return {
    id,
    title,
    check(facts) {
      const present = risk(facts);
      if (!isMet(present)) return { findings: [], missing: present.missing };

      const findings = cautions(atIssue, message, groundsOf(present));
      const taken = facts.taking(drugs);
      if (isMet(taken))
        findings.unshift({ level: onceTaken, options: [], message, ...groundsOf(taken, present) });
      return { findings, missing: taken.missing };
    },
  };
}
