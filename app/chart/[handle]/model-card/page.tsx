import { sessionAccess } from "../../../components/model-access";
import { ModelFrame } from "../../../components/model-frame";
import { ModelCard } from "../../../model-card/model-card";
import { services } from "../../../services";

export default async function SessionModelCard({ params }: { params: Promise<{ handle: string }> }) {
  const access = await sessionAccess((await params).handle);
  return (
    <ModelFrame access={access} page="model-card">
      <ModelCard model={access.model} evaluation={services().evaluation} />
    </ModelFrame>
  );
}
