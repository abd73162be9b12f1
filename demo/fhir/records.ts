import { randomUUID } from "node:crypto";
import { isResourceType, type WithId } from "@medplum/core";
import { MemoryRepository } from "@medplum/fhir-router";
import type { Patient, Practitioner, Resource } from "@medplum/fhirtypes";
import { InputError } from "../../lib/engine/input-error";
import { unbundle } from "../../lib/fhir/chart/bundles";
import { codings, conceptText, list, object, sourceOf, string } from "../../lib/fhir/chart/elements";
import type { Mode } from "../modes/mode";
import { about, record } from "../patients/record";
import { isSynthetic, SYNTHETIC } from "../tags";
import { loadDefinitions } from "./definitions";

export interface PatientChart {
  readonly patient: WithId<Patient>;
  readonly repository: MemoryRepository;
  /** The visit that a launch happens in. */
  readonly encounterId: string;
}

/** Each patient has a repository, so a search scans one chart and cannot return another's record. */
export interface Records {
  /** By patient id, in the order given. */
  readonly charts: ReadonlyMap<string, PatientChart>;
  /** Records that are about no patient, such as a Medication. */
  readonly shared: MemoryRepository;
  /** How many records name none of these patients. No launch reaches them. */
  readonly orphans: number;
}

const practitioner = (id: string, given: string): WithId<Practitioner> => ({
  resourceType: "Practitioner",
  id,
  meta: SYNTHETIC,
  name: [{ given: [given], family: "Clinician" }],
});

/** The user whom a launch signs in, unless it asks for another. */
export const CLINICIAN = practitioner("demo-clinician", "Demo");

export const USERS = [CLINICIAN, practitioner("second-clinician", "Second")] as const;

const SHARED_TYPES = new Set(["Location", "Medication", "Organization", "Practitioner", "Questionnaire"]);

export function isShared(resourceType: string): boolean {
  return SHARED_TYPES.has(resourceType);
}

export async function openRecords(values: readonly unknown[], { refile }: Mode): Promise<Records> {
  loadDefinitions();
  const given = unbundle(values).flatMap(withId);
  refuseClashes(given);
  const filed = refile
    ? [...refile(given.filter(isSynthetic)).flatMap(withId), ...given.filter((one) => !isSynthetic(one))]
    : given;
  const resources = [...filed, ...USERS];

  const charts = new Map<string, PatientChart>();
  for (const patient of resources) {
    if (patient.resourceType === "Patient") charts.set(patient.id, await newChart(patient));
  }

  const shared = new MemoryRepository();
  let orphans = 0;
  for (const resource of resources) {
    if (isShared(resource.resourceType)) {
      await shared.createResource(resource);
      continue;
    }
    const chart = charts.get(patientIdOf(resource) ?? "");
    if (chart) await chart.repository.createResource(resource);
    else orphans += 1;
  }
  return { charts, shared, orphans };
}

async function newChart(patient: WithId<Patient>): Promise<PatientChart> {
  const repository = new MemoryRepository();
  const visit = await repository.createResource({
    resourceType: "Encounter",
    ...record(patient.id, "visit"),
    status: "in-progress",
    class: { system: "http://terminology.hl7.org/CodeSystem/v3-ActCode", code: "AMB" },
    subject: about(patient.id),
  });
  return { patient, repository, encounterId: visit.id };
}

/** Only the type and id are checked, so that the app can be tried on records as faulty as real ones. */
function withId(value: unknown): WithId<Resource>[] {
  const fields = object(value);
  if (!isResourceType(string(fields.resourceType) ?? "")) return [];
  const id = typeof fields.id === "number" ? String(fields.id) : (string(fields.id) ?? randomUUID());
  return [{ ...fields, id } as WithId<Resource>];
}

/** A repeated id is a later version and replaces the earlier, unless it is plainly another person or drug. */
function refuseClashes(resources: readonly WithId<Resource>[]): void {
  const seen = new Map<string, string>();
  for (const resource of resources) {
    if (resource.resourceType !== "Patient" && resource.resourceType !== "Medication") continue;
    const { name, birthDate, gender, code } = object(resource);
    const identity = JSON.stringify([
      object(list(name)[0]).given,
      birthDate,
      gender,
      conceptText(code),
      codings(code)[0]?.code,
    ]);
    if ((seen.get(sourceOf(resource)) ?? identity) !== identity) {
      throw new InputError(
        `Two different records are both ${sourceOf(resource)}, so charts would mix. Give one of them another id.`,
      );
    }
    seen.set(sourceOf(resource), identity);
  }
}

function patientIdOf(resource: WithId<Resource>): string | undefined {
  if (resource.resourceType === "Patient") return resource.id;
  const { subject, patient, beneficiary } = object(resource);
  const reference = string(object(subject ?? patient ?? beneficiary).reference) ?? "";
  return /(?:(?:^|\/)Patient\/|^urn:uuid:)([^/]+)(?:\/_history\/[^/]+)?$/.exec(reference)?.[1];
}
