import type { Assessment } from "../assess";
import { formatDate } from "../dates";
import { SECTION_NAMES } from "../safety/facts";
import { MANIA_NOT_ASKED } from "../safety/risk-factors";
import type { Finding, Option, RuleId } from "../safety/rule";

export type RuleFinding = Finding & { readonly rule: RuleId; readonly title: string };

export function findings({ safety }: Assessment, level: Finding["level"]): RuleFinding[] {
  return safety.flatMap((result) =>
    result.kind === "fired"
      ? result.findings
          .filter((each) => each.level === level)
          .map((each) => ({ ...each, rule: result.rule, title: result.title }))
      : [],
  );
}

export function findingsFor(assessment: Assessment, level: Finding["level"], option: Option): RuleFinding[] {
  return findings(assessment, level).filter(({ options }) => options.includes(option));
}

/** Rules that could not be checked, and rules that fired on what was read and may have more to say. */
export function unchecked({ safety }: Assessment) {
  return safety.flatMap((result) =>
    result.kind === "not-fired" || result.missing.length === 0 ? [] : result,
  );
}

function missingFor({ safety }: Assessment, id: RuleId): readonly string[] {
  const result = safety.find(({ rule }) => rule === id);
  return result?.kind === "could-not-check" ? result.missing : [];
}

/** Stands where a positive item 9 would, so that silence is never taken for a denial. */
export function selfHarmUnknown(assessment: Assessment): { headline: string; detail: string } | null {
  const missing = missingFor(assessment, "S1");
  if (missing.length === 0) return null;
  const denied = assessment.scores.find(({ selfHarm }) => selfHarm.kind === "negative");
  if (denied && missing.join() === SECTION_NAMES.questionnaires) {
    return {
      headline: "Item 9 not confirmed",
      detail: `It was 0 on the ${denied.name} (${formatDate(denied.date)}), but another answer may not have been read.`,
    };
  }
  return {
    headline: "Item 9 unknown",
    detail: `Ask about thoughts of death or self-harm. Missing: ${missing.join("; ")}.`,
  };
}

export function maniaNotAsked(assessment: Assessment): boolean {
  return missingFor(assessment, "S2").includes(MANIA_NOT_ASKED);
}
