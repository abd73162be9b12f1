import { conceptText, list, object, string } from "../chart/elements";
import { readJson } from "../smart/http";
import type { Session } from "../smart/launcher";
import { toDocumentReference, type Note } from "./document";

export const SEND_TIMEOUT_MS = 20_000;

const MAX_REASON_CHARACTERS = 500;

export type Delivery =
  | { readonly kind: "stored"; readonly documentId: string | null }
  | { readonly kind: "refused"; readonly reason: string }
  | { readonly kind: "unknown" };

/** The app's only write to an EHR. It makes one attempt, since neither Epic nor Cerner detects a repeat. */
export async function sendNote(session: Session, note: Note): Promise<Delivery> {
  let response: Response;
  try {
    response = await session.post(`${session.ehr.issuer}/DocumentReference`, {
      signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
      body: toDocumentReference(session, note),
    });
  } catch {
    return { kind: "unknown" };
  }
  const { status, headers } = response;
  const body = object(await readJson(response).catch(() => null));
  const documentId =
    /DocumentReference\/([^/?#]+)/.exec(headers.get("location") ?? "")?.[1] ??
    (body.resourceType === "DocumentReference" ? string(body.id) : null);

  // A gateway answers 200 with its sign-in page, and 408 or 5xx whether or not the EHR took the note.
  if (status === 201 || (status === 200 && documentId !== null)) return { kind: "stored", documentId };
  if (status < 400 || status === 408 || status >= 500) return { kind: "unknown" };
  return { kind: "refused", reason: [explain(status, session, note), ...quote(body.issue)].join(" ") };
}

function explain(status: number, { ehr }: Session, { encounterId }: Note): string {
  const refused = `${ehr.name} refused the note (HTTP ${status}).`;
  if (status === 401) return `${refused} Your sign-in has expired: launch again from the chart.`;
  if (status === 403) return `${refused} You, or this app, may not file notes in this chart.`;
  if (status === 429) return `${refused} It is busy: try again in a moment.`;
  return encounterId === null ? `${refused} It may need a visit: launch from an open encounter.` : refused;
}

function quote(issues: unknown): string[] {
  const said = list(issues)
    .map(object)
    .filter(({ severity }) => severity === "error" || severity === "fatal")
    .flatMap(({ details, diagnostics }) => [conceptText(details) ?? [], string(diagnostics) ?? []].flat());
  return said.length === 0
    ? []
    : [`It said: “${[...new Set(said)].join(" ").slice(0, MAX_REASON_CHARACTERS)}”`];
}
