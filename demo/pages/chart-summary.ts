import { capitalize, formatHumanName } from "@medplum/core";
import type { Practitioner, ResourceType } from "@medplum/fhirtypes";
import { conceptText, type Element, list, object, statusCode, string } from "../../lib/fhir/chart/elements";
import { type FiledNote, filedNotes } from "../fhir/notes";
import { type PatientChart, USERS } from "../fhir/records";
import { identify } from "./identity";

export interface Card {
  readonly title: string;
  readonly rows: readonly (readonly [label: string, detail: string | null])[];
}

export interface Note {
  readonly title: string;
  readonly byline: string;
  readonly text: string;
}

export interface Summary {
  readonly cards: readonly Card[];
  /** Newest first. */
  readonly notes: readonly Note[];
}

/** The chart in its own words, uninterpreted, to stand beside the app's reading of it. */
export async function summarize(chart: PatientChart): Promise<Summary> {
  const { patient, repository } = chart;
  const all = async (resourceType: ResourceType) =>
    (await repository.searchResources({ resourceType })).map(object);
  const { born, age, sex, mrn } = identify(patient);
  const medications = [...(await all("MedicationRequest")), ...(await all("MedicationStatement"))];

  const cards: Card[] = [
    { title: "Patient", rows: Object.entries({ Born: born, Age: age, Sex: sex, MRN: mrn }) },
    {
      title: "Problems",
      rows: (await all("Condition")).map(({ code, clinicalStatus }) => [
        conceptText(code) ?? "Unnamed problem",
        statusText(clinicalStatus),
      ]),
    },
    {
      title: "Medications",
      rows: medications.map((record) => [drugName(record), statusText(record.status)]),
    },
    {
      title: "Allergies",
      rows: (await all("AllergyIntolerance")).map(({ code, reaction }) => [
        conceptText(code) ?? "Unnamed substance",
        conceptText(list(object(list(reaction)[0]).manifestation)[0]) ?? "",
      ]),
    },
  ];
  return { cards, notes: (await filedNotes(chart)).map(describeNote).reverse() };
}

export function userName({ name }: Practitioner): string {
  return formatHumanName(name?.[0]);
}

function describeNote({ resource: { type, content, author, meta }, text }: FiledNote): Note {
  const user = USERS.find(({ id }) => author?.[0]?.reference?.endsWith(`Practitioner/${id}`));
  const filed = new Date(meta?.lastUpdated ?? "").toLocaleString("en-US", {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return {
    title: content[0]?.attachment.title ?? conceptText(type) ?? "Note",
    byline: user ? `${userName(user)}, ${filed}` : filed,
    text,
  };
}

function statusText(status: unknown): string | null {
  const code = statusCode(status);
  return code && capitalize(code);
}

function drugName({ medicationCodeableConcept, medicationReference, contained }: Element): string {
  const { reference, display } = object(medicationReference);
  const drug = list(contained)
    .map(object)
    .find(({ id }) => reference === `#${string(id) ?? ""}`);
  return conceptText(medicationCodeableConcept ?? drug?.code) ?? string(display) ?? "Unnamed medication";
}
