import { capitalize, formatCodeableConcept, isResource } from "@medplum/core";
import type {
  Medication,
  MedicationRequest,
  MedicationStatement,
  Resource,
  ResourceType,
} from "@medplum/fhirtypes";
import { formatDate } from "../../lib/engine/dates";
import type { PatientChart } from "../fhir/records";
import { identify } from "./identity";

export interface Card {
  readonly title: string;
  readonly rows: readonly (readonly [label: string, detail: string | undefined])[];
}

/** The EHR's own view of a chart, to stand beside the app. It shares no reading code with the app. */
export async function summarize({ patient, repository }: PatientChart): Promise<Card[]> {
  const all = <Type extends ResourceType>(resourceType: Type) =>
    repository.searchResources<Extract<Resource, { resourceType: Type }>>({ resourceType });
  const { age, sex, mrn } = identify(patient);
  const medications = [...(await all("MedicationRequest")), ...(await all("MedicationStatement"))];

  return [
    {
      title: "Patient",
      rows: [
        ["Born", patient.birthDate && formatDate(patient.birthDate)],
        ["Age", age?.toString()],
        ["Sex", sex],
        ["MRN", mrn],
      ],
    },
    {
      title: "Problems",
      rows: (await all("Condition")).map(({ code, clinicalStatus }) => [
        formatCodeableConcept(code) || "Unnamed problem",
        capitalize(formatCodeableConcept(clinicalStatus)),
      ]),
    },
    {
      title: "Medications",
      rows: medications.map((record) => [drugName(record), capitalize(record.status)]),
    },
    {
      title: "Allergies",
      rows: (await all("AllergyIntolerance")).map(({ code, reaction }) => [
        formatCodeableConcept(code) || "Unnamed substance",
        formatCodeableConcept(reaction?.[0]?.manifestation[0]),
      ]),
    },
  ];
}

function drugName(record: MedicationRequest | MedicationStatement): string {
  const { medicationCodeableConcept, medicationReference, contained } = record;
  const drug = contained?.find((resource) => isResource<Medication>(resource, "Medication"));
  const name = formatCodeableConcept(medicationCodeableConcept ?? drug?.code) || medicationReference?.display;
  return name ?? "Unnamed medication";
}
