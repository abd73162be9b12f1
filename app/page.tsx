import { MessagePage } from "./components/message-page";
import { services } from "./services";

export default function Home() {
  return (
    <MessagePage title="Open a patient">
      <p>Launch Symptom Atlas from a chart in your EHR, or sign in here and choose a patient.</p>
      <ul className="space-y-2">
        {services().ehrs.map(({ name, issuer }) => (
          <li key={issuer}>
            <a
              className="button px-4 py-2 text-base whitespace-normal"
              href={`/launch?iss=${encodeURIComponent(issuer)}`}
            >
              Sign in to {name}
            </a>
          </li>
        ))}
      </ul>
    </MessagePage>
  );
}
