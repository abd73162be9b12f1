import type { CodeMap } from "../code-map";
import type { Coding } from "../elements";
import { byLoinc } from "../loinc";
import { withoutVersion } from "../references";
import {
  familyOf,
  TARGET_BY_LOINC,
  TARGET_BY_MDS_NUMBER,
  TARGETS,
  type Edition,
  type Target,
} from "./targets";
import { byTotalWording, byWording, type Label, type Scope } from "./wording";

/** A response's item, an Observation or a component, as far as it says what was asked. */
export interface Question {
  readonly codings: readonly Coding[];
  readonly labels: readonly Label[];
  readonly linkId?: string | null;
  readonly questionnaire?: string | null;
}

/** Finds a question by its codes alone, the site's first. */
export type CodeLookup = (question: Omit<Question, "labels">) => Target | null;

export function codeLookup({ codes = [], linkIds = [] }: CodeMap = {}): CodeLookup {
  const site = new Map<string, Target>();
  const add = (key: string, { to, answers }: (typeof codes | typeof linkIds)[number]) => {
    const target = TARGETS.get(to);
    if (target !== undefined) site.set(key, { ...target, answers });
  };
  for (const entry of codes) add(`${entry.system}|${entry.code}`, entry);
  for (const entry of linkIds) add(`${withoutVersion(entry.questionnaire ?? "")}#${entry.linkId}`, entry);

  return ({ codings, linkId, questionnaire }) => {
    if (site.size > 0) {
      const keys = codings.map(({ system, code }) => `${system ?? ""}|${code ?? ""}`);
      if (linkId) keys.unshift(`${withoutVersion(questionnaire ?? "")}#${linkId}`, `#${linkId}`);
      const local = keys.map((key) => site.get(key)).find(Boolean);
      if (local !== undefined) return local;
    }
    return byLoinc(TARGET_BY_LOINC, codings) ?? (linkId ? byLinkId(linkId) : null);
  };
}

/** A linkId is no code, but many are made from one: "/44260-8", "Section-4/D0200I2". */
function byLinkId(linkId: string): Target | null {
  const last = linkId.slice(linkId.lastIndexOf("/") + 1);
  return (
    TARGETS.get(last) ?? TARGET_BY_LOINC.get(last) ?? TARGET_BY_MDS_NUMBER.get(last.toUpperCase()) ?? null
  );
}

/** By wording, under an instrument that the question itself or a title above it names. */
export function byLabels(labels: readonly Label[], scope: Scope): Target | null {
  if (labels.some(({ lookalike }) => lookalike)) return null;
  const editions = [...labels.flatMap((label) => label.editions), ...scope.editions];
  if (editions.length === 0) return null;
  const items = labels.map((label) => byWording(label, editions));
  return items.find(Boolean) ?? labels.map((label) => byTotalWording(label, scope)).find(Boolean) ?? null;
}

/** The scope inside a form, group or panel: what it names, or else what is named above it. */
export function scopeWithin(target: Target | null, labels: readonly Label[], outer: Scope): Scope {
  if (target?.kind === "total") return { editions: [target], lookalike: false };
  const byFamily = new Map<string, Edition>();
  for (const edition of labels.flatMap(({ editions }) => editions)) {
    const family = familyOf(edition.instrument).id;
    const known = byFamily.get(family);
    if (known?.instrument !== family || edition.form !== "standard") byFamily.set(family, edition);
  }
  const lookalike = labels.some((label) => label.lookalike);
  if (lookalike) byFamily.delete("phq9");
  return byFamily.size > 0 || lookalike ? { editions: [...byFamily.values()], lookalike } : outer;
}
