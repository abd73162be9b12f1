import { readDecision } from "../../../../../lib/engine/decision/form";
import { writeEntries } from "../../../../../lib/engine/decision/note";
import { saveDraft } from "../../../../../lib/fhir/write/drafts";
import { wholeNumber, filingPath, readPost, seeOther } from "../requests";

const ENDED = `This session has ended. Launch Symptom Atlas again from the patient's chart, and it will offer
what was saved until then. Copy anything newer from here first.`;

export async function POST(
  request: Request,
  { params }: { params: Promise<{ handle: string }> },
): Promise<Response> {
  const { handle } = await params;
  const post = await readPost(request, handle);
  if (post instanceof Response) return post;
  const { form, filings } = post;
  const decision = readDecision(form);
  // Nobody is signed in to store it for, so the text goes back to whoever typed it.
  if (!filings) return new Response(`${ENDED}\n\n${writeEntries(decision)}\n`, { status: 410 });

  const number = await saveDraft(filings, {
    number: wholeNumber(form.get("number")) ?? 1,
    decision,
    editor: { id: form.get("editor") ?? "", turn: wholeNumber(form.get("turn")) ?? 0 },
    basis: form.get("basis") ?? "",
  });
  return form.has("background") ? new Response(null, { status: 204 }) : seeOther(filingPath(handle, number));
}
