import type { Coding, Meta, Patient, Resource } from "@medplum/fhirtypes";
import { coding, list, object } from "../lib/fhir/chart/elements";

/** Tags on a Patient that only the demo EHR reads. */
const DEMO_TAGS = "https://ehr.example/CodeSystem/demo-tag";
const FAILING_SEARCHES = "https://ehr.example/CodeSystem/failing-search";

export const SYNTHETIC: Meta = {
  source: "https://ehr.example/synthetic",
  security: [
    {
      system: "http://terminology.hl7.org/CodeSystem/v3-ActReason",
      code: "HTEST",
      display: "test health data",
    },
  ],
};

/** Whether the record came from demo/patients, and so has a shape that a mode knows how to refile. */
export function isSynthetic({ meta }: Resource): boolean {
  return object(meta).source === SYNTHETIC.source;
}

export function showsTag(description: string): Coding {
  return { system: DEMO_TAGS, code: "shows", display: description };
}

/** What the patient's chart demonstrates, for the patient list. */
export function shows(patient: Patient): string | null {
  return (
    tagsOf(patient).find(({ system, code }) => system === DEMO_TAGS && code === "shows")?.display ?? null
  );
}

export function failingSearchTag(resourceType: string): Coding {
  return { system: FAILING_SEARCHES, code: resourceType };
}

export function searchFails(patient: Patient, resourceType: string): boolean {
  return tagsOf(patient).some(({ system, code }) => system === FAILING_SEARCHES && code === resourceType);
}

function tagsOf({ meta }: Patient) {
  return list(object(meta).tag).map(coding);
}
