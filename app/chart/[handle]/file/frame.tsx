import type { ReactNode } from "react";
import type { Assessment } from "../../../../lib/engine/assess";
import { PatientBanner } from "../../../assessment/patient-banner";

export function Frame(props: { assessment: Assessment; handle: string; title: string; children: ReactNode }) {
  return (
    <>
      <PatientBanner assessment={props.assessment} />
      <main className="mx-auto max-w-3xl space-y-2.5 p-2.5">
        <div className="flex flex-wrap items-baseline justify-between gap-x-4 px-1">
          <h2 className="text-lg font-bold">{props.title}</h2>
          <a href={`/chart/${props.handle}`} className="text-brand py-1 underline print:hidden">
            Back to the assessment
          </a>
        </div>
        {props.children}
      </main>
    </>
  );
}

export function Notice({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div
      role="alert"
      className="border-caution-line bg-caution-soft text-caution space-y-1 rounded-lg border px-4 py-2"
    >
      <h3 className="font-bold">{title}</h3>
      {children}
    </div>
  );
}
