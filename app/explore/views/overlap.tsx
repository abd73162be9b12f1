import type { Grouping } from "../../../lib/engine/network/atlas/schema";
import type { Model } from "../../../lib/engine/network/model";
import { Absence, Figure, Lacking } from "../charts/figure";
import { type Flow, Sankey } from "../charts/sankey";
import { asCount, asPercent, highest, ROUNDED_TO } from "../disclosure";
import { colorOf, fullName, GROUP_KINDS, groupsOf, type Named, quoted } from "../groups";
import { ALL_HIDDEN, DIAGNOSIS_KINDS, NO_ATLAS, type ViewProps } from "./view";

type End = Named & { readonly kind?: "none" | "some" | "unknown" };

const KINDS = { ...GROUP_KINDS, ...DIAGNOSIS_KINDS };

const isDiagnosis = (grouping: Grouping) => grouping === "recorded" || grouping === "screened";

/** Only ribbons need colors. On the right, they would seem to pair a diagnosis with a group. */
function endsOf(model: Model, grouping: Grouping, isSource: boolean): End[] {
  if (!isDiagnosis(grouping)) return groupsOf(model, grouping);
  return (model.atlas?.[grouping].groups ?? []).map(({ label, kind }, at) => ({
    kind,
    label: kind === "none" ? DIAGNOSIS_KINDS[grouping].none : label,
    color: colorOf(isSource ? at : 0),
  }));
}

/** How the people of one grouping spread over another. */
export function Overlap({ model, shown, rows, columns }: ViewProps & { rows: Grouping; columns: Grouping }) {
  const title = `From ${KINDS[rows].title.toLowerCase()} to ${KINDS[columns].title.toLowerCase()}`;
  const { atlas } = model;
  const overlap = atlas?.overlaps.find((each) => each.rows === rows && each.columns === columns);
  if (!overlap) {
    const absent = [rows, columns].filter(isDiagnosis).find((kind) => atlas?.[kind].groups.length === 0);
    return <Lacking title={title}>{absent ? DIAGNOSIS_KINDS[absent].lacking : NO_ATLAS}</Lacking>;
  }

  const [left, right] = [endsOf(model, rows, true), endsOf(model, columns, false)];
  const people = shown.flows(overlap.people);
  const isRounded = people.flat().includes(null);
  const pairs = left.flatMap((from, row) =>
    right.map((to, column) => ({ from, to, people: people[row]?.[column] ?? null })),
  );
  const known = pairs.filter(({ from, to }) => from.kind !== "unknown" && to.kind !== "unknown");
  const flows = known.flatMap((pair) => (pair.people ? { ...pair, people: pair.people } : []));
  const notes = [
    "A ribbon’s width is its number of people.",
    known.length < pairs.length && "People whose diagnosis is not known are only in the table.",
    isRounded && `Hidden counts have no ribbon, and the rest are rounded up to a multiple of ${ROUNDED_TO}.`,
  ];
  return (
    <Figure
      title={title}
      reading={readingOf(flows, isDiagnosis(columns) && !isRounded ? DIAGNOSIS_KINDS[columns].some : null)}
      note={notes.filter(Boolean).join(" ")}
      table={{
        columns: [KINDS[rows].title, ...right.map(({ code, label }) => code ?? label)],
        rows: left.map((end, row) => [fullName(end), ...(people[row] ?? []).map(asCount)]),
      }}
    >
      {flows.length > 0 ? (
        <Sankey left={left} right={right} flows={flows} />
      ) : (
        <Absence>{ALL_HIDDEN}</Absence>
      )}
    </Figure>
  );
}

function readingOf(flows: readonly (Flow & { to: End })[], found: string | null): string {
  const peopleIn = (some: readonly Flow[]) => some.reduce((total, { people }) => total + people, 0);
  const sources = [...new Set(flows.map(({ from }) => from))];
  const most = highest(sources, (source) => {
    const own = flows.filter(({ from }) => from === source);
    return peopleIn(own.filter(({ to }) => to.kind === "some")) / peopleIn(own);
  });
  if (found && most)
    return `${found} is commonest in ${quoted(most)}: ${asPercent(most.value)} of those known.`;
  const widest = highest(flows, ({ people }) => people);
  if (!widest) return "No overlap can be shown.";
  return `The widest ribbon joins ${quoted(widest.from)} to ${quoted(widest.to)}.`;
}
