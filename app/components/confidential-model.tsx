import { MessagePage } from "./message-page";
import { SignInLinks } from "./sign-in-links";

/** Stands in for a page of the model, and so takes nothing from the model. */
export function ConfidentialModel() {
  return (
    <MessagePage title="This model is confidential">
      <p>
        It was trained on data that is not public. Sign in and open a patient, then follow the link to the
        explorer or the model card.
      </p>
      <SignInLinks />
    </MessagePage>
  );
}
