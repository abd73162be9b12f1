import type { Assessment } from "../../../../../lib/engine/assess";
import type { Session } from "../../../../../lib/fhir/smart/launcher";
import { secondsUntilResend } from "../../../../../lib/fhir/write/file";
import type { Filing, Sent } from "../../../../../lib/fhir/write/filing";
import type { Sighting } from "../../../../../lib/fhir/write/find";
import { whyNotFile } from "../../../../../lib/fhir/write/permission";
import { Frame, Notice } from "../frame";
import { LocalTime } from "../local-time";
import { NoteText } from "../note-text";
import { CannotFile } from "../notices";
import { filingPath } from "../requests";
import { PRIMARY } from "../styles";

export function InDoubt(props: {
  session: Session;
  assessment: Assessment;
  filing: Filing;
  handle: string;
  sent: Sent;
  sighting: Sighting | null;
  refusal: string | null;
}) {
  const { session, assessment, filing, handle, sent, sighting, refusal } = props;
  const path = filingPath(handle, filing.number);
  const isAbsent = sighting?.kind === "absent";
  const wait = secondsUntilResend(sent);
  const mayFile = whyNotFile(session, assessment) === null;
  return (
    <Frame assessment={assessment} handle={handle} title="Filing not confirmed">
      <Notice
        title={
          isAbsent ? "The note was not found in the chart" : "The app cannot tell whether the note was filed"
        }
      >
        <p>
          It was sent <LocalTime at={sent.sentAt} />, and {session.ehr.name} did not confirm it.{" "}
          {sighting?.kind === "cannot-tell" && sighting.reason} It will not be sent again unless you say so.
        </p>
        {!isAbsent && (
          <p>
            Look in the chart&rsquo;s notes for one that ends with <b>Reference {filing.reference}</b>.
          </p>
        )}
        {refusal !== null && <p>On the latest try: {refusal}</p>}
        {mayFile && wait > 0 && (
          <p>It may still arrive. Check again in {wait} s, and you can then send it again.</p>
        )}
      </Notice>
      <CannotFile session={session} assessment={assessment} />
      <form
        method="post"
        action={`${path}/act`}
        className="card flex flex-wrap items-center gap-2 print:hidden"
      >
        <input type="hidden" name="attemptAt" value={sent.attemptAt} />
        {mayFile && wait === 0 && (
          <>
            {!isAbsent && (
              <label className="flex min-h-8 w-full items-center gap-2">
                <input type="checkbox" name="checkedChart" required className="accent-brand size-4" />I looked
                in the chart, and the note is not there
              </label>
            )}
            <button name="intent" value="resend" className={PRIMARY}>
              Send again
            </button>
          </>
        )}
        <a href={path} className="button">
          Check again
        </a>
        <button name="intent" value="confirm" formNoValidate className="button">
          I see it in the chart
        </button>
        <details className="w-full">
          <summary className="text-brand py-1">Give up on this note</summary>
          <p className="mb-1.5">Copy the text first if you need it. Nothing is removed from the chart.</p>
          <button name="intent" value="discard" formNoValidate className="button">
            Discard this text
          </button>
        </details>
      </form>
      <NoteText label="The note as sent" text={sent.text} />
    </Frame>
  );
}
