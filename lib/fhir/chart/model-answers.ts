import type { RecordedDate } from "../../engine/dates";
import { SELF_HARM_PRESENT } from "../../engine/instruments/definitions";
import type { Item } from "../../engine/network/cohort";
import { isGenericId, ownItems } from "../../engine/network/item-source";
import { coding, codings, list, object, recordedDate, string, type Coding, type Element } from "./elements";
import { byLoinc } from "./loinc";
import { modelValues, reportsSelfHarm } from "./model-values";
import { observationDate, valuesOf } from "./observation";
import type { Findings } from "./questionnaires/findings";
import { fragmentsOf, isDraft } from "./questionnaires/fragments";
import { words } from "./questionnaires/wording";
import { referencesIn, withoutVersion, type Resolve } from "./references";

const INTAKE = "urn:symptom-atlas:intake";
/** This many shared linkIds are no accident, however long the form. */
const CONVINCING = 7;

interface Question {
  readonly item: Item;
  readonly answers: readonly Element[];
  /** The Questionnaire's `answerOption`s. */
  readonly options: readonly unknown[];
}

/** The LOINC codes to search Observations for. */
export function modelLoincCodes(items: readonly Item[]): string[] {
  return [...new Set(ownItems(items).flatMap(({ loinc }) => loinc ?? []))];
}

/**
 * Reads answers to a model's own questions from one patient's QuestionnaireResponses and Observations.
 * `explained` are the records that hold some, with their panels.
 */
export function readModelAnswers(
  resources: readonly Element[],
  items: readonly Item[],
  resolve: Resolve,
): { findings: Findings[]; explained: ReadonlySet<Element> } {
  const lookup = itemLookup(ownItems(items));
  let panelOf: Map<Element | undefined, Element> | undefined;
  const findings: Findings[] = [];
  const explained = new Set<Element>();
  for (const resource of resources) {
    const isResponse = resource.resourceType === "QuestionnaireResponse";
    const questions = isResponse ? inResponse(resource, lookup, resolve) : inObservation(resource, lookup);
    if (questions.length === 0) continue;
    panelOf ??= new Map(
      resources.flatMap((panel) => referencesIn(panel.hasMember).map((member) => [resolve(member), panel])),
    );
    const panel = panelOf.get(resource) ?? resource;
    const date = isResponse
      ? recordedDate(resource.authored)
      : (observationDate(resource) ?? observationDate(panel));
    findings.push(findingsOf(resource, date, questions, resolve));
    explained.add(resource).add(panel);
  }
  return { findings, explained };
}

function findingsOf(
  resource: Element,
  date: RecordedDate | null,
  questions: readonly Question[],
  resolve: Resolve,
): Findings {
  const isIntake = formOf(resource) === INTAKE;
  const given = new Map<Item, Set<number>>();
  for (const { item, answers, options } of questions) {
    const values = answers.flatMap((answer) => modelValues(answer, item, options, isIntake));
    if (values.length > 0) given.set(item, new Set([...(given.get(item) ?? []), ...values]));
  }
  // As with any form that is no instrument of ours, a report of self-harm counts, even in a draft.
  const isAlarming = [...given].some(([item, values]) =>
    [...values].some((value) => reportsSelfHarm(item, value)),
  );
  const report = { instrument: "phq9", form: "standard", key: SELF_HARM_PRESENT.id, value: 1 } as const;
  const fragments = isAlarming ? fragmentsOf(resource, date, [], [report], resolve) : [];
  if (isDraft(resource) || isIntake) return { fragments };

  const answers = [...given].flatMap(([{ id }, [value = NaN, another]]) =>
    Number.isNaN(value) || another !== undefined ? [] : { item: id, value, date },
  );
  if (answers.length === given.size) return { fragments, answers };
  return { fragments, answers, unreadable: "An answer to one of the model's questions could not be read." };
}

type Lookup = ReturnType<typeof itemLookup>;

function itemLookup(items: readonly Item[]) {
  const coded = new Map(items.flatMap((item) => (item.loinc ? [[item.loinc, item] as const] : [])));
  const named = new Map([
    ...items.map((item) => [words(item.source?.column ?? item.id), item] as const),
    ...items.map((item) => [words(item.id), item] as const),
  ]);
  // A long chart repeats a few codes thousands of times.
  const seen = new Map<string | null, Item | undefined>();
  return {
    byCode: (codes: readonly Coding[]) => byLoinc(coded, codes),
    byName: (name: string | null) => {
      if (name !== null && !seen.has(name)) seen.set(name, named.get(words(name)));
      return seen.get(name);
    },
  };
}

function inObservation(observation: Element, { byCode, byName }: Lookup): Question[] {
  return [observation, ...list(observation.component).map(object)].flatMap((part) => {
    const codes = codings(part.code);
    const item =
      byCode(codes) ??
      codes.map(({ code }) => (isGenericId(code ?? "") ? undefined : byName(code))).find(Boolean);
    return item ? { item, answers: [part], options: [] } : [];
  });
}

function inResponse(response: Element, { byCode, byName }: Lookup, resolve: Resolve): Question[] {
  const canonical = formOf(response);
  const form = canonical.startsWith("#")
    ? list(response.contained).find((resource) => object(resource).id === canonical.slice(1))
    : resolve(canonical);
  const definitions = new Map(nestedItems(object(form)).map((item) => [item.linkId, item]));

  const answered = nestedItems(response).flatMap((asked) => {
    const answers = list(asked.answer)
      .map(object)
      .filter((answer) => valuesOf(answer).length > 0);
    if (answers.length === 0) return [];
    const definition = definitions.get(asked.linkId) ?? {};
    const linkId = typeof asked.linkId === "number" ? String(asked.linkId) : string(asked.linkId);
    const inPaths = [linkId, string(asked.definition)].map((path) => ({ code: path?.split(/[/#]/).at(-1) }));
    const coded = byCode([...list(definition.code), ...list(asked.code), ...inPaths].map(coding));
    const named = byName(linkId);
    const text = string(asked.text) ?? string(definition.text);
    const claim = coded ? "sure" : named && claimOf(named, linkId ?? "", text, canonical);
    return { item: coded ?? named, claim, answers, options: list(definition.answerOption) };
  });

  // Another form may well have a "sleep" or a "pain", so a name alone counts only in company.
  const claimed = answered.filter(({ claim }) => claim).length;
  const isOurs = claimed >= CONVINCING || 2 * claimed > answered.length;
  return answered.flatMap(({ item, claim, answers, options }) =>
    item && (claim === "sure" || (claim && isOurs)) ? { item, answers, options } : [],
  );
}

/** How far a linkId that matches an item's name shows that the question is that item. */
function claimOf(
  item: Item,
  linkId: string,
  text: string | null,
  canonical: string,
): "sure" | "likely" | null {
  const form = item.source?.questionnaire;
  if (canonical === INTAKE) return "sure";
  if (form !== undefined) return withoutVersion(form) === canonical ? "sure" : null;
  if (text !== null && item.text !== item.id && words(text) === words(item.text)) return "sure";
  return isGenericId(linkId) ? null : "likely";
}

function formOf({ questionnaire }: Element): string {
  return withoutVersion(string(questionnaire) ?? string(object(questionnaire).reference) ?? "");
}

/** The items of a Questionnaire or a response, from every level. */
function nestedItems(root: Element): Element[] {
  const items = list(root.item).map(object);
  for (const parent of items) {
    for (const holder of [parent, ...list(parent.answer).map(object)])
      for (const child of list(holder.item)) items.push(object(child));
  }
  return items;
}
