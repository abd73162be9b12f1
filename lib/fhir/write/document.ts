import type { DocumentReference } from "fhir/r4";
import type { Session } from "../smart/launcher";

export const TITLE = "Symptom Atlas assessment";

const PROGRESS_NOTE = { system: "http://loinc.org", code: "11506-3", display: "Progress note" };

export function noteType({ ehr }: Session) {
  return ehr.writeBack.noteType ?? PROGRESS_NOTE;
}

export interface Note {
  /** Random, and short enough to read out. It is in the title and the text, since EHRs drop identifiers. */
  readonly reference: string;
  readonly text: string;
  /** An instant: Cerner refuses a date without a time. */
  readonly sentAt: string;
  readonly encounterId: string | null;
}

export function toDocumentReference(session: Session, note: Note): DocumentReference {
  const { patientId, user } = session;
  const { reference, text, sentAt, encounterId } = note;
  const title = `${TITLE} ${reference}`;
  const category = {
    system: "http://hl7.org/fhir/us/core/CodeSystem/us-core-documentreference-category",
    code: "clinical-note",
  };
  const attachment = {
    contentType: "text/plain;charset=utf-8",
    data: Buffer.from(text).toString("base64"),
    title,
    creation: sentAt,
  };
  return {
    resourceType: "DocumentReference",
    status: "current",
    docStatus: "final",
    type: { coding: [noteType(session)] },
    category: [{ coding: [category] }],
    subject: { reference: `Patient/${patientId}` },
    date: sentAt,
    ...(user !== null && /^Practitioner(Role)?\//.test(user) && { author: [{ reference: user }] }),
    description: title,
    content: [{ attachment }],
    context: {
      ...(encounterId !== null && { encounter: [{ reference: `Encounter/${encounterId}` }] }),
      period: { start: sentAt, end: sentAt },
    },
  };
}
