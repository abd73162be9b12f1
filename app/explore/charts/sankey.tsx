import { sankey, type SankeyLink, type SankeyNode } from "d3-sankey";
import { count } from "../../../lib/engine/report/wording";
import { fullName, type Named } from "../groups";
import { Name } from "./name";

/** Room beside even the thinnest node for a name of three lines, or four small ones in a sidebar. */
const GAP = 50;
const FLOW_HEIGHT = 190;
/** The ribbons are stretched to fit, so their width is in hundredths. */
const WIDTH = 100;
const NODE_WIDTH = 4;

export interface Flow {
  readonly from: Named;
  readonly to: Named;
  readonly people: number;
}

type Node = SankeyNode<{ named: Named }, Flow>;
type Link = SankeyLink<{ named: Named }, Flow>;

export function Sankey({
  left,
  right,
  flows,
}: {
  left: readonly Named[];
  right: readonly Named[];
  flows: readonly Flow[];
}) {
  const sources = left.filter((named) => flows.some(({ from }) => from === named));
  const targets = right.filter((named) => flows.some(({ to }) => to === named));
  const height = FLOW_HEIGHT + GAP * Math.max(sources.length, targets.length);
  const { nodes } = sankey<{ named: Named }, Flow>()
    .nodeWidth(NODE_WIDTH)
    .nodePadding(GAP)
    // Groups keep their order, which runs from the mildest.
    .nodeSort(null)
    .iterations(0)
    .extent([
      [0, GAP / 2],
      [WIDTH, height - GAP / 2],
    ])({
    nodes: [...sources, ...targets].map((named) => ({ named })),
    links: flows.map((flow) => ({
      ...flow,
      value: flow.people,
      source: sources.indexOf(flow.from),
      target: sources.length + targets.indexOf(flow.to),
    })),
  });

  return (
    <svg
      role="group"
      aria-label="Sankey diagram"
      width="100%"
      height={height}
      className="group/all m-auto max-w-5xl text-xs"
    >
      {nodes.map((node, at) => (
        <End key={at} node={node} height={height} isSource={at < sources.length} />
      ))}
    </svg>
  );
}

/** A node with its name and, on the left, its ribbons, which stand out under the pointer or the focus. */
function End({ node, height, isSource }: { node: Node; height: number; isSource: boolean }) {
  const { named, x0 = 0, y0 = 0, y1 = 0, sourceLinks = [] } = node;
  const told = sourceLinks.map(({ to, people }) => `${count(people)} to ${fullName(to)}`).join("; ");
  return (
    <g
      className="group outline-none"
      {...(isSource
        ? { role: "img", tabIndex: 0, "aria-label": `${fullName(named)}: ${told}` }
        : { "aria-hidden": true })}
    >
      <svg
        x="35%"
        width="32%"
        viewBox={`0 0 ${WIDTH} ${height}`}
        preserveAspectRatio="none"
        fill={named.color ?? "#52616b"}
      >
        <g className="opacity-35 group-hover:opacity-85 group-focus:opacity-85 group-focus-within/all:not-group-focus:opacity-10">
          {sourceLinks.map((link, at) => (
            <path key={at} d={ribbon(link)}>
              <title>{`${fullName(link.from)} → ${fullName(link.to)}: ${count(link.people)}`}</title>
            </path>
          ))}
        </g>
        <rect x={x0} y={y0.toFixed(1)} width={NODE_WIDTH} height={Math.max(1.5, y1 - y0).toFixed(1)} />
      </svg>
      <foreignObject
        x={isSource ? 0 : "68%"}
        y={Math.round((y0 + y1 - GAP) / 2)}
        width={isSource ? "34%" : "32%"}
        height={GAP}
      >
        <div
          title={fullName(named)}
          className={`outline-brand flex h-full items-center rounded -outline-offset-1 group-focus-visible:outline-2 [&_span_span]:line-clamp-3 [&_span_span]:leading-[14px] max-sm:text-[11px] max-sm:[&_span_span]:line-clamp-4 max-sm:[&_span_span]:leading-3 [&>span]:items-center ${isSource ? "justify-end text-right [&>span]:flex-row-reverse" : ""}`}
        >
          <Name of={named} />
        </div>
      </foreignObject>
    </g>
  );
}

function ribbon({ y0 = 0, y1 = 0, width = 0 }: Link): string {
  const [start, middle, end] = [NODE_WIDTH, WIDTH / 2, WIDTH - NODE_WIDTH];
  const half = Math.max(width, 0.6) / 2;
  const at = (x: number, y: number) => `${x} ${y.toFixed(1)}`;
  return (
    `M${at(start, y0 - half)}C${at(middle, y0 - half)} ${at(middle, y1 - half)} ${at(end, y1 - half)}` +
    `L${at(end, y1 + half)}C${at(middle, y1 + half)} ${at(middle, y0 + half)} ${at(start, y0 + half)}Z`
  );
}
