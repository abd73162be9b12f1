import type {
  CodeableConcept,
  Dosage,
  Medication,
  MedicationRequest,
  MedicationStatement,
} from "@medplum/fhirtypes";
import type { RecordedDate } from "../../lib/engine/dates";
import { about, concept, record, RXNORM } from "./record";

export interface Drug {
  readonly name: string;
  readonly rxnorm?: string;
}

export interface Course {
  readonly start: RecordedDate;
  /** A course with an end is stopped; one without is active. */
  readonly end?: RecordedDate;
  readonly dose?: { readonly mg: number; readonly timesADay: number };
}

function drugConcept({ name, rxnorm }: Drug): CodeableConcept {
  return rxnorm === undefined ? { text: name } : concept(RXNORM, rxnorm, name);
}

function dosage({ start, end, dose }: Course): Dosage {
  const boundsPeriod = { start, ...(end && { end }) };
  if (!dose) return { text: "Take as directed", timing: { repeat: { boundsPeriod } } };
  const { mg, timesADay } = dose;
  return {
    text: `Take ${mg} mg by mouth ${["once", "twice"][timesADay - 1] ?? `${timesADay} times`} daily`,
    timing: { repeat: { boundsPeriod, frequency: timesADay, period: 1, periodUnit: "d" } },
    doseAndRate: [
      { doseQuantity: { value: mg, unit: "mg", system: "http://unitsofmeasure.org", code: "mg" } },
    ],
  };
}

/** An order that names its drug inline. */
export function medicationRequest(patientId: string, drug: Drug, course: Course): MedicationRequest {
  return { ...order(patientId, drug, course), medicationCodeableConcept: drugConcept(drug) };
}

/** An order that holds its Medication inside itself. */
export function containedMedicationRequest(patientId: string, drug: Drug, course: Course): MedicationRequest {
  const medication: Medication = { resourceType: "Medication", id: "drug", code: drugConcept(drug) };
  return {
    ...order(patientId, drug, course),
    contained: [medication],
    medicationReference: { reference: "#drug" },
  };
}

/** An order and the separate Medication that it points to, as Epic sends them. */
export function referencedMedicationRequest(
  patientId: string,
  drug: Drug,
  course: Course,
): [MedicationRequest, Medication] {
  const medication = { resourceType: "Medication", ...record(drug.name), code: drugConcept(drug) } as const;
  const medicationReference = { reference: `Medication/${medication.id}`, display: drug.name };
  return [{ ...order(patientId, drug, course), medicationReference }, medication];
}

export function medicationStatement(patientId: string, drug: Drug, course: Course): MedicationStatement {
  const { start, end } = course;
  return {
    resourceType: "MedicationStatement",
    ...record(patientId, drug.name, start),
    status: end === undefined ? "active" : "stopped",
    medicationCodeableConcept: drugConcept(drug),
    subject: about(patientId),
    effectivePeriod: { start, ...(end && { end }) },
    dosage: [dosage(course)],
  };
}

function order(patientId: string, drug: Drug, course: Course): MedicationRequest {
  return {
    resourceType: "MedicationRequest",
    ...record(patientId, drug.name, course.start),
    status: course.end === undefined ? "active" : "stopped",
    intent: "order",
    subject: about(patientId),
    authoredOn: course.start,
    dosageInstruction: [dosage(course)],
  };
}
