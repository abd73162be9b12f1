import { headers } from "next/headers";
import { MessagePage } from "../../components/message-page";
import { services } from "../../services";

export default async function Idle() {
  // Someone who was typing has kept their session alive, and can go back to their text.
  const left = (await headers()).get("referer");
  return (
    <MessagePage title="The chart was put away">
      <p>It was open for a while, and the screen may have been unattended. Saved drafts are kept.</p>
      <p>If your session has ended too, launch Symptom Atlas again from the patient&rsquo;s chart.</p>
      {left?.startsWith(`${services().publicUrl}/chart/`) && (
        <a href={left} className="button inline-block">
          I am still here
        </a>
      )}
    </MessagePage>
  );
}
