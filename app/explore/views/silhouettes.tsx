import type { Model } from "../../../lib/engine/network/model";
import { Curve } from "../charts/curve";
import { Figure, Lacking } from "../charts/figure";
import type { Choices } from "../choices";
import { GROUP_KINDS } from "../groups";

const SETTINGS = { clusters: "Number of clusters, k", communities: "Louvain’s resolution" };

export function Silhouettes({ model: { network }, by }: { model: Model; by: Choices["by"] }) {
  const title = `Silhouette of ${by}`;
  const runs = network.silhouettes[by];
  const ranked = runs.toSorted((a, b) => b.silhouette - a.silhouette);
  const [best] = ranked;
  if (!best) return <Lacking title={title}>The model holds no curve.</Lacking>;
  const size = network[by].length;
  const kept = ranked.find(({ groups }) => groups === size);
  const peak = `The score peaks at ${best.silhouette.toFixed(2)} with ${best.groups} ${best.groups === 1 ? GROUP_KINDS[by].one : by}`;
  return (
    <Figure
      title={title}
      reading={kept === best ? `${peak}, as many as the model has.` : `${peak}. The model has ${size}.`}
      note={
        by === "clusters"
          ? "Near 1, groups lie well apart; near 0, they blend. A peak at two or three mostly restates severity, so training looks for more."
          : "A higher resolution splits the graph of neighbors into more communities."
      }
      table={{
        columns: [SETTINGS[by], "Groups", "Silhouette"],
        rows: runs.map(({ setting, groups, silhouette }) => [
          String(setting),
          String(groups),
          silhouette.toFixed(3),
        ]),
      }}
    >
      <Curve
        label={`${title}, for each setting tried`}
        axis={SETTINGS[by]}
        points={runs.map((run) => ({
          x: run.setting,
          y: run.silhouette,
          note: run === kept ? `${size} groups` : undefined,
        }))}
      />
    </Figure>
  );
}
