import { MessagePage } from "./components/message-page";
import { SignInLinks } from "./components/sign-in-links";

export default function Home() {
  return (
    <MessagePage title="Open a patient">
      <p>Launch Symptom Atlas from a chart in your EHR, or sign in here and choose a patient.</p>
      <SignInLinks />
      <p className="border-line text-muted border-t pt-3 text-sm">
        Or{" "}
        <a href="/explore" className="text-brand underline">
          explore the symptom network
        </a>{" "}
        and read the{" "}
        <a href="/model-card" className="text-brand underline">
          model card
        </a>
        .
      </p>
    </MessagePage>
  );
}
