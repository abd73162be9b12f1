"use client";

import { useRef, useState } from "react";

export function Actions({ note }: { note: string }) {
  const [copied, setCopied] = useState(false);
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
    <div className="flex gap-1.5 print:hidden">
      <button type="button" className="button min-w-28" onClick={() => void copy()}>
        <span aria-live="polite">{copied ? "Copied" : "Copy to note"}</span>
      </button>
      <button type="button" className="button" onClick={() => print()}>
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
    </div>
  );
}
