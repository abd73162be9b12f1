import { createHash } from "node:crypto";
import type { CodeableConcept } from "@medplum/fhirtypes";
import { SYNTHETIC } from "../tags";

export const LOINC = "http://loinc.org";
export const RXNORM = "http://www.nlm.nih.gov/research/umls/rxnorm";

/** The fields that every synthetic record starts with. The same `facts` always give the same id. */
export function record(...facts: string[]) {
  return { id: createHash("sha256").update(facts.join("|")).digest("hex").slice(0, 16), meta: SYNTHETIC };
}

export function about(patientId: string) {
  return { reference: `Patient/${patientId}` };
}

export function concept(system: string, code: string, text?: string): CodeableConcept {
  return { coding: [{ system, code }], ...(text && { text }) };
}

/** A concept from one of HL7's own code systems. */
export function hl7(codeSystem: string, code: string): CodeableConcept {
  return concept(`http://terminology.hl7.org/CodeSystem/${codeSystem}`, code);
}
