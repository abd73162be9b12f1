import { Bar } from "../charts/bars";
import { GroupChoice } from "../charts/chips";
import { Figure, Lacking } from "../charts/figure";
import { Badge, Name } from "../charts/name";
import { highest } from "../disclosure";
import { fullName, GROUP_KINDS, groupsOf, quoted } from "../groups";
import type { ViewProps } from "./view";

const KEY_ITEMS_DRAWN = 5;
const HEAT = [
  "bg-[#f2f7f8]",
  "bg-[#d8eaee]",
  "bg-[#b3d6de]",
  "bg-[#86bcc9]",
  "bg-[#27788b] text-white",
  "bg-[#0c4654] text-white",
];

export function SymptomsView(props: ViewProps) {
  return (
    <>
      <GroupChoice choices={props.choices} />
      <KeyItems {...props} />
      <CategoryScores {...props} />
    </>
  );
}

function KeyItems({ model, choices: { by } }: ViewProps) {
  const groups = groupsOf(model, by).map((group) => ({
    ...group,
    keys: group.keyItems.map((key) => ({ ...key, label: model.items[key.variable]?.label ?? "", group })),
  }));
  const keys = groups.flatMap((group) => group.keys);
  const strongest = highest(keys, ({ beta }) => beta);
  const { one, title } = GROUP_KINDS[by];
  if (!strongest) return <Lacking title="Key items">No single answer sets any {one} apart.</Lacking>;
  return (
    <Figure
      title="Key items"
      reading={`The strongest mark is “${strongest.label}” (${strongest.typical.toLowerCase()}), for ${quoted(strongest.group)}.`}
      note={`The answers that best tell a ${one} from everyone else, by lasso regression, with β above 0.2. They describe it, and are not its causes. The table has any beyond the first ${KEY_ITEMS_DRAWN}.`}
      table={{
        columns: [title, "Item", "Usual answer", "β"],
        rows: keys.map(({ group, label, typical, beta }) => [
          fullName(group),
          label,
          typical,
          beta.toFixed(2),
        ]),
        wordColumns: 3,
      }}
    >
      <div className="grid gap-2.5 sm:grid-cols-2 lg:grid-cols-[repeat(auto-fit,minmax(17rem,1fr))]">
        {groups.map((group) => (
          <div key={group.id} className="border-line min-w-0 rounded-md border p-2.5">
            <h3 className="mb-2 font-semibold">
              <Name of={group} />
            </h3>
            {group.keys.length === 0 && <p className="text-muted text-xs">No single answer sets it apart.</p>}
            <ul className="space-y-1.5">
              {group.keys.slice(0, KEY_ITEMS_DRAWN).map(({ variable, label, typical, beta }) => (
                <li
                  key={variable}
                  className="grid grid-cols-[1fr_25%_auto] items-center gap-x-2 leading-tight"
                >
                  <span className="min-w-0">
                    {label} <span className="text-muted block text-xs">{typical}</span>
                  </span>
                  <Bar length={beta / strongest.beta} color={group.color} />
                  <span className="text-xs tabular-nums">{beta.toFixed(2)}</span>
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </Figure>
  );
}

function CategoryScores({ model, choices: { by } }: ViewProps) {
  const groups = groupsOf(model, by);
  const categories = (groups[0]?.categoryScores ?? []).map(({ category }, at) => ({
    category,
    scores: groups.map(({ categoryScores }) => Math.round(100 * (categoryScores[at]?.score ?? NaN))),
  }));
  const widest = highest(categories, ({ scores }) => Math.max(...scores) - Math.min(...scores));
  if (!widest)
    return (
      <Lacking title="Category scores">The cohort has no symptom item with ordered answers to score.</Lacking>
    );
  const line = "grid items-center gap-x-3 gap-y-0.5 sm:grid-cols-[11rem_1fr]";
  const cells = "grid auto-cols-fr grid-flow-col gap-0.5";
  return (
    <Figure
      title="Category scores"
      reading={`The ${by} differ most in “${widest.category}”, from ${Math.min(...widest.scores)} to ${Math.max(...widest.scores)}.`}
      note="Each answer is scaled from 0, its lowest, to 100, its highest, and averaged over the category’s items and the group’s people."
      table={{
        columns: [GROUP_KINDS[by].title, ...categories.map(({ category }) => category)],
        rows: groups.map((group) => [
          fullName(group),
          ...categories.map(({ scores }) => String(scores[group.id])),
        ]),
      }}
    >
      <div className="grid gap-x-6 gap-y-3 lg:grid-cols-[2fr_1fr]">
        <div
          role="img"
          aria-label="Category scores. The table below has the numbers."
          className="min-w-0 space-y-1.5 sm:space-y-0.5"
        >
          <div className={`${line} pb-1`}>
            <div className={`${cells} -col-end-1 justify-items-center`}>
              {groups.map(({ code, color }) => (
                <Badge key={code} code={code} color={color} />
              ))}
            </div>
          </div>
          {categories.map(({ category, scores }) => (
            <div key={category} className={line}>
              <span className="min-w-0 leading-tight">{category}</span>
              <div className={`${cells} text-center text-xs tabular-nums *:rounded-sm *:py-1.5 sm:*:py-2.5`}>
                {scores.map((score, at) => (
                  <span
                    key={at}
                    className={HEAT[Math.min(HEAT.length - 1, Math.floor((score * HEAT.length) / 100))]}
                  >
                    {score}
                  </span>
                ))}
              </div>
            </div>
          ))}
        </div>
        <ul className="grid content-start gap-x-4 gap-y-2 text-xs sm:max-lg:grid-cols-2 lg:pt-7">
          {groups.map((group) => (
            <li key={group.id}>
              <Name of={group} />
            </li>
          ))}
        </ul>
      </div>
    </Figure>
  );
}
