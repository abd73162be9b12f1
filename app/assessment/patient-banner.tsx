import type { ReactNode } from "react";
import type { Assessment } from "../../lib/engine/assess";
import { formatDate } from "../../lib/engine/dates";
import { findings } from "../../lib/engine/report/findings";

import { identifierOf } from "../../lib/engine/report/wording";

export function PatientBanner({ assessment, children }: { assessment: Assessment; children?: ReactNode }) {
  const { patient } = assessment;
  const selfHarm = findings(assessment, "alert").some(({ rule }) => rule === "S1");
  return (
    <header className="border-line sticky top-0 z-10 break-inside-avoid border-b bg-white print:static print:table-header-group">
      <div className="mx-auto grid max-w-[90rem] grid-cols-[1fr_auto] items-center gap-x-4 px-3 py-2 md:grid-cols-[auto_1fr_auto] md:px-5 print:px-0">
        <h1 className="min-w-0 text-lg leading-tight font-bold">
          {patient ? (patient.name ?? "Name not recorded") : "Patient not identified"}
        </h1>
        <p className="text-muted col-span-2 row-start-2 flex flex-wrap items-center gap-x-3 md:col-span-1 md:col-start-2 md:row-start-1">
          {patient ? (
            <>
              <span>
                Born{" "}
                <b className="text-ink font-semibold">
                  {patient.birthDate === null ? "not recorded" : formatDate(patient.birthDate)}
                </b>
              </span>
              <span>
                {[patient.age === null ? [] : `${patient.age} y`, patient.sex ?? []].flat().join(", ")}
              </span>
              <span className="min-w-0">
                {identifierOf(patient)[0]}{" "}
                <b className="text-ink font-semibold">{identifierOf(patient)[1]}</b>
              </span>
            </>
          ) : (
            <b className="text-danger">Check whose chart is open before you use this page.</b>
          )}
          {selfHarm && (
            <b className="bg-danger rounded px-1.5 text-xs leading-5 text-white">Self-harm item positive</b>
          )}
        </p>
        <div className="flex gap-1.5 print:hidden">{children}</div>
      </div>
    </header>
  );
}
