import { InputError } from "../../engine/input-error";
import { list, object, string, type Element } from "./elements";
import { isOnServer, parseReference, type Reference } from "./references";

/** Whose record a resource is. `null` when it does not say. */
type Owner = Reference | null;

/**
 * A test of whether a resource is this patient's. Without `patientId`, the resources must agree on who
 * that is. One that names nobody counts as the patient's: it came with their chart.
 */
export function ownership(
  resources: readonly Element[],
  patientId: string | undefined,
  baseUrl: string | undefined,
): (resource: Element) => boolean {
  const ownerOf = ownersAmong(resources);
  if (patientId === undefined) {
    refuseSeveralOwners(resources.flatMap((resource) => ownerOf(resource) ?? []));
    return () => true;
  }
  return (resource) => {
    const owner = ownerOf(resource);
    if (owner === null) return true;
    const onServer = baseUrl === undefined || isOnServer(owner, baseUrl);
    return onServer && owner.id === patientId && (owner.type ?? "Patient") === "Patient";
  };
}

export function severalPatients(evidence: string): InputError {
  return new InputError(
    `These records belong to more than one patient (${evidence}). Give one patient's records at a time.`,
  );
}

function refuseSeveralOwners(owners: readonly Reference[]): void {
  const subjects = new Set(owners.map(({ type, id }) => `${type ?? "Patient"}/${id}`));
  if (subjects.size > 1) throw severalPatients(`${subjects.size} different subjects`);
  const servers = new Set(owners.flatMap(({ base }) => base?.toLowerCase() ?? []));
  if (servers.size > 1) throw severalPatients(`one id on ${servers.size} different servers`);
}

function ownersAmong(resources: readonly Element[]): (resource: Element) => Owner {
  const idByIdentifier = new Map<string, string>();
  for (const { resourceType, id, identifier } of resources) {
    const patientId = resourceType === "Patient" ? string(id) : null;
    if (patientId === null) continue;
    for (const entry of list(identifier)) idByIdentifier.set(identifierToken(entry), patientId);
  }
  const patient = (id: string): Reference => ({ base: null, type: "Patient", id });

  return (resource) => {
    if (resource.resourceType === "Patient") {
      const id = string(resource.id);
      return id === null ? null : patient(id);
    }
    const [subject] = list(resource.subject ?? resource.patient);
    const { reference, identifier } = object(subject);
    const text = string(reference) ?? string(subject) ?? (identifier ? identifierToken(identifier) : null);
    if (text === null) return null;
    const token = text.replace(/^Patient\?identifier=/, "");
    return (token === text ? parseReference(text) : null) ?? patient(idByIdentifier.get(token) ?? token);
  };
}

function identifierToken(identifier: unknown): string {
  const { system, value } = object(identifier);
  return `${string(system) ?? ""}|${string(value) ?? ""}`;
}
