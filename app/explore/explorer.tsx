import type { ReactNode } from "react";
import { count } from "../../lib/engine/report/wording";
import type { ModelAccess } from "../components/model-access";
import { ModelFrame } from "../components/model-frame";
import { type Choices, linkTo, type Query, readChoices } from "./choices";
import { disclosureFor } from "./disclosure";
import { DiagnosesView } from "./views/diagnoses-view";
import { MapView } from "./views/map-view";
import { PrescribingView } from "./views/prescribing-view";
import { SymptomsView } from "./views/symptoms-view";
import type { ViewProps } from "./views/view";

const VIEWS: Readonly<Record<Choices["view"], { name: string; View: (props: ViewProps) => ReactNode }>> = {
  map: { name: "Map", View: MapView },
  symptoms: { name: "Symptoms", View: SymptomsView },
  prescribing: { name: "Prescribing", View: PrescribingView },
  diagnoses: { name: "Diagnoses", View: DiagnosesView },
};

export function Explorer({ access, query }: { access: ModelAccess; query: Query }) {
  const { model } = access;
  const choices = readChoices(query);
  const { View } = VIEWS[choices.view];
  return (
    <ModelFrame access={access} page="explore">
      <div className="flex flex-wrap items-end justify-between gap-x-8 gap-y-3 px-1">
        <div className="min-w-0 flex-1 basis-[28rem]">
          <h1 className="text-xl font-semibold">The symptom network</h1>
          <p className="text-muted">
            {count(model.people)} {model.population.description}, grouped by their answers. A group is not a
            diagnosis, and a drug that is common in it is not shown to help.
          </p>
        </div>
        <nav
          aria-label="Views"
          className="border-line flex rounded-lg border bg-white p-1 max-sm:w-full print:hidden"
        >
          {(Object.keys(VIEWS) as Choices["view"][]).map((view) => (
            <a
              key={view}
              href={linkTo({ view, by: choices.by })}
              aria-current={view === choices.view ? "page" : undefined}
              className="text-brand hover:bg-brand-soft aria-[current]:bg-brand flex-auto rounded-md px-2 py-1.5 text-center font-medium aria-[current]:text-white sm:px-4"
            >
              {VIEWS[view].name}
            </a>
          ))}
        </nav>
      </div>
      <View model={model} choices={choices} shown={disclosureFor(model)} />
    </ModelFrame>
  );
}
