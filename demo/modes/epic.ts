import { randomUUID } from "node:crypto";
import type { OperationOutcomeIssue } from "@medplum/fhirtypes";
import { concept, LOINC } from "../patients/record";
import { FLOWSHEET_MAP, longId, refileForEpic } from "./epic-records";
import type { Mode, NoteRules, Search } from "./mode";

const REFUSED_CATEGORIES = ["procedure", "therapy", "activity"];
const IGNORED: Record<string, readonly string[]> = { DocumentReference: ["identifier"] };

/** Progress, consultation, history and physical, and procedure notes. */
const NOTE_TYPES = ["11506-3", "11488-4", "34117-2", "28570-0"];

function objection({ type, parameters }: Search): string | undefined {
  if (type !== "Observation") return undefined;
  if (!parameters.has("category") && !parameters.has("code")) return "Give a category or a code.";
  const categories = parameters.getAll("category").flatMap((list) => list.split(","));
  const refused = REFUSED_CATEGORIES.find((name) => categories.some((one) => one.split("|").at(-1) === name));
  return refused && `The category ${refused} is not supported.`;
}

function warning(code: OperationOutcomeIssue["code"], number: string, text: string): OperationOutcomeIssue {
  const details = concept("urn:oid:1.2.840.114350.1.13.0.1.7.2.657369", number, text);
  return { severity: "warning", code, details };
}

function notices({ type, patientId }: Search, found: number): OperationOutcomeIssue[] {
  const issues = found === 0 ? [warning("processing", "4101", "The search found nothing.")] : [];
  if (patientId === "too-few" && type === "MedicationRequest")
    issues.push(warning("processing", "4119", "These results may not be the whole record."));
  if (patientId === "bipolar" && type === "Condition")
    issues.push(warning("suppressed", "59204", "This client may not read Condition - Medical History."));
  return issues;
}

const notes: NoteRules = {
  demands: ({ status, docStatus = "final", type, context, content: [first] }) => ({
    "status must be current.": status === "current",
    "docStatus must be preliminary or final.": ["preliminary", "final"].includes(docStatus),
    [`type must be one of the LOINC codes ${NOTE_TYPES.join(", ")}.`]: (type?.coding ?? []).some(
      ({ system, code = "" }) => system === LOINC && NOTE_TYPES.includes(code),
    ),
    "context.encounter is required.": context?.encounter !== undefined,
    "The attachment must be text/plain.": /^text\/plain\s*(;|$)/.test(first?.attachment.contentType ?? ""),
  }),
  kept: ({ resourceType, status, docStatus, type, subject, author, context }, { user, binaryUrl }) => ({
    resourceType,
    status,
    docStatus: docStatus ?? "final",
    type,
    category: [
      concept("http://hl7.org/fhir/us/core/CodeSystem/us-core-documentreference-category", "clinical-note"),
    ],
    subject,
    date: new Date().toISOString(),
    author: author ?? [{ reference: user }],
    content: [{ attachment: { contentType: "text/plain", url: binaryUrl } }],
    context: { encounter: context?.encounter },
  }),
  newId: () => longId(randomUUID()),
  honorsIfNoneExist: false,
  location: "relative",
  echoes: "on request",
};

export const EPIC: Mode = {
  label: "Epic-like",
  tokenSeconds: 3600,
  codeMap: FLOWSHEET_MAP,
  refile: refileForEpic,
  absentTypes: ["MedicationStatement"],
  grantsWildcards: true,
  scopeSpelling: "v1",
  fhirUser: "relative",
  search: { pageSize: 200, objection, ignored: IGNORED, notices },
  notes,
  export: {
    exportSeconds: 14 * 24 * 3600,
    retryAfterSeconds: 600,
    groupOnly: true,
    blocks: ({ sameGroup }) => sameGroup,
  },
  hooks: {
    alg: "RS384",
    prefetches: true,
    typedIn: { issuer: "Demo Hospital TST", audience: "symptom-atlas-cds" },
  },
};
