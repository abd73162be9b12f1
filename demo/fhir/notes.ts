import type { IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import { parseSearchRequest, validateResource } from "@medplum/core";
import type { DocumentReference } from "@medplum/fhirtypes";
import { object } from "../../lib/fhir/chart/elements";
import type { NoteRules } from "../modes/mode";
import type { Site } from "../site";
import type { PatientChart } from "./records";
import { type Answer, refusal } from "./answer";

const MAX_BYTES = 2 ** 20;

interface Destination {
  readonly site: Site;
  readonly rules: NoteRules;
  readonly chart: PatientChart;
  readonly userId: string;
}

/** Creates a DocumentReference in a chart. Invalid R4 throws an OperationOutcomeError. */
export async function createNote(request: IncomingMessage, destination: Destination): Promise<Answer> {
  const { headers } = request;
  if (!/^application\/(fhir\+)?json\b/.test(headers["content-type"] ?? ""))
    return refusal(415, "Send application/fhir+json.");
  if (!(Number(headers["content-length"]) <= MAX_BYTES))
    return refusal(413, `Give a Content-Length of at most ${MAX_BYTES} bytes.`);
  const note = parseNote(await buffer(request));
  if (!note) return refusal(400, "The body is not a DocumentReference in JSON.");
  validateResource(note);

  const { site, rules, chart, userId } = destination;
  const names = (reference: string | undefined, target: string) =>
    reference === target || reference === `${site.fhirUrl}/${target}`;
  if (!names(note.subject?.reference, `Patient/${chart.patient.id}`))
    return refusal(403, "The note's subject is not the token's patient.");

  const id = rules.newId();
  const address = (path: string) => (rules.location === "relative" ? path : `${site.fhirUrl}/${path}`);
  const filing = { user: `Practitioner/${userId}`, binaryUrl: address(`Binary/${id}`) };
  const { contentType, data } = note.content[0]?.attachment ?? {};
  if (contentType === undefined || data === undefined)
    return refusal(422, "The attachment needs contentType and data.");
  const unmet = Object.entries({
    "status is not an R4 code.": ["current", "superseded", "entered-in-error"].includes(note.status),
    "context.encounter is not this patient's visit.": (note.context?.encounter ?? []).every(({ reference }) =>
      names(reference, `Encounter/${chart.encounterId}`),
    ),
    ...rules.demands(note, filing),
  }).flatMap(([message, isMet]) => (isMet ? [] : [message]));
  if (unmet.length > 0) return refusal(422, unmet.join(" "));

  const echoes =
    rules.echoes === "always" ||
    (rules.echoes === "on request" && String(headers.prefer).includes("return=representation"));
  const answer = (status: number, filed: DocumentReference & { id: string }): Answer => ({
    status,
    headers: { Location: address(`DocumentReference/${filed.id}`) },
    ...(echoes && { body: filed }),
  });

  const condition = headers["if-none-exist"];
  if (rules.honorsIfNoneExist && typeof condition === "string") {
    const search = parseSearchRequest<DocumentReference>(`DocumentReference?${condition}`);
    const [match, ...more] = await chart.repository.searchResources(search);
    if (more.length > 0) return refusal(412, "If-None-Exist matches more than one note.");
    if (match) return answer(200, match);
  }
  await chart.repository.createResource({ resourceType: "Binary", id, contentType, data });
  return answer(201, await chart.repository.createResource({ ...rules.kept(note, filing), id }));
}

function parseNote(body: Buffer): DocumentReference | undefined {
  try {
    const value: unknown = JSON.parse(body.toString());
    return object(value).resourceType === "DocumentReference" ? (value as DocumentReference) : undefined;
  } catch {
    return undefined;
  }
}

export interface FiledNote {
  readonly resource: DocumentReference;
  readonly text: string;
}

/** The notes that were created through the API, oldest first. Each has a Binary of the same id. */
export async function filedNotes({ repository }: PatientChart): Promise<FiledNote[]> {
  const notes = await repository.searchResources<DocumentReference>({ resourceType: "DocumentReference" });
  const binaries = await repository.searchResources({ resourceType: "Binary" });
  const dataById = new Map(binaries.map((binary) => [binary.id, object(binary).data]));
  return notes.flatMap((resource) => {
    const data = dataById.get(resource.id);
    return typeof data === "string" ? [{ resource, text: Buffer.from(data, "base64").toString() }] : [];
  });
}
