import { randomInt } from "node:crypto";
import { LOINC } from "../patients/record";
import { refileForCerner } from "./cerner-records";
import type { Mode, NoteRules, Search } from "./mode";

const PARAMETERS: Record<string, readonly string[]> = {
  QuestionnaireResponse: ["_id", "patient"],
  Observation: [
    "patient",
    "subject",
    "subject:Patient",
    "code",
    "category",
    "date",
    "_lastUpdated",
    "_count",
  ],
  DocumentReference: ["_id", "patient", "encounter", "date", "period", "type", "category", "_count"],
};

const EXPORTED = [
  "AllergyIntolerance",
  "CarePlan",
  "CareTeam",
  "Condition",
  "Device",
  "DiagnosticReport",
  "DocumentReference",
  "Encounter",
  "Goal",
  "Immunization",
  "Location",
  "MedicationRequest",
  "Observation",
  "Organization",
  "Patient",
  "Practitioner",
  "Procedure",
  "Provenance",
];

const MEDIA_TYPE =
  /^(application\/pdf|(text\/(plain|richtext|rtf|html)|application\/(xml|xhtml\+xml));\s*charset=utf-8)$/i;

function objection({ type, parameters }: Search): string | undefined {
  const supported = PARAMETERS[type];
  if (!supported) return undefined;
  const names = [...parameters.keys()].filter((name) => name !== "_offset");
  const other = names.find((name) => !supported.includes(name));
  if (other !== undefined) return `${type} cannot be searched by ${other}.`;
  return names.some((name) => /^(_id|patient|subject)/.test(name)) ? undefined : "Name the patient.";
}

const notes: NoteRules = {
  demands({ status, docStatus, type, author = [], authenticator, content, context }, { user }) {
    const codings = type?.coding ?? [];
    const attachment = content[0]?.attachment;
    const dates = [attachment?.creation, context?.period?.start, context?.period?.end];
    return {
      "status must be current.": status === "current",
      "docStatus must be final.": docStatus === "final",
      "type must hold LOINC codings or one code of code set 72, and not both.":
        (codings.length > 0 && codings.every(({ system }) => system === LOINC)) ||
        (codings.length === 1 && codings.every(({ system }) => system?.endsWith("/codeSet/72"))),
      [`author must be ${user} alone.`]: author.length === 1 && author[0]?.reference === user,
      "A user may not set authenticator.": authenticator === undefined,
      "content must have one entry.": content.length === 1,
      "contentType must be a supported type with its charset, such as text/plain;charset=utf-8.":
        MEDIA_TYPE.test(attachment?.contentType ?? ""),
      "context.period.end is required.": context?.period?.end !== undefined,
      "Every date must have a time.": dates.every((date) => date === undefined || date.includes("T")),
    };
  },
  kept: ({ resourceType, status, docStatus, type, subject, author, content, context }, { binaryUrl }) => ({
    resourceType,
    status,
    docStatus,
    type,
    subject,
    date: new Date().toISOString(),
    author,
    content: content.map(({ attachment: { contentType, title, creation } }) => ({
      attachment: { contentType, title, creation, url: binaryUrl },
    })),
    context: { encounter: context?.encounter, period: context?.period },
  }),
  newId: () => String(randomInt(1e11, 1e12)),
  honorsIfNoneExist: false,
  location: "absolute",
  echoes: "never",
};

export const CERNER: Mode = {
  label: "Cerner-like",
  tokenSeconds: 570,
  codeMap: {},
  refile: refileForCerner,
  absentTypes: ["MedicationStatement"],
  grantsWildcards: false,
  fhirUser: "absolute",
  search: { pageSize: 50, objection },
  notes,
  export: {
    exportSeconds: 600,
    retryAfterSeconds: 5 * 3600,
    groupOnly: true,
    types: EXPORTED,
    refusesRepeatedType: true,
    blocks: ({ running }) => running,
  },
  hooks: { alg: "ES384", prefetches: false },
};
