"use client";

import { useEffect, useRef, useState } from "react";

export function Actions({ note }: { note: string }) {
  const [copied, setCopied] = useState(false);
  // A click before the script has loaded would do nothing, and leave another patient's note on the clipboard.
  const [isLive, setLive] = useState(false);
  useEffect(() => setLive(true), []);
  const dialog = useRef<HTMLDialogElement>(null);

  async function copy() {
    try {
      await navigator.clipboard.writeText(note);
      setCopied(true);
      setTimeout(() => setCopied(false), 2500);
    } catch {
      // An EHR's frame need not grant the clipboard.
      dialog.current?.showModal();
    }
  }

  return (
    <>
      <button type="button" className="button sm:min-w-28" disabled={!isLive} onClick={() => void copy()}>
        <span aria-live="polite">
          {copied ? (
            "Copied"
          ) : (
            <>
              Copy<span className="max-sm:sr-only"> to note</span>
            </>
          )}
        </span>
      </button>
      <button type="button" className="button" disabled={!isLive} onClick={() => print()}>
        Print
      </button>
      <dialog ref={dialog} aria-labelledby="note-help" className="card m-auto w-[44rem] backdrop:bg-black/40">
        <form method="dialog" className="space-y-2">
          <label id="note-help" htmlFor="note" className="block font-medium">
            The EHR blocks the clipboard. The note is selected: copy it with Ctrl+C.
          </label>
          <textarea
            id="note"
            readOnly
            value={note}
            onFocus={(event) => event.currentTarget.select()}
            className="border-line block h-[60vh] w-full rounded border p-2 text-xs"
          />
          <button className="button">Close</button>
        </form>
      </dialog>
    </>
  );
}
