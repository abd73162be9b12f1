import { MessagePage } from "../../components/message-page";

export default function Idle() {
  return (
    <MessagePage title="Closed after inactivity">
      <p>
        This keeps the patient&rsquo;s record off an unattended screen. Launch Symptom Atlas again from their
        chart.
      </p>
    </MessagePage>
  );
}
