import type { Assessment } from "../../../../../lib/engine/assess";
import type { Session } from "../../../../../lib/fhir/smart/launcher";
import { review } from "../../../../../lib/fhir/write/file";
import type { Filing } from "../../../../../lib/fhir/write/filing";
import { whyNotFile } from "../../../../../lib/fhir/write/permission";
import { Frame, Notice } from "../frame";
import { NoteText } from "../note-text";
import { CannotFile, Displaced } from "../notices";
import { filingPath } from "../requests";
import { FilingStatus } from "../status";
import { ACTION_BAR, PRIMARY } from "../styles";

export function Review(props: {
  session: Session;
  assessment: Assessment;
  filing: Filing;
  handle: string;
  refusal: string | null;
  changed: boolean;
}) {
  const { session, assessment, filing, handle, refusal } = props;
  const { text, digest } = review(filing, assessment);
  const mayFile = whyNotFile(session, assessment) === null;
  return (
    <Frame assessment={assessment} handle={handle} title="Review the note">
      {props.changed && (
        <Notice title="Not filed: the note has changed">
          <p>The chart, or your text in another window, changed after your review. Read it again.</p>
        </Notice>
      )}
      {refusal !== null && (
        <Notice title="Not filed">
          <p>{refusal}</p>
          <p>Your text is kept. Try again, or copy it into a note in the EHR.</p>
        </Notice>
      )}
      <CannotFile session={session} assessment={assessment} />
      <FilingStatus session={session} handle={handle} except={filing.number} />
      <Displaced filing={filing} />
      <NoteText label={mayFile ? "The exact text to be filed" : "The note"} text={text} />
      <form method="post" action={`${filingPath(handle, filing.number)}/act`} className={ACTION_BAR}>
        <input type="hidden" name="digest" value={digest} />
        {mayFile && (
          <button name="intent" value="file" className={PRIMARY}>
            File in the chart
          </button>
        )}
        <a href={filingPath(handle)} className="button">
          Edit
        </a>
        {mayFile && (
          <p className="text-muted text-xs">
            It is filed as final, and the patient may read it in the portal.
          </p>
        )}
      </form>
    </Frame>
  );
}
