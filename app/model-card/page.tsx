import { ConfidentialModel } from "../components/confidential-model";
import { MessagePage } from "../components/message-page";
import { publicAccess } from "../components/model-access";
import { ModelFrame } from "../components/model-frame";
import { SignInLinks } from "../components/sign-in-links";
import { services } from "../services";
import { ModelCard } from "./model-card";

export default function PublicModelCard() {
  const access = publicAccess();
  if (!access) return <ConfidentialModel />;
  const { evaluation } = services();
  if (evaluation && !evaluation.cohort.public) {
    return (
      <MessagePage title="Sign in to see the model card">
        <p>Its figures come from a confidential cohort.</p>
        <SignInLinks />
      </MessagePage>
    );
  }
  return (
    <ModelFrame access={access} page="model-card">
      <ModelCard model={access.model} evaluation={evaluation} />
    </ModelFrame>
  );
}
