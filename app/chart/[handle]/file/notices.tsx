import type { Assessment } from "../../../../lib/engine/assess";
import { writeEntries } from "../../../../lib/engine/decision/note";
import type { Session } from "../../../../lib/fhir/smart/launcher";
import type { Filing } from "../../../../lib/fhir/write/filing";
import { whyNotFile } from "../../../../lib/fhir/write/permission";
import { Notice } from "./frame";
import { NoteText } from "./note-text";

export function CannotFile({ session, assessment }: { session: Session; assessment: Assessment }) {
  const reason = whyNotFile(session, assessment);
  if (reason === null) return null;
  return (
    <Notice title="This note cannot be filed from here">
      <p>{reason} Your text is kept, and you can copy the finished note.</p>
    </Notice>
  );
}

export function Displaced({ filing: { displaced } }: { filing: Filing }) {
  if (displaced.length === 0) return null;
  const text = displaced.map((decision) => writeEntries(decision)).join("\n\n* * *\n\n");
  return (
    <details className="space-y-1.5">
      <summary className="text-caution px-1 py-1 font-semibold">
        Another window saved other text, which is not in this note. Show it
      </summary>
      <NoteText label="From another window" text={text} />
    </details>
  );
}
