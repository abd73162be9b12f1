import { setTimeout } from "node:timers/promises";
import { headers } from "next/headers";
import { notFound } from "next/navigation";
import { Suspense } from "react";
import type { Assessment } from "../../../lib/engine/assess";
import { Screen } from "../../assessment/screen";
import { services } from "../../services";

const SLOW_MS = 700;

export default async function ChartPage({ params }: { params: Promise<{ handle: string }> }) {
  const { handle } = await params;
  const session = await services().launcher.session(handle, (await headers()).get("cookie"));
  if (!session) notFound();

  const assessment = services().assessPatient(session);
  const screen = <Ready assessment={assessment} handle={handle} />;
  // React keeps a fallback on screen for at least 300 ms, so only a slow EHR gets one.
  const isQuick = await Promise.race([assessment.then(() => true), setTimeout(SLOW_MS, false)]);
  return isQuick ? screen : <Suspense fallback={<Reading ehr={session.ehr.name} />}>{screen}</Suspense>;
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
