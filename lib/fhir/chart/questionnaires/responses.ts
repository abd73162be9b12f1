import type { Answer } from "../../../engine/chart";
import type { RecordedDate } from "../../../engine/dates";
import { INSTRUMENTS } from "../../../engine/instruments/definitions";
import { coding, isObject, list, number, object, recordedDate, string, type Element } from "../elements";
import { valuesOf } from "../observation";
import { withoutVersion, type Resolve } from "../references";
import { answerValues } from "./answer-values";
import type { Context, Findings } from "./findings";
import { fragmentsOf, isDraft, isLost, isRecognised, readingsOf, type AnsweredQuestion } from "./fragments";
import { withNumbering, withoutWeakClaims, type Claim } from "./numbering";
import { byLabels, scopeWithin } from "./recognise";
import type { Edition } from "./targets";
import { byNumber, byWording, NO_SCOPE, readLabel, words, type Scope } from "./wording";

const INTAKE = "urn:symptom-atlas:intake";

/** Not the C-SSRS, whose phrases ("method", "intent") mean something only under its name. */
const EDITIONS = Object.values(INSTRUMENTS).flatMap(({ id }): Edition | [] =>
  id === "cssrs" ? [] : { instrument: id, form: "standard" },
);

interface ResponseQuestion extends AnsweredQuestion, Claim {
  readonly linkId: string | null;
  readonly text: string | null;
}

export function readResponse(response: Element, context: Context): Findings {
  const date = recordedDate(response.authored);
  const { title, scope, questions } = openResponse(response, context);
  const named = [...new Set([scope, ...questions.map((question) => question.scope)])].flatMap(
    ({ editions }) => editions,
  );
  const readings = questions.flatMap(readingsOf);
  const fragments = fragmentsOf(response, date, named, readings, context.resolve);

  if (isIntake(response)) {
    const own = isDraft(response) ? [] : questions.filter(({ target }) => target === null);
    const answers = own.flatMap((question) => intakeAnswers(question, date));
    const understood = answers.filter(({ value }) => !Number.isNaN(value));
    if (understood.length === answers.length) return { fragments, answers };
    return { fragments, answers: understood, unreadable: "An intake answer could not be read." };
  }

  const unread = fragments.find((fragment) => fragment.readings.length === 0);
  const declinedAll = questions.length > 0 && questions.every(isRecognised);
  if (unread !== undefined && !declinedAll && !(isDraft(response) && questions.length === 0)) {
    const { name } = INSTRUMENTS[unread.named?.instrument ?? unread.family];
    return { fragments, unreadable: `A response to the ${name} holds no answers that could be read.` };
  }
  // Cerner gives every patient a social history form, answered or not.
  const isUnknown =
    questions.length > 0 && !questions.some(isRecognised) && !context.explained?.has(response);
  return isUnknown ? { fragments, unrecognised: { name: title, date } } : { fragments };
}

/** The Questionnaire that might explain answers which the response alone does not. */
export function questionnaireToFetch(response: Element, context: Context): string | null {
  const canonical = canonicalOf(response);
  if (canonical === null || canonical.startsWith("#") || isIntake(response)) return null;
  const { questions } = openResponse(response, context);
  const isKnown = questions.some(isRecognised);
  const isComment = ({ answers }: ResponseQuestion) => answers.every(({ valueString }) => valueString);
  const unexplained = questions.some((question) =>
    question.target === null ? !(isKnown && isComment(question)) : readingsOf(question).some(isLost),
  );
  return unexplained ? canonical : null;
}

/** Whether a response that lacks its Questionnaire may hide an instrument. One in other words does not. */
export function mayHideInstrument(response: Element, context: Context): boolean {
  const { questions } = openResponse(response, context);
  const found = new Set(questions.flatMap(({ target }) => (target?.kind === "item" ? target.item : [])));
  const isWhole = Object.values(INSTRUMENTS).some(
    ({ items }) => items.length > 2 && items.every((item) => found.has(item)),
  );
  return questions.some((question) => {
    if (question.target !== null) return readingsOf(question).some(isLost);
    if (question.text === null) return !isWhole;
    return question.labels.some((label) => byWording(label, EDITIONS));
  });
}

/** The answered questions that nothing identifies, for a site to map. */
export function unmappedQuestions(response: Element, context: Context) {
  if (isIntake(response)) return [];
  const questionnaire = withoutVersion(canonicalOf(response) ?? "") || undefined;
  return openResponse(response, context).questions.flatMap(({ target, linkId, text }) =>
    target === null && linkId !== null ? { questionnaire, linkId, name: text ?? undefined } : [],
  );
}

/** Before R4 this element was a Reference. */
function canonicalOf({ questionnaire }: Element): string | null {
  return string(questionnaire) ?? string(object(questionnaire).reference);
}

function isIntake(response: Element): boolean {
  return withoutVersion(canonicalOf(response) ?? "") === INTAKE;
}

function intakeAnswers({ linkId, answers }: ResponseQuestion, date: RecordedDate | null): Answer[] {
  if (linkId === null) return [];
  const given = answers.filter(
    (answer) => answerValues(answer, null, { options: [], site: undefined }).length > 0,
  );
  return given.flatMap(valuesOf).map((raw) => {
    const { code, value } = object(raw);
    const numeric = typeof raw === "boolean" ? Number(raw) : number(isObject(raw) ? (value ?? code) : raw);
    return { item: linkId, value: numeric ?? NaN, date };
  });
}

function questionnaireOf(response: Element, resolve: Resolve): Element {
  const canonical = canonicalOf(response);
  if (canonical === null) return {};
  const found = canonical.startsWith("#")
    ? list(response.contained).find((resource) => object(resource).id === canonical.slice(1))
    : resolve(canonical);
  return object(found).resourceType === "Questionnaire" ? object(found) : {};
}

