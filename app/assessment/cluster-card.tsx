import type { Model } from "../../lib/engine/network/model";
import type { KeyItem, Ranking } from "../../lib/engine/network/ranking";
import { count, percent } from "../../lib/engine/report/wording";
import { NetworkMap } from "./network-map";

const KEY_ITEMS_SHOWN = 5;
const RUNNER_UP_FROM = 0.15;

export function ClusterCard({ ranking, model }: { ranking: Ranking; model: Model }) {
  const { cluster, keyItems, basis } = ranking;
  const { runnerUp } = cluster;
  return (
    <section aria-labelledby="cluster" className="card space-y-2">
      <h2 id="cluster" className="card-title">
        Symptom cluster
      </h2>
      <div>
        <p className="text-base leading-snug font-semibold">{cluster.label}</p>
        <p className="text-muted text-xs">
          {percent(cluster.certainty)} likely from these answers
          {runnerUp &&
            runnerUp.certainty >= RUNNER_UP_FROM &&
            `; or “${runnerUp.label}”, ${percent(runnerUp.certainty)}`}
          . A cluster is not a diagnosis.
        </p>
      </div>
      {basis === "total" && <p>Placed from the total alone, so there are no key items to compare.</p>}
      {keyItems.length > 0 && <KeyItems items={keyItems.slice(0, KEY_ITEMS_SHOWN)} />}
      <figure>
        <NetworkMap ranking={ranking} model={model} />
        <figcaption className="text-muted text-xs">
          <b className="text-ink font-semibold">Ringed: this patient.</b> In color: this cluster,{" "}
          {count(cluster.people)} of {count(model.people)} people. Each dot pools people who answered alike.
        </figcaption>
      </figure>
    </section>
  );
}

function KeyItems({ items }: { items: readonly KeyItem[] }) {
  return (
    <table className="w-full text-left">
      <thead className="text-muted text-xs">
        <tr>
          <th scope="col" className="font-normal">
            Key item, and its usual answer
          </th>
          <th scope="col" className="text-right font-normal">
            This patient
          </th>
        </tr>
      </thead>
      <tbody className="divide-line border-line divide-y border-t">
        {items.map(({ item, label, typical, answer, matches }) => (
          <tr key={item + typical}>
            <th scope="row" className="py-1 pr-2 leading-tight font-medium">
              {label} <span className="text-muted block text-xs font-normal">{typical}</span>
            </th>
            <td
              className={`w-[10.5rem] text-right leading-tight ${answer === null ? "text-muted italic" : matches ? "text-brand font-semibold" : ""}`}
            >
              {answer ?? "Not answered"}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
