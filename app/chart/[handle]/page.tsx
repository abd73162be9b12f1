import { headers } from "next/headers";
import { notFound } from "next/navigation";
import { Screen } from "../../assessment/screen";
import { streamed } from "../../assessment/when-ready";
import { services } from "../../services";
import { FilingStatus } from "./file/status";

export default async function ChartPage({ params }: { params: Promise<{ handle: string }> }) {
  const { handle } = await params;
  const session = await services().launcher.session(handle, (await headers()).get("cookie"));
  if (!session) notFound();

  const screen = Promise.all([
    services().assessPatient(session, "screen"),
    FilingStatus({ session, handle }),
  ]).then(([assessment, notes]) => (
    <Screen assessment={assessment} model={services().model} path={`/chart/${handle}`} notes={notes} />
  ));
  return streamed(screen, `Reading the chart from ${session.ehr.name}…`);
}
