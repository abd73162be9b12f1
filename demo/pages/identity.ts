import { calculateAge, capitalize, type WithId } from "@medplum/core";
import type { Patient } from "@medplum/fhirtypes";
import { formatDate } from "../../lib/engine/dates";
import { codings, list, object, recordedDate, string } from "../../lib/fhir/chart/elements";
import { shows } from "../tags";

/** A patient as the pages word them. */
export interface Identity {
  readonly id: string;
  readonly name: string;
  readonly born: string | null;
  readonly age: string | null;
  readonly sex: string | null;
  readonly mrn: string | null;
  readonly shows: string | null;
}

/** Trusts no element's shape, so that one faulty file cannot take the patient list down. */
export function identify(patient: WithId<Patient>): Identity {
  const names = list(patient.name).map(object);
  const { given, family, text } = names.find(({ use }) => use === "official") ?? object(names[0]);
  const parts = [...list(given), ...list(family)].flatMap((part) => string(part) ?? []);
  const born = recordedDate(patient.birthDate);
  const died = recordedDate(patient.deceasedDateTime) ?? undefined;
  const sex = string(patient.gender);
  const mrn = list(patient.identifier)
    .map(object)
    .find(({ type }) => codings(type).some(({ code }) => code === "MR"));
  return {
    id: patient.id,
    name: parts.join(" ") || (string(text) ?? `Unnamed patient ${patient.id}`),
    born: born && formatDate(born),
    age: born && `${calculateAge(born, died).years}${died ? " (died)" : ""}`,
    sex: sex && capitalize(sex),
    mrn: string(mrn?.value),
    shows: shows(patient),
  };
}
