import { getReferenceString } from "@medplum/core";
import type { Coding, Observation, QuestionnaireResponse } from "@medplum/fhirtypes";
import type { RecordedDate } from "../../lib/engine/dates";
import type { Form, Item } from "./forms";
import { about, concept, hl7, LOINC, record } from "./record";

/** Item scores in the form's order; `null` skips an item. */
export type Scores = readonly (number | null)[];

function answered(form: Form, scores: Scores): { item: Item; answer: Coding }[] {
  return form.items.flatMap((item, index) => {
    const score = scores[index] ?? null;
    if (score === null) return [];
    const option = item.options[score];
    if (!option) throw new RangeError(`${form.name} item ${index + 1} has no score of ${score}.`);
    return [{ item, answer: { system: LOINC, code: option[0], display: option[1] } }];
  });
}

/** An EHR states a total only for a finished form, so this has one entry or none. */
function statedTotals(form: Form, scores: Scores): number[] {
  const given = scores.filter((score) => score !== null);
  return given.length === form.items.length ? [given.reduce((sum, score) => sum + score, 0)] : [];
}

export function questionnaireResponse(
  patientId: string,
  form: Form,
  date: RecordedDate,
  scores: Scores,
): QuestionnaireResponse {
  return {
    resourceType: "QuestionnaireResponse",
    ...record(patientId, form.name, date),
    ...(form.panel && { questionnaire: `${LOINC}/q/${form.panel}` }),
    status: "completed",
    subject: about(patientId),
    authored: date,
    item: [
      ...answered(form, scores).map(({ item, answer }) => ({
        linkId: `/${item.code}`,
        text: item.text,
        answer: [{ valueCoding: answer }],
      })),
      ...statedTotals(form, scores).map((total) => ({
        linkId: `/${form.total}`,
        text: `${form.name} total score`,
        answer: [{ valueDecimal: total }],
      })),
    ],
  };
}

function survey(patientId: string, form: Form, date: RecordedDate, code: string, text: string): Observation {
  return {
    resourceType: "Observation",
    ...record(patientId, form.name, date, code),
    status: "final",
    category: [hl7("observation-category", "survey")],
    code: concept(LOINC, code, text),
    subject: about(patientId),
    effectiveDateTime: date,
  };
}

export function totalScore(patientId: string, form: Form, date: RecordedDate, total: number): Observation {
  return {
    ...survey(patientId, form, date, form.total, `${form.name} total score`),
    valueQuantity: { value: total, unit: "{score}", system: "http://unitsofmeasure.org", code: "{score}" },
  };
}

/** As US Core files a screening: a panel, then its members, one for each item and one for the total. */
export function observationPanel(
  patientId: string,
  form: Form,
  date: RecordedDate,
  scores: Scores,
): Observation[] {
  const members: Observation[] = [
    ...answered(form, scores).map(({ item, answer }) => ({
      ...survey(patientId, form, date, item.code, item.text),
      valueCodeableConcept: { coding: [answer] },
    })),
    ...statedTotals(form, scores).map((total) => totalScore(patientId, form, date, total)),
  ];
  if (form.panel === undefined) return members;
  const hasMember = members.map((member) => ({ reference: getReferenceString(member) }));
  return [{ ...survey(patientId, form, date, form.panel, form.name), hasMember }, ...members];
}

/** A clinic's own form, with no standard codes. */
export function localQuestionnaire(
  patientId: string,
  name: string,
  date: RecordedDate,
  answers: Record<string, string>,
): QuestionnaireResponse {
  const display = { url: "http://hl7.org/fhir/StructureDefinition/display", valueString: name };
  const response: QuestionnaireResponse = {
    resourceType: "QuestionnaireResponse",
    ...record(patientId, name, date),
    questionnaire: `https://ehr.example/Questionnaire/${name.toLowerCase().replace(/\W+/g, "-")}`,
    status: "completed",
    subject: about(patientId),
    authored: date,
    item: Object.entries(answers).map(([text, valueString], index) => ({
      linkId: `q${index + 1}`,
      text,
      answer: [{ valueString }],
    })),
  };
  return Object.assign(response, { _questionnaire: { extension: [display] } });
}
