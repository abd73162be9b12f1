"use client";

import { useRef, useState } from "react";

export function NoteText({ label, text }: { label: string; text: string }) {
  const [message, setMessage] = useState("");
  const shown = useRef<HTMLPreElement>(null);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setMessage("Copied");
    } catch {
      // An EHR's frame need not grant the clipboard.
      if (shown.current) getSelection()?.selectAllChildren(shown.current);
      setMessage("Selected: copy it with Ctrl+C");
    }
  }

  return (
    <section aria-label={label} className="card break-inside-auto space-y-2">
      <div className="flex flex-wrap items-center gap-x-3">
        <h3 className="card-title grow">{label}</h3>
        <span aria-live="polite">{message}</span>
        <button type="button" className="button print:hidden" onClick={() => void copy()}>
          Copy text
        </button>
      </div>
      <pre ref={shown} className="font-sans leading-relaxed whitespace-pre-wrap">
        {text}
      </pre>
    </section>
  );
}
