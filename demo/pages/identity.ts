import { calculateAge, capitalize, formatHumanName, type WithId } from "@medplum/core";
import type { Patient } from "@medplum/fhirtypes";
import { shows } from "../tags";

/** A patient as the pages word them. */
export interface Identity {
  readonly id: string;
  readonly name: string;
  readonly age: number | undefined;
  readonly sex: string | undefined;
  readonly mrn: string | undefined;
  readonly shows: string | undefined;
}

export function identify(patient: WithId<Patient>): Identity {
  const { id, name: names, birthDate, gender, identifier, deceasedDateTime } = patient;
  const name = names?.find(({ use }) => use === "official") ?? names?.[0];
  const years = birthDate === undefined ? NaN : calculateAge(birthDate, deceasedDateTime).years;
  return {
    id,
    name: formatHumanName(name, { prefix: false, suffix: false }) || `Unnamed patient ${id}`,
    age: Number.isNaN(years) ? undefined : years,
    sex: gender && capitalize(gender),
    mrn: identifier?.find(({ type }) => type?.coding?.some(({ code }) => code === "MR"))?.value,
    shows: shows(patient),
  };
}
