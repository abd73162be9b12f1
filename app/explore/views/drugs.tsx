import { CLASS_NAMES, DRUG_CLASSES } from "../../../lib/engine/drugs/classes";
import { casesOf } from "../../../lib/engine/network/counts";
import { count, percent } from "../../../lib/engine/report/wording";
import { Bar, Bars } from "../charts/bars";
import { Figure, Lacking } from "../charts/figure";
import { asCount, asPercent, highest } from "../disclosure";
import { ALL_HIDDEN, NO_ATLAS, tookOrStarted, type ViewProps } from "./view";

export function CommonestDrugs({ model, shown }: ViewProps) {
  const title = "Commonest drugs";
  if (!model.atlas) return <Lacking title={title}>{NO_ATLAS}</Lacking>;
  const { drugs: named } = model.atlas;
  if (!named?.some((list) => list.length > 0))
    return <Lacking title={title}>The cohort gives classes only, and names no drugs.</Lacking>;
  const classes = DRUG_CLASSES.map((id, i) => ({
    heading: CLASS_NAMES[id],
    // Even the name of a rare drug could point to a person.
    drugs: (named[i] ?? []).filter(({ people }) => shown.people(people) !== null),
  }));
  const most = highest(
    classes.flatMap(({ drugs }) => drugs),
    ({ people }) => people,
  );
  if (!most) return <Lacking title={title}>{ALL_HIDDEN}</Lacking>;
  return (
    <Figure
      title={title}
      reading={`The commonest is ${most.name}, which ${count(most.people)} people ${tookOrStarted(model)}.`}
      note="People with each drug, whatever it was prescribed for."
      table={{
        columns: ["Class", "Drug", "People"],
        rows: classes.flatMap(({ heading, drugs }) =>
          drugs.map(({ name, people }) => [heading, name, count(people)]),
        ),
        wordColumns: 2,
      }}
    >
      <div className="grid gap-x-8 gap-y-4 sm:grid-cols-2">
        {classes.map(({ heading, drugs }) => (
          <div key={heading} className="min-w-0">
            <h3 className="border-line/60 mb-1 border-b pb-1 font-semibold">{heading}</h3>
            {drugs.length === 0 && <p className="text-muted text-xs">No drug is common enough to show.</p>}
            <ul>
              {drugs.map(({ name, people }) => (
                <li key={name} className="grid grid-cols-[7rem_2.75rem_1fr] items-center gap-x-1.5 py-0.5">
                  <span className="min-w-0">{name}</span>
                  <span className="text-right text-xs tabular-nums">{count(people)}</span>
                  <Bar length={people / most.people} />
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </Figure>
  );
}

export function ClassesPerPerson({ model, shown }: ViewProps) {
  const title = "Classes per person";
  if (!model.atlas) return <Lacking title={title}>{NO_ATLAS}</Lacking>;
  const treated = casesOf(model.counts, 0);
  const series = [model.atlas.classesTaken, model.atlas.classesRecommended].map((people) =>
    shown.table([people.slice(1)]).flat(),
  );
  const rows = DRUG_CLASSES.map((_, at) => {
    const people = series.map((each) => each[at] ?? null);
    return {
      label: at === 0 ? "1 class" : `${at + 1} classes`,
      people,
      shares: people.map((each) => each && each / treated),
    };
  });
  const [taken, advised] = [0, 1].map((column) => highest(rows, ({ shares }) => shares[column] ?? null));
  if (!taken) return <Lacking title={title}>{ALL_HIDDEN}</Lacking>;
  const own = model.population.outcome === "taking" ? "Taken" : "Started";
  return (
    <Figure
      title={title}
      reading={`Of the treated, ${percent(taken.value)} ${tookOrStarted(model)} ${taken.label}.${advised ? ` The network method recommends ${advised.label} to ${percent(advised.value)}.` : ""}`}
      note="Shares of all treated people."
      table={{
        columns: ["Classes", `${own}, people`, "Recommended, people", own, "Recommended"],
        rows: rows.map(({ label, people, shares }) => [
          label,
          ...people.map(asCount),
          ...shares.map(asPercent),
        ]),
      }}
    >
      <Bars label={title} columns={[own, "Recommended"]} rows={rows} />
    </Figure>
  );
}
