import { notFound } from "next/navigation";
import { MessagePage } from "../../components/message-page";
import { PROBLEMS } from "../problems";

export default async function ProblemPage({ params }: { params: Promise<{ cause: string }> }) {
  const { cause } = await params;
  const [, problem] = Object.entries(PROBLEMS).find(([known]) => known === cause) ?? notFound();
  return (
    <MessagePage title={problem.title}>
      <p>{problem.advice}</p>
      <p className="text-muted text-sm">No chart was read. Reference: {cause}</p>
    </MessagePage>
  );
}
