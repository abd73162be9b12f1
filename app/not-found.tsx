import { MessagePage } from "./components/message-page";

export default function NotFound() {
  return (
    <MessagePage title="There is no such page">
      <p>Launch Symptom Atlas from the patient&rsquo;s chart.</p>
    </MessagePage>
  );
}
