"use client";

import { MessagePage } from "./components/message-page";

export default function ErrorPage() {
  return (
    <MessagePage title="Symptom Atlas could not show this page">
      <p>No safety check was shown. Read the questionnaires in the chart itself, and PHQ-9 item 9 first.</p>
      <button type="button" className="button" onClick={() => location.reload()}>
        Try again
      </button>
    </MessagePage>
  );
}
