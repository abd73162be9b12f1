import { headers } from "next/headers";
import { notFound } from "next/navigation";
import { isOwnPost } from "../../../../lib/fhir/smart/browser";
import type { Session } from "../../../../lib/fhir/smart/launcher";
import { filingsOf, type Filings } from "../../../../lib/fhir/write/filing";
import { services } from "../../../services";

export function filingsFor(session: Session): Filings {
  return filingsOf(session, services().store.filings);
}

export async function filingsForPage(handle: string): Promise<Filings> {
  return filingsFor(
    (await services().launcher.session(handle, (await headers()).get("cookie"))) ?? notFound(),
  );
}

export function filingPath(handle: string, number?: number): string {
  return `/chart/${encodeURIComponent(handle)}/file${number === undefined ? "" : `/${number}`}`;
}

export function wholeNumber(text: string | null): number | null {
  return /^[1-9]\d{0,5}$/.test(text ?? "") ? Number(text) : null;
}

export function seeOther(path: string): Response {
  return Response.redirect(services().publicUrl + path, 303);
}

/** The posted form, with no filings once the session has ended. A refusal is the response to send. */
export async function readPost(request: Request, handle: string) {
  const { publicUrl, launcher } = services();
  if (!isOwnPost(request, publicUrl))
    return new Response("This form was not sent by Symptom Atlas.", { status: 403 });
  const [body, session] = await Promise.all([
    request.text(),
    launcher.session(handle, request.headers.get("cookie")),
  ]);
  return { form: new URLSearchParams(body), filings: session && filingsFor(session) };
}
