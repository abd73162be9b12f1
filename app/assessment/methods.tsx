import type { Assessment } from "../../lib/engine/assess";
import { explain } from "../../lib/engine/network/explain";
import type { Model } from "../../lib/engine/network/model";
import { paperRankings } from "../../lib/engine/network/paper-methods";
import type { Influence, RankedOption } from "../../lib/engine/network/ranking";
import { count, OPTION_NAMES, percent } from "../../lib/engine/report/wording";
import type { Option } from "../../lib/engine/safety/rule";

type Shares = readonly Pick<RankedOption, "option" | "share" | "people">[];

const CHANGES_SHOWN = 2;

/** The paper's two methods beside ours, and the answers that moved ours most. */
export function Methods({
  assessment: { ranking, respondent },
  model,
}: {
  assessment: Assessment & { kind: "ranked" };
  model: Model;
}) {
  const paper = paperRankings(respondent, model);
  const methods: [string, Shares][] = [
    ["Hybrid", ranking.options],
    ["Cluster", paper?.cluster.options ?? []],
    ["Network", paper?.network.options ?? []],
  ];
  const influences = explain(respondent, model);
  return (
    <details className="text-xs open:space-y-2 print:hidden">
      <summary className="text-brand py-1 font-medium">Why this ranking, and two other methods</summary>
      <h3 className="font-semibold">Answers that moved it most</h3>
      {influences.length === 0 ? (
        <p>No single answer moved a share by as much as a point.</p>
      ) : (
        <ul className="divide-line border-line divide-y border-y">
          {influences.map((influence) => (
            <li key={influence.id} className="grid grid-cols-2 gap-x-2 py-1">
              <span>
                <b className="font-semibold">{influence.label}</b>{" "}
                <span className="block">{influence.answer}</span>
              </span>
              <span className="text-right tabular-nums">
                {largestChanges(influence).map((change) => (
                  <span key={change} className="block">
                    {change}
                  </span>
                ))}
              </span>
            </li>
          ))}
        </ul>
      )}
      <p className="text-muted">
        In percentage points, against not knowing that answer. They overlap, and are not causes.
      </p>
      <table className="w-full text-right tabular-nums">
        <caption className="text-left font-semibold">Three methods</caption>
        <thead className="text-muted align-bottom">
          <tr>
            <td />
            {methods.map(([name]) => (
              <th key={name} scope="col" className="w-1/5 pl-2 font-normal">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-line border-line divide-y border-y">
          {ranking.options.map(({ option }) => (
            <Row
              key={option}
              title={OPTION_NAMES[option]}
              cells={methods.map(([, shares]) => cell(shares, option, "share"))}
            />
          ))}
          <Row title="People" cells={methods.map(([, shares]) => cell(shares, "none", "people"))} />
          <Row title="Of them, treated" cells={methods.map(([, shares]) => cell(shares, "AD", "people"))} />
        </tbody>
      </table>
      <p className="text-muted">
        Hybrid is the main ranking: its counts are shrunk toward a wider estimate. Cluster counts everyone in
        this patient&rsquo;s cluster. Network counts the nearest people by symptoms until 20 are treated, so
        it is noisy.
      </p>
    </details>
  );
}

function Row({ title, cells }: { title: string; cells: readonly string[] }) {
  return (
    <tr>
      <th scope="row" className="py-1 text-left font-normal">
        {title}
      </th>
      {cells.map((text, index) => (
        <td key={index}>{text}</td>
      ))}
    </tr>
  );
}

function cell(shares: Shares, option: Option, field: "share" | "people"): string {
  const row = shares.find((each) => each.option === option);
  return row === undefined ? "no one" : { share: percent, people: count }[field](row[field]);
}

function largestChanges({ changes }: Influence): string[] {
  return (Object.entries(changes) as [Option, number][])
    .map(([option, change]) => ({ option, points: Math.round(change * 100) }))
    .filter(({ points }) => points !== 0)
    .sort((a, b) => Math.abs(b.points) - Math.abs(a.points))
    .slice(0, CHANGES_SHOWN)
    .map(({ option, points }) => `${OPTION_NAMES[option]} ${points > 0 ? "+" : "−"}${Math.abs(points)}`);
}
