import { MessagePage } from "../../components/message-page";

export default function SessionEnded() {
  return (
    <MessagePage title="This session has ended">
      <p>
        It timed out, was signed out, or belongs to another window. Launch Symptom Atlas again from the
        patient&rsquo;s chart.
      </p>
    </MessagePage>
  );
}