function itemsByLinkId(questionnaire: Element): Map<unknown, Element> {
  const items = list(questionnaire.item).map(object);
  for (const { item } of items) for (const child of list(item)) items.push(object(child));
  return new Map(items.map((item) => [item.linkId, item]));
}

function strings(...values: unknown[]): string[] {
  return values.flat().flatMap((value) => string(value) ?? []);
}

/** The form's title, the instruments it names, and its answered questions from every level. */
function openResponse(response: Element, { resolve, byCode }: Context) {
  const questionnaire = canonicalOf(response);
  const form = questionnaireOf(response, resolve);
  const definitions = itemsByLinkId(form);
  const formCodes = list(form.code).map(coding);
  // The host says who published the form, and nothing of what it is.
  const slug = withoutVersion(questionnaire ?? "").replace(/^(.*Questionnaire\/|https?:\/\/[^/]*\/?|#)/, "");
  const titles = strings(
    form.title,
    list(object(response._questionnaire).extension).map((extension) => object(extension).valueString),
    object(response.questionnaire).display,
    formCodes[0]?.display,
    form.name,
    slug,
  );
  const panel = byCode({ codings: formCodes, linkId: /\b\d{5,6}-\d\b/.exec(slug)?.[0] ?? null });
  const scope = scopeWithin(panel, titles.map(readLabel), NO_SCOPE);

  const questions: ResponseQuestion[] = [];
  const groups: { items: readonly unknown[]; scope: Scope; followsUp?: boolean }[] = [
    { items: list(response.item), scope },
  ];
  for (const group of groups) {
    const items = group.items.map(object);
    const counts = countsAfterPrefix(items);
    const lettered = isLettered(items);
    const siblings = items.map((item) => {
      const definition = definitions.get(item.linkId) ?? {};
      const linkId = typeof item.linkId === "number" ? String(item.linkId) : string(item.linkId);
      const definedAs = /loinc\.org\/.*\b(\d+-\d)$/.exec(string(item.definition)?.slice(0, 200) ?? "")?.[1];
      const codings = [...list(definition.code), ...list(item.code), { code: definedAs }].map(coding);
      const answers = list(item.answer).map((answer) => (isObject(answer) ? answer : { value: answer }));
      const children = [...list(item.item), ...answers.flatMap((answer: Element) => list(answer.item))];
      const given = answers.filter((answer) => valuesOf(answer).length > 0);

      const texts = strings(item.text, definition.text).map(readLabel);
      const spelled = counts ? spellOut(linkId ?? "", group.scope) : linkId;
      const ids = strings((lettered ? letterNumber(linkId) : null) ?? spelled).map(readLabel);
      const labels = [...texts, ...ids];
      const numbers = [...strings(definition.prefix).map(readLabel), ...labels].map((label) =>
        byNumber(label, group.scope),
      );
      const target = byCode({ codings, linkId, questionnaire }) ?? byLabels(labels, group.scope);
      const isHeading = given.length === 0 && (children.length > 0 || definition.type === "display");
      if (children.length > 0) {
        groups.push({
          items: children,
          scope: isHeading ? scopeWithin(target, labels, group.scope) : group.scope,
          // Under question 9, "9.1" is no item 1.
          followsUp: given.length > 0 && numbers.some(Boolean),
        });
      }
      return {
        linkId,
        text: string(item.text) ?? string(definition.text),
        labels,
        target,
        scope: group.scope,
        answers: given,
        options: list(definition.answerOption),
        numbered: isHeading || group.followsUp ? null : (numbers.find(Boolean) ?? null),
        worded: texts.some((text) => byNumber(text, group.scope) === null),
      };
    });
    const targets = withNumbering(siblings);
    const numberedCount = siblings.filter(({ numbered }) => numbered).length;
    siblings.forEach((sibling, index) => {
      const support = sibling.target === null ? numberedCount : Infinity;
      if (sibling.answers.length > 0) questions.push({ ...sibling, target: targets[index] ?? null, support });
    });
  }
  return { title: titles[0] ?? "Unnamed questionnaire", scope, questions: withoutWeakClaims(questions) };
}

/** The printed PHQ letters its items "1a" to "1i". */
function letterNumber(linkId: unknown): string | null {
  const letter = /^(?:q?\d[\W_]?)?([a-i])$/i.exec(string(linkId) ?? "")?.[1];
  return letter === undefined ? null : String("abcdefghi".indexOf(letter.toLowerCase()) + 1);
}

/** Only a run as long as the GAD-7 counts, since a lone "9a" is a follow-up. */
function isLettered(items: readonly Element[]): boolean {
  return (
    new Set(items.flatMap(({ linkId }) => letterNumber(linkId) ?? [])).size >= INSTRUMENTS.gad7.items.length
  );
}

/** Beside "phq1", the linkIds "phq2" and "phq9" count items and name no instrument. */
function countsAfterPrefix(items: readonly Element[]): boolean {
  return items.some(({ linkId }) => /^(phq|gad)[\W_]?0?[13]$/i.test(string(linkId) ?? ""));
}

/** "phq2" is "PHQ-9 item 2" under that instrument's name, and means nothing without it. */
function spellOut(linkId: string, { editions }: Scope): string | null {
  const [, prefix, digits = ""] = /^(phq|gad) (\d+)$/.exec(words(linkId)) ?? [];
  if (prefix === undefined) return linkId;
  const edition = editions.find(({ instrument }) => instrument.startsWith(prefix));
  return edition === undefined ? null : `${INSTRUMENTS[edition.instrument].name} item ${digits}`;
}
