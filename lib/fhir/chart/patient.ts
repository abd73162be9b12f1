import type { Patient } from "../../engine/chart";
import {
  codings,
  conceptText,
  list,
  object,
  recordedDate,
  statusCode,
  string,
  type Element,
} from "./elements";

export function readPatient(resource: Element): Patient {
  const gender = statusCode(resource.gender);
  return {
    id: string(resource.id),
    name: nameOf(resource),
    birthDate: recordedDate(resource.birthDate)?.slice(0, 10) ?? null,
    sex: gender === "female" || gender === "male" ? gender : null,
    recordNumber: recordNumberOf(resource),
    deceased: resource.deceasedBoolean === true || string(resource.deceasedDateTime) !== null,
  };
}

/** Official first, then usual, then any other in use, and former ones last. */
function byPreference(elements: unknown): Element[] {
  const rank = ({ use, period }: Element) => {
    if (use === "old" || use === "maiden" || string(object(period).end) !== null) return 3;
    return use === "official" ? 0 : use === "usual" ? 1 : 2;
  };
  return list(elements)
    .map(object)
    .sort((a, b) => rank(a) - rank(b));
}

function nameOf(resource: Element): string | null {
  for (const { given, family, text } of byPreference(resource.name)) {
    const parts = [...list(given), ...list(family)].flatMap((part) => string(part) ?? []).join(" ");
    const name = list(given).length > 0 && family ? parts : (string(text) ?? parts);
    if (name) return name;
  }
  return null;
}

/** Only an identifier typed as a record number: any other may be one that must not be shown. */
function recordNumberOf(resource: Element): string | null {
  const identifiers = byPreference(resource.identifier);
  const digits = ({ value }: Element) => string(value)?.replace(/[ -]/g, "");
  const socialSecurityNumbers = new Set(identifiers.filter(isSocialSecurityNumber).map(digits));
  const recordNumber = identifiers.find(
    (identifier) =>
      isRecordNumber(identifier) && digits(identifier) && !socialSecurityNumbers.has(digits(identifier)),
  );
  return string(recordNumber?.value);
}

function isRecordNumber({ type }: Element): boolean {
  const typed = codings(type).some(({ code }) => code === "MR");
  return typed || /\bmrn\b|medical record/i.test(conceptText(type) ?? "");
}

function isSocialSecurityNumber({ type, system, value }: Element): boolean {
  return (
    codings(type).some(({ code }) => code === "SS") ||
    /us-ssn$|2\.16\.840\.1\.113883\.4\.1$/.test(string(system) ?? "") ||
    /^\d{3}-\d\d-\d{4}$/.test(string(value) ?? "")
  );
}
