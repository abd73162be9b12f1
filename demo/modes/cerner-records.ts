import type { WithId } from "@medplum/core";
import type {
  CodeableConcept,
  Medication,
  MedicationRequest,
  Observation,
  Questionnaire,
  QuestionnaireResponse,
  Resource,
} from "@medplum/fhirtypes";
import { about, concept, hl7, LOINC, record, RXNORM } from "../patients/record";
import { SYNTHETIC } from "../tags";
import { asReportedOrder, drugFinder, withoutDrug } from "./orders";

const EVENT_CODES = "https://fhir.cerner.com/00000000-0000-0000-0000-000000000000/codeSet/72";

const SOCIAL_HISTORY = Object.entries({
  Tobacco: "Tobacco use",
  Alcohol: "Alcohol use",
  "Home/Environment": "Lives with",
});

export function refileForCerner(records: readonly WithId<Resource>[]): Resource[] {
  const drugOf = drugFinder(records);
  const refiled = records.flatMap((one): Resource[] => {
    if (one.resourceType === "Patient") return [one, ...socialHistory(one.id), ...mixture(one.id)];
    if (one.resourceType === "Medication") return [];
    if (one.resourceType === "MedicationStatement") return [asReportedOrder(one, "plan")];
    if (one.resourceType === "QuestionnaireResponse") return asObservations(one);
    if (one.resourceType === "Observation" && one.hasMember) return [];
    if (one.resourceType !== "MedicationRequest") return [one];
    const drug = drugOf(one);
    return [
      one.contained
        ? withContainedDrug(one, drug.text, [drug])
        : { ...withoutDrug(one), medicationCodeableConcept: drug },
    ];
  });
  const observations = refiled.filter((one) => one.resourceType === "Observation");
  return [
    ...refiled.filter((one) => one.resourceType !== "Observation"),
    ...observations.sort((a, b) => (b.effectiveDateTime ?? "").localeCompare(a.effectiveDateTime ?? "")),
  ];
}

/** The name is only text, and any code is on the ingredients. */
function withContainedDrug(
  order: MedicationRequest,
  text: string | undefined,
  ingredients: readonly CodeableConcept[],
): MedicationRequest {
  const ingredient = ingredients.map((itemCodeableConcept) => ({ itemCodeableConcept }));
  const drug: Medication = { resourceType: "Medication", id: "drug", code: { text }, ingredient };
  return { ...order, contained: [drug], medicationReference: { reference: "#drug" } };
}

/** One patient has a mixture whose name says nothing of what is in it. */
function mixture(patientId: string): MedicationRequest[] {
  if (patientId !== "too-few") return [];
  const order: MedicationRequest = {
    resourceType: "MedicationRequest",
    ...record(patientId, "mixture"),
    status: "active",
    intent: "order",
    subject: about(patientId),
  };
  const ingredients = [concept(RXNORM, "6387"), concept(RXNORM, "3498")];
  return [withContainedDrug(order, "Compounded mouthwash", ingredients)];
}

/** The system makes this response before anyone has answered it. */
function socialHistory(patientId: string): [Questionnaire, QuestionnaireResponse] {
  const id = `SH-${patientId}`;
  const url = `https://ehr.example/Questionnaire/${id}`;
  return [
    {
      resourceType: "Questionnaire",
      id,
      meta: SYNTHETIC,
      url,
      title: "Social History",
      status: "active",
      item: SOCIAL_HISTORY.map(([group, text], index) => ({
        linkId: `${index}`,
        text: group,
        type: "group",
        item: [{ linkId: `${index}-use`, text, type: "string" }],
      })),
    },
    {
      resourceType: "QuestionnaireResponse",
      id,
      meta: SYNTHETIC,
      questionnaire: url,
      status: "in-progress",
      subject: about(patientId),
      item: SOCIAL_HISTORY.map(([group, text], index) => ({
        linkId: `${index}`,
        text: group,
        item: [{ linkId: `${index}-use`, text }],
      })),
    },
  ];
}

/** One Observation for each answer, with nothing but the date to tie them together. */
function asObservations({
  id,
  meta,
  subject,
  authored,
  item = [],
}: WithId<QuestionnaireResponse>): Observation[] {
  return item.map(
    ({ linkId, text, answer: [{ valueCoding, valueDecimal, valueString } = {}] = [] }, index) => ({
      resourceType: "Observation",
      id: `CE-${id}-${index + 1}`,
      meta,
      status: "final",
      category: [hl7("observation-category", "survey")],
      code: {
        coding: [
          {
            system: EVENT_CODES,
            code: String(parseInt(record(linkId).id.slice(0, 7), 16)),
            userSelected: true,
          },
          ...(linkId.startsWith("/") ? [{ system: LOINC, code: linkId.slice(1) }] : []),
        ],
        text,
      },
      subject: { reference: subject?.reference },
      effectiveDateTime: authored,
      valueCodeableConcept: valueCoding && { coding: [valueCoding] },
      valueQuantity: valueDecimal === undefined ? undefined : { value: valueDecimal },
      valueString,
    }),
  );
}
