import type {
  AllergyIntolerance,
  CodeableConcept,
  Coding,
  Condition,
  Observation,
  Patient,
} from "@medplum/fhirtypes";
import type { RecordedDate } from "../../lib/engine/dates";
import { SYNTHETIC } from "../tags";
import { about, concept, hl7, LOINC, record } from "./record";

const SNOMED = "http://snomed.info/sct";

export interface Person {
  readonly id: string;
  readonly given: string;
  readonly gender: Patient["gender"];
  readonly birthDate: RecordedDate;
  readonly mrn: string;
  readonly tags?: readonly Coding[];
}

export function patient({ id, given, gender, birthDate, mrn, tags }: Person): Patient {
  return {
    resourceType: "Patient",
    id,
    meta: { ...SYNTHETIC, ...(tags && { tag: [...tags] }) },
    identifier: [{ type: hl7("v2-0203", "MR"), system: "https://ehr.example/mrn", value: mrn }],
    name: [{ use: "official", given: [given], family: "Synthetic" }],
    gender,
    birthDate,
  };
}

export function condition(patientId: string, icd10: string, text: string, onset: RecordedDate): Condition {
  return {
    resourceType: "Condition",
    ...record(patientId, icd10, onset),
    clinicalStatus: hl7("condition-clinical", "active"),
    verificationStatus: hl7("condition-ver-status", "confirmed"),
    category: [hl7("condition-category", "problem-list-item")],
    code: concept("http://hl7.org/fhir/sid/icd-10-cm", icd10, text),
    subject: about(patientId),
    onsetDateTime: onset,
    recordedDate: onset,
  };
}

function allergyRecord(patientId: string, code: CodeableConcept, date: RecordedDate): AllergyIntolerance {
  return {
    resourceType: "AllergyIntolerance",
    ...record(patientId, JSON.stringify(code), date),
    clinicalStatus: hl7("allergyintolerance-clinical", "active"),
    verificationStatus: hl7("allergyintolerance-verification", "confirmed"),
    code,
    patient: about(patientId),
    recordedDate: date,
  };
}

export function drugAllergy(
  patientId: string,
  drug: string,
  reaction: string,
  date: RecordedDate,
): AllergyIntolerance {
  return {
    ...allergyRecord(patientId, { text: drug }, date),
    category: ["medication"],
    reaction: [{ manifestation: [{ text: reaction }] }],
  };
}

export function noKnownAllergies(patientId: string, date: RecordedDate): AllergyIntolerance {
  return allergyRecord(patientId, concept(SNOMED, "716186003", "No known allergies"), date);
}

function finding(
  patientId: string,
  category: string,
  loinc: string,
  text: string,
  date: RecordedDate,
): Observation {
  return {
    resourceType: "Observation",
    ...record(patientId, loinc, date),
    status: "final",
    category: [hl7("observation-category", category)],
    code: concept(LOINC, loinc, text),
    subject: about(patientId),
    effectiveDateTime: date,
  };
}

export function egfr(patientId: string, value: number, date: RecordedDate): Observation {
  return {
    ...finding(patientId, "laboratory", "98979-8", "eGFR", date),
    valueQuantity: {
      value,
      unit: "mL/min/1.73 m2",
      system: "http://unitsofmeasure.org",
      code: "mL/min/{1.73_m2}",
    },
  };
}

export function pregnant(patientId: string, date: RecordedDate): Observation {
  return {
    ...finding(patientId, "social-history", "82810-3", "Pregnancy status", date),
    valueCodeableConcept: concept(SNOMED, "77386006", "Pregnant"),
  };
}
