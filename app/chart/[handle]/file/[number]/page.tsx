import { redirect } from "next/navigation";
import { problemsIn } from "../../../../../lib/engine/decision/form";
import { settle } from "../../../../../lib/fhir/write/file";
import type { Filing, Filings } from "../../../../../lib/fhir/write/filing";
import { whenReady } from "../../../../assessment/when-ready";
import { services } from "../../../../services";
import { Frame } from "../frame";
import { LocalTime } from "../local-time";
import { NoteText } from "../note-text";
import { filingPath, filingsForPage, wholeNumber } from "../requests";
import { InDoubt } from "./in-doubt";
import { Review } from "./review";

/** One address for the review and its result, so that a reload or a second tab shows where the note stands. */
export default async function FilingPage(props: {
  params: Promise<{ handle: string; number: string }>;
  searchParams: Promise<Record<string, unknown>>;
}) {
  const { handle, number } = await props.params;
  const filings = await filingsForPage(handle);
  const filing = await filings.get(wholeNumber(number) ?? 0);
  if (!filing || filing.state.kind === "discarded" || problemsIn(filing.decision).length > 0) {
    redirect(filingPath(handle));
  }
  const changed = "changed" in (await props.searchParams);
  return whenReady(standing(filings, filing, handle, changed), `Waiting for ${filings.session.ehr.name}…`);
}

async function standing(filings: Filings, stored: Filing, handle: string, changed: boolean) {
  const { session } = filings;
  const [assessment, { filing, sighting }] = await Promise.all([
    services().assessPatient(session, "note"),
    settle(filings, stored),
  ]);
  const shared = { session, assessment, filing, handle };
  const { state } = filing;
  switch (state.kind) {
    case "discarded":
      return redirect(filingPath(handle));
    case "draft":
      return <Review {...shared} refusal={state.refusal} changed={changed} />;
    case "sending":
      return <InDoubt {...shared} sent={state.sent} sighting={sighting} refusal={null} />;
    case "uncertain":
      return <InDoubt {...shared} sent={state.sent} sighting={sighting} refusal={state.refusal} />;
    case "filed":
      return (
        <Frame assessment={assessment} handle={handle} title="Note filed">
          <p role="status" className="border-line bg-brand-soft rounded-lg border px-4 py-2">
            <b className="font-semibold">
              Filed in {session.ehr.name} <LocalTime at={state.sent.attemptAt} />
              {state.confirmedBy === "user" && ", as you confirmed"}.
            </b>{" "}
            No order was placed. To correct the note, add an addendum in the EHR.
          </p>
          <NoteText label="The note as filed" text={state.sent.text} />
        </Frame>
      );
  }
}
