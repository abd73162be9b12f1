import { count } from "../../../lib/engine/report/wording";
import { Chips } from "../charts/chips";
import { Swatch } from "../charts/dot-map";
import { Figure, Lacking } from "../charts/figure";
import { asCount, asPercent } from "../disclosure";
import { fullName, GROUP_KINDS, groupsOf } from "../groups";
import { FAINT, MapLayout, mapNote } from "./map-layout";
import { ALL_HIDDEN, DIAGNOSIS_KINDS, NO_ATLAS, type ViewProps } from "./view";

/** Darker dots are larger too, so that color is not the only sign. */
const SHADES = [
  { color: "#a9cfd8", size: 0.65 },
  { color: "#5fa9bb", size: 0.85 },
  { color: "#1f7a90", size: 1.1 },
  { color: "#0a3340", size: 1.35 },
];
/** Percentages. */
const STEPS = [1, 2, 5, 10, 15, 20, 25];
const SQUARE = 1;

export function DiagnosisMap({
  model,
  choices,
  shown,
  kind,
}: ViewProps & { kind: keyof typeof DIAGNOSIS_KINDS }) {
  const title = `Map by ${DIAGNOSIS_KINDS[kind].title.toLowerCase()}`;
  const { atlas, network } = model;
  if (!atlas) return <Lacking title={title}>{NO_ATLAS}</Lacking>;
  if (atlas[kind].each.length === 0) return <Lacking title={title}>{DIAGNOSIS_KINDS[kind].lacking}</Lacking>;
  const offered = atlas[kind].each.filter(({ cases, known }) => shown.part(cases, known) !== null);
  const diagnosis = offered[choices.pick ?? 0] ?? offered[0];
  if (!diagnosis) return <Lacking title={title}>{ALL_HIDDEN}</Lacking>;

  const { name, rule, cases, known, nearby } = diagnosis;
  const most = nearby.reduce((a: number, b) => Math.max(a, b ?? 0), 0);
  const step = STEPS.find((each) => each * SHADES.length >= most) ?? 25;
  const last = SHADES.length - 1;
  const dotsWhere = (test: (share: number | null) => boolean) =>
    network.cells.filter((_, cell) => test(nearby[cell] ?? null));
  const unknown = {
    name: "Too few known",
    color: FAINT,
    size: 0.7,
    shape: SQUARE,
    dots: dotsWhere((share) => share === null),
  };
  const bands = [
    ...(unknown.dots.length > 0 ? [unknown] : []),
    ...SHADES.map((shade, band) => ({
      ...shade,
      name:
        band === last
          ? `${band * step}% or more`
          : band === 0
            ? `Under ${step}%`
            : `${band * step}% to under ${(band + 1) * step}%`,
      dots: dotsWhere((share) => share !== null && Math.min(last, Math.floor(share / step)) === band),
    })),
  ];

  const groups = groupsOf(model, choices.by);
  const { one, title: heading } = GROUP_KINDS[choices.by];
  const people = shown.table(
    groups.map(({ id }) =>
      bands.map(({ dots }) => dots.reduce((total, dot) => total + (dot[one] === id ? dot.people : 0), 0)),
    ),
  );
  const whom = known === model.people ? "people" : `the ${count(known)} people for whom it is known`;
  return (
    <Figure
      title={title}
      reading={`${name}${rule ? ` (${rule})` : ""} ${DIAGNOSIS_KINDS[kind].found} ${asPercent(cases / known)} of ${whom}.`}
      note={`${mapNote(model)} The table counts people by the shade of their dot.`}
      table={{
        columns: [heading, ...bands.map((band) => band.name)],
        rows: groups.map((group) => [fullName(group), ...(people[group.id] ?? []).map(asCount)]),
      }}
    >
      <MapLayout label={`Map of the symptom network, shaded by the share with ${name}`} layers={bands}>
        {offered.length > 1 && (
          <Chips
            label="Diagnosis"
            chips={offered.map((each, pick) => ({
              name: each.name,
              to: { ...choices, pick },
              isCurrent: each === diagnosis,
            }))}
          />
        )}
        <div>
          <h3 className="text-muted mb-1 text-xs">Share with it, in and around each dot</h3>
          <ul className="space-y-1.5">
            {bands.toReversed().map((band) => (
              <li key={band.name} className="flex gap-2 leading-[17px]">
                <Swatch {...band} />
                {band.name}
              </li>
            ))}
          </ul>
        </div>
        <p className="text-muted text-xs">
          {rule
            ? "A positive score is a screen, not a clinician’s diagnosis."
            : `Recorded diagnoses are ${atlas.recorded.meaning}.`}
        </p>
      </MapLayout>
    </Figure>
  );
}
