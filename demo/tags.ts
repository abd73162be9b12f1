import type { Coding, Meta, Patient } from "@medplum/fhirtypes";

/** Tags on a Patient that only the demo EHR reads. */
const DEMO_TAGS = "https://ehr.example/CodeSystem/demo-tag";
const FAILING_SEARCHES = "https://ehr.example/CodeSystem/failing-search";

export const SYNTHETIC: Meta = {
  security: [
    {
      system: "http://terminology.hl7.org/CodeSystem/v3-ActReason",
      code: "HTEST",
      display: "test health data",
    },
  ],
};

export function showsTag(description: string): Coding {
  return { system: DEMO_TAGS, code: "shows", display: description };
}

/** What the patient's chart demonstrates, for the patient list. */
export function shows({ meta }: Patient): string | undefined {
  return meta?.tag?.find(({ system, code }) => system === DEMO_TAGS && code === "shows")?.display;
}

export function failingSearchTag(resourceType: string): Coding {
  return { system: FAILING_SEARCHES, code: resourceType };
}

export function searchFails({ meta }: Patient, resourceType: string): boolean {
  return meta?.tag?.some(({ system, code }) => system === FAILING_SEARCHES && code === resourceType) ?? false;
}
