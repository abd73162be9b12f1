import { Swatch } from "../charts/dot-map";
import { Figure } from "../charts/figure";
import { Name } from "../charts/name";
import { linkTo } from "../choices";
import { asCount, asPercent } from "../disclosure";
import { fullName, GROUP_KINDS, groupsOf, quoted } from "../groups";
import { FAINT, MapLayout, mapNote } from "./map-layout";
import type { ViewProps } from "./view";

export function GroupMap({ model, choices, shown }: ViewProps) {
  const { by } = choices;
  const { one, title, method } = GROUP_KINDS[by];
  const [sizes = []] = shown.table([model.network[by].map(({ people }) => people)]);
  const groups = groupsOf(model, by).map((group) => {
    const headcount = sizes[group.id] ?? null;
    const dots = model.network.cells.filter((cell) => cell[one] === group.id);
    return { ...group, headcount, share: headcount && headcount / model.people, dots, shape: group.id };
  });
  const picked = groups.find(({ id }) => id === choices.pick);
  const told = picked ?? groups.reduce((a, b) => (b.people > a.people ? b : a));
  const holds = told.share === null ? "has its size hidden" : `holds ${asPercent(told.share)} of people`;
  const found = `${method} finds ${groups.length} ${groups.length === 1 ? one : by}`;
  const others = groups.filter((group) => group !== picked).map(({ dots }) => ({ dots, color: FAINT }));

  return (
    <Figure
      title={`Map by ${one}`}
      reading={
        picked ? `${quoted(told)} ${holds}.` : `${found}. The largest is ${quoted(told)}, which ${holds}.`
      }
      note={`${mapNote(model)} Choose a ${one} to see it alone.`}
      table={{
        columns: [title, "People", "Share", "Dots"],
        rows: groups.map((group) => [
          fullName(group),
          asCount(group.headcount),
          asPercent(group.share),
          asCount(group.headcount && group.dots.length),
        ]),
      }}
    >
      <MapLayout
        label={`Map of the symptom network, by ${one}`}
        layers={picked ? [...others, picked] : groups}
      >
        <ul className="divide-line/60 divide-y">
          {groups.map((group) => (
            <li key={group.id}>
              <a
                href={linkTo({ ...choices, pick: group === picked ? undefined : group.id })}
                aria-current={group === picked || undefined}
                className="hover:bg-page aria-[current]:bg-brand-soft flex gap-1.5 rounded px-1.5 py-2 aria-[current]:font-semibold"
              >
                <Swatch color={group.color} shape={group.shape} />
                <Name of={group} />
                <span className="text-muted ml-auto shrink-0 pl-2 text-xs leading-[17px] tabular-nums">
                  {asCount(group.headcount)}
                </span>
              </a>
            </li>
          ))}
        </ul>
        {picked && (
          <a href={linkTo({ ...choices, pick: undefined })} className="button">
            Show all {by}
          </a>
        )}
      </MapLayout>
    </Figure>
  );
}
