import type { RecordedDate } from "../../../engine/dates";
import { INSTRUMENTS } from "../../../engine/instruments/definitions";
import { codings, conceptText, list, object, string, type Element } from "../elements";
import { observationDate, valuesOf } from "../observation";
import { referencesIn } from "../references";
import type { Context, Findings } from "./findings";
import { fragmentsOf, isDraft, isRecognised, readingsOf, type AnsweredQuestion } from "./fragments";
import { byLabels, scopeWithin, type CodeLookup } from "./recognise";
import { byNumber, itemNumbered, NO_SCOPE, readLabel, type Label, type Scope } from "./wording";

/** What a member takes from the panel that lists it. */
interface Panel {
  readonly scope: Scope;
  readonly date: RecordedDate | null;
}

type Ask = (element: Element, scope: Scope) => AnsweredQuestion;

export function readObservations(observations: readonly Element[], context: Context): Findings[] {
  const { resolve, byCode } = context;
  const ask = questionReader(byCode);
  const panels = new Map<Element, Panel>();
  for (const observation of observations) {
    if (observation.hasMember === undefined) continue;
    const panel = { scope: innerScope(ask(observation, NO_SCOPE)), date: observationDate(observation) };
    for (const member of referencesIn(observation.hasMember).map(resolve)) {
      if (member && (panel.scope !== NO_SCOPE || !panels.has(member))) panels.set(member, panel);
    }
  }

  const rows = observations.map((observation) => {
    const panel = panels.get(observation);
    return { observation, panel, own: ask(observation, panel?.scope ?? NO_SCOPE) };
  });
  disownPhq8Items(rows);

  return rows.flatMap(({ observation, panel, own }): Findings | [] => {
    const scope = innerScope(own);
    const components = list(observation.component).map((component) => ask(object(component), scope));
    const members = referencesIn(observation.hasMember);
    const hasParts = components.length + members.length > 0;
    // A panel's own value may be a verdict, such as "Positive", on the numbers in its parts.
    const ownReadings = readingsOf(own).filter(({ value }) => value !== null || !hasParts);
    const readings = [...ownReadings, ...components.flatMap(readingsOf)];
    const recognised = isRecognised(own) || components.some(isRecognised);
    const listed =
      !recognised &&
      !context.explained?.has(observation) &&
      panel === undefined &&
      (isSurvey(observation) || scope !== NO_SCOPE);
    if (!recognised && !listed && readings.length === 0) return [];

    const date = observationDate(observation) ?? panel?.date ?? null;
    const fragments = fragmentsOf(observation, date, recognised ? scope.editions : [], readings, resolve);
    if (listed) return { fragments, unrecognised: { name: nameOf(observation), date } };
    if (own.target?.kind !== "total" || !recognised) return { fragments };

    const { name } = INSTRUMENTS[own.target.instrument];
    if (members.some((reference) => resolve(reference) === undefined)) {
      return { fragments, unreadable: `A panel of the ${name} lists answers that were not found.` };
    }
    const explained = observation.dataAbsentReason !== undefined || isDraft(observation);
    if (own.answers.length > 0 || members.length > 0 || components.some(isRecognised) || explained) {
      return { fragments };
    }
    return { fragments, unreadable: `A record of the ${name} holds no score that could be read.` };
  });
}

/** A PHQ-8's rows carry the PHQ-9's codes, so only a PHQ-8 total of the same moment tells them apart. */
function disownPhq8Items(
  rows: { observation: Element; panel: Panel | undefined; own: AnsweredQuestion }[],
): void {
  const moments = new Set(
    rows
      .filter(({ own }) =>
        own.labels.some(({ lookalike, rest }) => lookalike && /\b(phq|questionnaire) 8\b/.test(rest)),
      )
      .map(({ observation }) => observationDate(observation)),
  );
  if (moments.size === 0) return;
  const phqRows = rows.filter(({ own }) => own.target?.instrument === "phq9");
  for (const { observation, own } of phqRows) {
    if (own.target?.kind === "total" || own.target?.item.selfHarm)
      moments.delete(observationDate(observation));
  }
  const scope = { editions: [], lookalike: true };
  for (const row of phqRows) {
    if (row.panel !== undefined || !moments.has(observationDate(row.observation))) continue;
    row.panel = { scope, date: null };
    row.own = { ...row.own, scope };
  }
}

/** The members of an Observation that is, or may hold, an instrument. */
export function membersToRead(observation: Element, byCode: CodeLookup): string[] {
  const members = referencesIn(observation.hasMember);
  if (members.length === 0) return [];
  return innerScope(questionReader(byCode)(observation, NO_SCOPE)).editions.length > 0 ? members : [];
}

export function questionReader(byCode: CodeLookup): Ask {
  // A long chart repeats a few hundred names thousands of times.
  const known = new Map<string, Label>();
  const labelOf = (text: string) => {
    const label = known.get(text) ?? readLabel(text);
    known.set(text, label);
    return label;
  };

  return (element, scope) => {
    const codes = codings(element.code);
    const labels: Label[] = [];
    for (const text of [
      string(object(element.code).text),
      ...codes.map(({ display, code }) => display ?? code),
    ]) {
      if (text !== null) labels.push(labelOf(text));
    }
    const target = byCode({ codings: codes }) ?? byLabels(labels, scope) ?? byItemNumber(labels, scope);
    return { target, labels, scope, answers: valuesOf(element).length > 0 ? [element] : [], options: [] };
  };
}

/** A bare number is not enough here: a flowsheet row's code is a number too. */
function byItemNumber(labels: readonly Label[], scope: Scope) {
  for (const label of labels) {
    const numbered = byNumber(label, scope);
    if (numbered !== null && (label.editions.length > 0 || /[a-z]/.test(label.rest)))
      return itemNumbered(numbered);
  }
  return null;
}

export function innerScope({ target, labels, scope }: AnsweredQuestion): Scope {
  // LOINC's own names for items mention instruments loosely, as in "[Reported.PHQ]".
  if (target !== null && target.kind !== "total") return scope;
  return scopeWithin(target, labels, scope);
}

export function isSurvey({ category }: Element): boolean {
  return list(category).some((concept) => codings(concept).some(({ code }) => code === "survey"));
}

function nameOf({ code }: Element): string {
  return conceptText(code) ?? codings(code)[0]?.code ?? "Unnamed questionnaire";
}
