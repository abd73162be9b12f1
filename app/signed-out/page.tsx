import { MessagePage } from "../components/message-page";

export default function SignedOut() {
  return (
    <MessagePage title="You are signed out">
      <p>To see a patient, launch Symptom Atlas from their chart.</p>
    </MessagePage>
  );
}
