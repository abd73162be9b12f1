import type { CodeableConcept, MedicationRequest, MedicationStatement, Resource } from "@medplum/fhirtypes";

/** A home medicine, where there is no MedicationStatement to hold it. */
export function asReportedOrder(
  statement: MedicationStatement,
  intent: MedicationRequest["intent"],
): MedicationRequest {
  const { id, meta, status, subject, medicationCodeableConcept, effectivePeriod, dosage } = statement;
  return {
    resourceType: "MedicationRequest",
    id,
    meta,
    status: status === "active" ? "active" : "stopped",
    intent,
    reportedBoolean: true,
    medicationCodeableConcept,
    subject,
    authoredOn: effectivePeriod?.start,
    dosageInstruction: dosage,
  };
}

/** Gives an order's drug, whether it is inline, contained or one of `records`. */
export function drugFinder(records: readonly Resource[]): (order: MedicationRequest) => CodeableConcept {
  const drugs = (resources: readonly Resource[], prefix: string) =>
    new Map(
      resources.flatMap((one) =>
        one.resourceType === "Medication" ? [[prefix + String(one.id), one.code]] : [],
      ),
    );
  const shared = drugs(records, "Medication/");
  return ({ medicationCodeableConcept, medicationReference: { reference = "" } = {}, contained = [] }) =>
    medicationCodeableConcept ?? shared.get(reference) ?? drugs(contained, "#").get(reference) ?? {};
}

export function withoutDrug(order: MedicationRequest): MedicationRequest {
  return {
    ...order,
    contained: undefined,
    medicationCodeableConcept: undefined,
    medicationReference: undefined,
  };
}
