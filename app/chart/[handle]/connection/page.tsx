import { headers } from "next/headers";
import { notFound } from "next/navigation";
import { Suspense } from "react";
import { checkConnection, type ConnectionCheck } from "../../../../lib/fhir/search/check-connection";
import { services } from "../../../services";
import { DiscoveryCard } from "./discovery-card";
import { RequestsCard } from "./requests-card";
import { ScopesCard } from "./scopes-card";
import { UnmappedCard } from "./unmapped-card";

export const metadata = { title: "Connection check" };

export default async function ConnectionPage({ params }: { params: Promise<{ handle: string }> }) {
  const { handle } = await params;
  const { launcher, store, model } = services();
  const session = await launcher.session(handle, (await headers()).get("cookie"));
  if (!session) notFound();

  const { ehr, patientId, user, fetch } = session;
  await store.accessLog.record({ issuer: ehr.issuer, user, patientId, modelId: model.id });
  const check = checkConnection({
    baseUrl: ehr.issuer,
    patientId,
    fetch,
    codeMap: ehr.codeMap,
    items: services().model.items,
  });
  return (
    <main className="mx-auto max-w-5xl space-y-2.5 p-2.5 md:px-4">
      <header className="flex items-center justify-between gap-4 px-1 py-1">
        <div className="min-w-0">
          <h1 className="text-lg leading-tight font-bold">Connection check</h1>
          <p className="text-muted">What {ehr.name} answers for this user and the open chart.</p>
        </div>
        <a href={`/chart/${handle}`} className="button print:hidden">
          Back to the assessment
        </a>
      </header>
      <div className="grid gap-2.5 md:grid-cols-2">
        <DiscoveryCard ehr={ehr} server={await launcher.discover(ehr)} />
        <ScopesCard asked={ehr.scopes} granted={session.scopes} />
      </div>
      <Suspense
        fallback={
          <p role="status" className="card text-muted">
            Running the searches, and reading the flowsheet rows…
          </p>
        }
      >
        <Results check={check} />
      </Suspense>
    </main>
  );
}

async function Results({ check }: { check: Promise<ConnectionCheck> }) {
  const { requests, strangers, unmapped } = await check;
  const isPartial = requests.some(
    ({ type, faults, harmless }) =>
      /^(Observation|Questionnaire)/.test(type) && faults.length > 0 && !harmless,
  );
  return (
    <>
      <RequestsCard requests={requests} strangers={strangers} />
      <UnmappedCard unmapped={unmapped} isPartial={isPartial} />
    </>
  );
}
