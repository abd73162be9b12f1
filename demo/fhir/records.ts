import { isReference, type WithId } from "@medplum/core";
import { MemoryRepository } from "@medplum/fhir-router";
import type { Patient, Practitioner, Resource } from "@medplum/fhirtypes";
import { InputError } from "../../lib/engine/input-error";
import { SYNTHETIC } from "../tags";
import { loadDefinitions } from "./definitions";
import { unbundle } from "./unbundle";

export interface PatientChart {
  readonly patient: WithId<Patient>;
  readonly repository: MemoryRepository;
}

/** Each patient has a repository, so a search scans one chart and cannot return another's record. */
export interface Records {
  /** By patient id, in the order given. */
  readonly charts: ReadonlyMap<string, PatientChart>;
  /** Records that are about no patient, such as a Medication. */
  readonly shared: MemoryRepository;
  /** How many records are about a patient who was not given. No launch reaches them. */
  readonly orphans: number;
}

/** The user whom every launch signs in. */
export const CLINICIAN: WithId<Practitioner> = {
  resourceType: "Practitioner",
  id: "demo-clinician",
  meta: SYNTHETIC,
  name: [{ given: ["Demo"], family: "Clinician" }],
};

const SHARED_TYPES = new Set(["Location", "Medication", "Organization", "Practitioner", "Questionnaire"]);

export function isShared(resourceType: string): boolean {
  return SHARED_TYPES.has(resourceType);
}

export async function openRecords(values: readonly unknown[]): Promise<Records> {
  loadDefinitions();
  const resources = unbundle([...values, CLINICIAN]);

  const charts = new Map<string, PatientChart>();
  for (const patient of resources) {
    if (patient.resourceType !== "Patient") continue;
    const earlier = charts.get(patient.id)?.patient;
    if (earlier && (earlier.birthDate !== patient.birthDate || earlier.gender !== patient.gender)) {
      throw new InputError(
        `Two different patients have the id "${patient.id}", so their records would mix. Change one of the ids.`,
      );
    }
    charts.set(patient.id, { patient, repository: new MemoryRepository() });
  }

  const shared = new MemoryRepository();
  let orphans = 0;
  for (const resource of resources) {
    if (isShared(resource.resourceType)) {
      await shared.createResource(resource);
      continue;
    }
    const patientId = patientIdOf(resource);
    if (patientId === undefined) continue;
    const chart = charts.get(patientId);
    if (chart) await chart.repository.createResource(resource);
    else orphans += 1;
  }
  return { charts, shared, orphans };
}

/** A reference that names no Patient comes back whole, and so matches no chart. */
function patientIdOf(resource: WithId<Resource>): string | undefined {
  if (resource.resourceType === "Patient") return resource.id;
  const owner: unknown = "subject" in resource ? resource.subject : "patient" in resource && resource.patient;
  if (!isReference(owner)) return undefined;
  return /(?:^|\/)Patient\/([^/]+)(?:\/_history\/[^/]+)?$/.exec(owner.reference)?.[1] ?? owner.reference;
}
