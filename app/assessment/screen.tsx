import type { ReactNode } from "react";
import type { Assessment } from "../../lib/engine/assess";
import { formatDate } from "../../lib/engine/dates";
import type { Model } from "../../lib/engine/network/model";
import { writeNote } from "../../lib/engine/report/note";
import { Actions } from "./actions";
import { Alerts } from "./alerts";
import { ClusterCard } from "./cluster-card";
import { LeadCard } from "./lead-card";
import { MedicationsCard } from "./medications-card";
import { PatientBanner } from "./patient-banner";
import { NotRankedCard, RankingCard } from "./ranking-card";
import { RuleSummary } from "./rule-summary";
import { ScoresCard } from "./scores-card";

interface Props {
  assessment: Assessment;
  model: Model;
  /** The session's own address. */
  path: string;
  /** The state of this user's notes on the patient. */
  notes: ReactNode;
}

const LINKS = { explore: "Explore the network", "model-card": "Model card", connection: "Connection check" };

export function Screen({ assessment, model, path, notes }: Props) {
  const ranked = assessment.kind === "ranked";
  return (
    // As a table's header, the banner repeats on every printed page.
    <div className="print:table print:w-full print:table-fixed">
      <PatientBanner assessment={assessment}>
        <Actions note={writeNote(assessment)} />
        <a href={`${path}/file`} className="button">
          File note
        </a>
      </PatientBanner>
      <main className="mx-auto max-w-[90rem] space-y-2.5 p-2.5 md:px-4 print:px-0">
        <Alerts assessment={assessment} path={path} />
        <LeadCard assessment={assessment} />
        {notes}
        <div
          className={`grid items-start gap-2.5 md:grid-cols-2 print:grid-cols-2 ${ranked ? "lg:grid-cols-[1fr_1fr_1.3fr]" : ""}`}
        >
          <div className="min-w-0 space-y-2.5">
            <ScoresCard assessment={assessment} />
            <MedicationsCard assessment={assessment} />
          </div>
          {ranked ? (
            <>
              <ClusterCard ranking={assessment.ranking} model={model} />
              <RankingCard assessment={assessment} model={model} />
            </>
          ) : (
            <NotRankedCard assessment={assessment} />
          )}
        </div>
        <RuleSummary assessment={assessment} />
        <div className="text-muted flex flex-wrap items-center justify-between gap-x-4 gap-y-1 px-1 text-xs">
          <p>
            Symptom Atlas · assessed {formatDate(assessment.date)} · model {assessment.model.id} · not a full
            interaction checker
          </p>
          <form
            method="post"
            action={`${path}/sign-out`}
            className="flex flex-wrap items-center gap-x-3 print:hidden"
          >
            {Object.entries(LINKS).map(([page, title]) => (
              <a key={page} href={`${path}/${page}`} className="text-brand py-1 underline">
                {title}
              </a>
            ))}
            <button className="button text-xs">Sign out</button>
          </form>
        </div>
      </main>
    </div>
  );
}
