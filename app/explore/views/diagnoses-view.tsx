import type { Atlas } from "../../../lib/engine/network/atlas/schema";
import { count, percent } from "../../../lib/engine/report/wording";
import { Bars } from "../charts/bars";
import { GroupChoice } from "../charts/chips";
import { Figure, Lacking } from "../charts/figure";
import { asCount, asPercent, highest } from "../disclosure";
import { Overlap } from "./overlap";
import { ALL_HIDDEN, DIAGNOSIS_KINDS, NO_ATLAS, type ViewProps } from "./view";

const CORNERS = [
  { label: "Both", color: "#2b7f92" },
  { label: "Recorded only", color: "#b35c00" },
  { label: "Score only", color: "#b35c00" },
  { label: "Neither", color: "#2b7f92" },
];

export function DiagnosesView(props: ViewProps) {
  const { model, choices } = props;
  const { atlas } = model;
  if (!atlas) return <Lacking title="Diagnoses">{NO_ATLAS}</Lacking>;
  const kinds = (["recorded", "screened"] as const).filter((kind) => atlas[kind].each.length > 0);
  return (
    <>
      <div className="grid gap-3 md:grid-cols-2 lg:grid-cols-3 md:max-lg:*:last:col-span-2">
        <Prevalence {...props} atlas={atlas} kind="recorded" />
        <Prevalence {...props} atlas={atlas} kind="screened" />
        <Disagreement {...props} atlas={atlas} />
      </div>
      {kinds.length > 0 && <GroupChoice choices={choices} />}
      <div className="grid gap-3 lg:grid-cols-2 lg:*:last:odd:col-span-2">
        {kinds.map((kind) => (
          <Overlap key={kind} {...props} rows={choices.by} columns={kind} />
        ))}
        {kinds.length === 2 && <Overlap {...props} rows="recorded" columns="screened" />}
      </div>
    </>
  );
}

function Prevalence({
  model,
  shown,
  atlas,
  kind,
}: ViewProps & { atlas: Atlas; kind: keyof typeof DIAGNOSIS_KINDS }) {
  const { title, lacking } = DIAGNOSIS_KINDS[kind];
  const rows = atlas[kind].each.map(({ name, rule, cases, known }) => ({
    name,
    label: rule ? `${name}: ${rule}` : name,
    known: shown.people(known),
    cases: shown.part(cases, known),
    shares: [shown.share(cases, known)],
  }));
  if (rows.length === 0) return <Lacking title={title}>{lacking}</Lacking>;
  const unknown = shown.people(atlas[kind].groups.find((group) => group.kind === "unknown")?.people ?? 0);
  const most = highest(rows, ({ cases }) => cases);
  const meaning =
    kind === "recorded"
      ? `These are ${atlas.recorded.meaning}.`
      : "These are scores that reach a cut-off: a screen, not a clinician’s diagnosis. Their answers also shape the groups, so the two are bound to overlap.";
  return (
    <Figure
      title={title}
      reading={
        most
          ? `${most.name} ${DIAGNOSIS_KINDS[kind].found} ${asPercent(most.shares[0] ?? null)} of those known.`
          : ALL_HIDDEN
      }
      note={`Shares of the people for whom each is known.${unknown ? ` ${count(unknown)} of ${count(model.people)} are not known, which is never counted as “no”.` : ""} No diagnosis is an input to the model.`}
      table={{
        columns: ["Diagnosis", "Known", "With it", "Share"],
        rows: rows.map(({ label, known, cases, shares }) => [
          label,
          asCount(known),
          asCount(cases),
          ...shares.map(asPercent),
        ]),
      }}
    >
      <Bars label={title} rows={rows} />
      <p>{meaning}</p>
    </Figure>
  );
}

function Disagreement({ shown, atlas: { agreement, recorded, screened } }: ViewProps & { atlas: Atlas }) {
  const title = "Where the two kinds disagree";
  const { each, compared, differing } = agreement;
  if (compared === 0) {
    return (
      <Lacking title={title}>
        {recorded.each.length > 0 && screened.each.length > 0
          ? "No diagnosis is both recorded and scored, under one name, for the same people."
          : "This needs both recorded and score-based diagnoses."}
      </Lacking>
    );
  }
  const diagnoses = each.map(({ name, both, recordedOnly, screenedOnly, neither }) => ({
    name,
    known: both + recordedOnly + screenedOnly + neither,
    people: shown
      .table([
        [both, recordedOnly],
        [screenedOnly, neither],
      ])
      .flat(),
  }));
  const share = diagnoses.some(({ people }) => people.includes(null))
    ? null
    : shown.share(differing, compared);
  return (
    <Figure
      title={title}
      reading={
        share === null
          ? "Some counts are too small to say how often they disagree."
          : `They disagree for ${percent(share)} of the ${count(compared)} people who are known in both ways.`
      }
      note="Only diagnoses of both kinds are compared. A score tells of recent symptoms, so someone who has recovered on treatment counts as “recorded only”."
      table={{
        columns: ["Diagnosis", ...CORNERS.map(({ label }) => label)],
        rows: diagnoses.map(({ name, people }) => [name, ...people.map(asCount)]),
      }}
    >
      {diagnoses.map(({ name, known, people }) => (
        <div key={name}>
          <h3 className="mb-1 font-semibold">{name}</h3>
          <Bars
            label={`${name}, recorded and by score`}
            rows={CORNERS.map((corner, at) => ({
              ...corner,
              shares: people.slice(at, at + 1).map((each) => each && each / known),
            }))}
          />
        </div>
      ))}
    </Figure>
  );
}
