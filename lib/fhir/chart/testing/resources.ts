import { INSTRUMENTS } from "../../../engine/instruments/definitions";
import { scoreAll } from "../../../engine/instruments/score";
import { readChart, type ReadOptions } from "../read-chart";

export const AT = "2026-03-04T10:00:00Z";
export const SUBJECT = { reference: "Patient/p1" };
export const PATIENT = { resourceType: "Patient", id: "p1", gender: "female", birthDate: "1980-05-06" };
export const PHQ = INSTRUMENTS.phq9.items;
export const SURVEY = [{ coding: [{ code: "survey" }] }];

let count = 0;

export function loinc(code: string, display?: string) {
  return { coding: [{ system: "http://loinc.org", code, display }] };
}

export function resource(resourceType: string, fields: object) {
  return { resourceType, id: `r${++count}`, subject: SUBJECT, ...fields };
}

export function observation(code: string | object, fields: object = {}) {
  const concept = typeof code === "string" ? loinc(code) : code;
  return resource("Observation", { status: "final", code: concept, effectiveDateTime: AT, ...fields });
}

export function response(item: readonly object[], fields: object = {}) {
  return resource("QuestionnaireResponse", { status: "completed", authored: AT, item, ...fields });
}

export function answered(linkId: string, answer: number | object, text?: string) {
  return { linkId, text, answer: [typeof answer === "number" ? { valueInteger: answer } : answer] };
}

/** The first items of a PHQ-9, with LOINC linkIds. */
export function phqItems(values: readonly (number | object | null)[]) {
  return values.flatMap((value, index) => (value === null ? [] : answered(`/${PHQ[index].loinc[0]}`, value)));
}

export function phqObservations(values: readonly number[], fields: object = {}) {
  return values.map((value, index) => observation(PHQ[index].loinc[0], { valueInteger: value, ...fields }));
}

export function scoresOf(resources: readonly unknown[], options?: ReadOptions) {
  return scoreAll(readChart(resources, options).sittings, null);
}

/** Each sitting as "PHQ-9 12 negative": its name, total and self-harm reading. */
export function summary(resources: readonly unknown[], options?: ReadOptions) {
  return scoresOf(resources, options).map(
    ({ name, total, selfHarm, draft }) => `${name} ${total} ${selfHarm.kind}${draft ? " draft" : ""}`,
  );
}
