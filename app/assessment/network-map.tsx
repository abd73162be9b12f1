import { mapOf } from "../../lib/engine/network/map";
import type { Model } from "../../lib/engine/network/model";
import type { Ranking } from "../../lib/engine/network/ranking";

const WIDTH = 340;
const HEIGHT = 190;
const MARGIN = 12;
const FEW_NODES = 100;

function place({ x, y }: { x: number; y: number }): [number, number] {
  return [Math.round(MARGIN + x * (WIDTH - 2 * MARGIN)), Math.round(MARGIN + y * (HEIGHT - 2 * MARGIN))];
}

/** One path of zero-length strokes is a tenth the size of a circle for each node. */
function dots(nodes: readonly { x: number; y: number }[]): string {
  return [...new Set(nodes.map((node) => `M${place(node).join(" ")}h0`))].join("");
}

export function NetworkMap({ ranking: { cluster, position }, model }: { ranking: Ranking; model: Model }) {
  const { nodes } = mapOf(model);
  const [x, y] = place(position);
  return (
    <svg
      role="img"
      aria-label={`Map of the symptom network, with this patient in the cluster “${cluster.label}”`}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      className="bg-page mb-1 max-h-36 md:max-h-48 w-full rounded-md"
    >
      <g strokeWidth={nodes.length < FEW_NODES ? 10 : 3.5} strokeLinecap="round">
        <path d={dots(nodes.filter((node) => node.cluster !== cluster.id))} stroke="#bcc7cd" />
        <path d={dots(nodes.filter((node) => node.cluster === cluster.id))} stroke="#3d9bb0" />
      </g>
      <circle cx={x} cy={y} r={10} strokeWidth={1.5} className="stroke-ink fill-none" />
      <circle cx={x} cy={y} r={4.5} strokeWidth={1.5} className="fill-ink stroke-white" />
    </svg>
  );
}
