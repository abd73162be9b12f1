"use client";

import { useEffect, useRef, useState, type ReactNode } from "react";
import { ACTION_BAR } from "./styles";

const PAUSE_MS = 1000;
const RETRY_MS = 3000;
/** Browsers refuse a larger request that may outlive its page. */
const KEEPALIVE_BYTES = 30_000;

const MESSAGES = {
  withoutScript: "",
  untouched: "Your text is saved as you type",
  saving: "Saving…",
  saved: "Saved, not yet filed",
  failed: "Your latest text is not saved. Keep this page open, or copy it.",
  ended:
    "This session has ended, so your latest text is not saved. Copy it, then launch again from the chart.",
};

/** A plain form that also saves as it is typed in, so that a reload or a closed chart loses nothing. */
export function SavingForm(props: { action: string; submit: ReactNode; children: ReactNode }) {
  const [status, setStatus] = useState<keyof typeof MESSAGES>("withoutScript");
  const formRef = useRef<HTMLFormElement>(null);

  useEffect(() => {
    const form = formRef.current;
    if (!form) return;
    let turn = 0;
    let timer: number | undefined;

    function cancel() {
      clearTimeout(timer);
      timer = undefined;
    }

    function saveIn(delayMs: number) {
      cancel();
      timer = window.setTimeout(flush, delayMs);
    }

    async function save(fields: FormData) {
      const saving = turn;
      const body = new URLSearchParams([...fields, ["background", ""]] as string[][]);
      const keepalive = body.toString().length < KEEPALIVE_BYTES;
      const response = await fetch(props.action, { method: "POST", body, keepalive }).catch(() => null);
      if (saving !== turn) return;
      setStatus(response?.ok ? "saved" : response?.status === 410 ? "ended" : "failed");
      if (!response || response.status === 429 || response.status >= 500) saveIn(RETRY_MS);
    }

    function flush() {
      if (timer === undefined || !form) return;
      cancel();
      void save(new FormData(form));
    }

    function edited() {
      turn++;
      setStatus((last) => (last === "failed" || last === "ended" ? last : "saving"));
      saveIn(PAUSE_MS);
    }

    const listening = new AbortController();
    const { signal } = listening;
    form.addEventListener("input", edited, { signal });
    form.addEventListener("formdata", ({ formData }) => formData.set("turn", String(turn)), { signal });
    form.addEventListener("submit", cancel, { signal });
    form.addEventListener("focusout", flush, { signal });
    // The first is in time for a reload to show the text. The second fires when the EHR removes the frame.
    for (const event of ["beforeunload", "pagehide"]) addEventListener(event, flush, { signal });
    setStatus("untouched");
    return () => {
      listening.abort();
      cancel();
    };
  }, [props.action]);

  const isLost = status === "failed" || status === "ended";
  return (
    <form ref={formRef} method="post" action={props.action} autoComplete="off" className="space-y-2.5">
      {props.children}
      <div className={ACTION_BAR}>
        {props.submit}
        <p role="status" className={`min-w-0 flex-1 ${isLost ? "text-danger font-semibold" : "text-muted"}`}>
          {MESSAGES[status]}
        </p>
      </div>
    </form>
  );
}
