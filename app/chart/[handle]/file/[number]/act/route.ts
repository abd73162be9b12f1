import { discard } from "../../../../../../lib/fhir/write/drafts";
import { confirmFiled, fileNote, sendAgain } from "../../../../../../lib/fhir/write/file";
import { services } from "../../../../../services";
import { filingPath, readPost, seeOther, wholeNumber } from "../../requests";

export async function POST(
  request: Request,
  { params }: { params: Promise<{ handle: string; number: string }> },
): Promise<Response> {
  const { handle, number: given } = await params;
  const post = await readPost(request, handle);
  if (post instanceof Response) return post;
  const { form, filings } = post;
  const number = wholeNumber(given);
  if (!filings || number === null) return seeOther(filingPath(handle));
  const path = filingPath(handle, number);

  const intent = form.get("intent");
  if (intent === "discard") await discard(filings, number);
  if (intent === "confirm") await confirmFiled(filings, number);
  if (intent !== "file" && intent !== "resend") return seeOther(path);

  // Read afresh: the patient's age, and the note's text, are never taken from the browser.
  const assessment = await services().assessPatient(filings.session, "note");
  const outcome =
    intent === "file"
      ? await fileNote(filings, number, assessment, form.get("digest") ?? "")
      : await sendAgain(filings, number, assessment, {
          attemptAt: form.get("attemptAt") ?? "",
          checkedChart: form.has("checkedChart"),
        });
  if (outcome === "refused" || outcome === "unknown") {
    services().log.warn({ ehr: filings.session.ehr.name, outcome }, "note not confirmed as filed");
  }
  return seeOther(outcome === "changed" ? `${path}?changed` : path);
}
