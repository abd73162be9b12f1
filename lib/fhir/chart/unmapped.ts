import type { CodeMap } from "./code-map";
import { codings, conceptText, list, object, type Coding, type Element } from "./elements";
import { isLoinc } from "./loinc";
import { isRecognised } from "./questionnaires/fragments";
import { innerScope, isSurvey, questionReader } from "./questionnaires/observations";
import { codeLookup } from "./questionnaires/recognise";
import { unmappedQuestions } from "./questionnaires/responses";
import { totalKey } from "./questionnaires/targets";
import { NO_SCOPE, type Scope } from "./questionnaires/wording";
import { resolverFor } from "./references";
import { isVoid } from "./versions";

/** LOINC's "Vital signs", which Epic adds to flowsheet rows of every kind. */
const ANY_VITAL_SIGN = "8716-3";

/**
 * The codes and linkIds in one patient's records that neither the app nor the site's map knows, as a map
 * to fill in. `to` is blank unless the wording settles it. It holds no answer or date.
 */
export function unmappedCodes(resources: readonly Element[], codeMap?: CodeMap): Required<CodeMap> {
  const byCode = codeLookup(codeMap);
  const ask = questionReader(byCode);
  const codes = new Map<string, Required<CodeMap>["codes"][number]>();
  const linkIds = new Map<string, Required<CodeMap>["linkIds"][number]>();

  function note(row: Element, scope: Scope, inSurvey: boolean): void {
    const all = codings(row.code).filter(({ code }) => code !== ANY_VITAL_SIGN);
    const question = ask(row, scope);
    if (question.answers.length === 0 || byCode({ codings: all }) !== null) return;
    const target = isRecognised(question) ? question.target : null;
    if (target === null && !inSurvey && all.some(isLoinc)) return;
    const { system, code } = mostLocal(all) ?? {};
    if (!system || !code) return;
    const to = target === null ? "" : target.kind === "total" ? totalKey(target.instrument) : target.item.id;
    codes.set(`${system}|${code}`, { system, code, name: conceptText(row.code) ?? undefined, to });
  }

  const context = { byCode, resolve: resolverFor(resources) };
  for (const resource of resources.filter((one) => !isVoid(one))) {
    if (resource.resourceType === "Observation") {
      note(resource, NO_SCOPE, isSurvey(resource));
      for (const component of list(resource.component))
        note(object(component), innerScope(ask(resource, NO_SCOPE)), isSurvey(resource));
    } else if (resource.resourceType === "QuestionnaireResponse") {
      for (const question of unmappedQuestions(resource, context))
        linkIds.set(`${question.questionnaire ?? ""}#${question.linkId}`, { ...question, to: "" });
    }
  }
  return { codes: inOrder(codes), linkIds: inOrder(linkIds) };
}

/** Epic gives a row both its short id under an OID and a long encoded one. */
function mostLocal(all: readonly Coding[]): Coding | undefined {
  const local = all.filter((coding) => coding.system !== null && !isLoinc(coding));
  return local.find(({ system }) => system?.startsWith("urn:oid:")) ?? local[0] ?? all[0];
}

/** Those with a meaning first. */
function inOrder<T extends { to: string }>(entries: ReadonlyMap<string, T>): T[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [...entries]
    .sort(([keyA, a], [keyB, b]) => Number(a.to === "") - Number(b.to === "") || compare(keyA, keyB))
    .map(([, entry]) => entry);
}
