import { headers } from "next/headers";
import { notFound } from "next/navigation";
import { Suspense } from "react";
import type { Assessment } from "../../../lib/engine/assess";
import { Screen } from "../../assessment/screen";
import { services } from "../../services";

export default async function ChartPage({ params }: { params: Promise<{ handle: string }> }) {
  const { handle } = await params;
  const session = await services().launcher.session(handle, (await headers()).get("cookie"));
  if (!session) notFound();

  // The shell goes out at once, so the browser loads styles and scripts while the EHR answers.
  return (
    <Suspense fallback={<Reading ehr={session.ehr.name} />}>
      <Ready assessment={services().assessPatient(session)} handle={handle} />
    </Suspense>
  );
}

function Reading({ ehr }: { ehr: string }) {
  return (
    <p role="status" className="text-muted px-4 py-[12vh] text-center text-base">
      Reading the chart from {ehr}…
    </p>
  );
}

async function Ready({ assessment, handle }: { assessment: Promise<Assessment>; handle: string }) {
  return <Screen assessment={await assessment} model={services().model} path={`/chart/${handle}`} />;
}
