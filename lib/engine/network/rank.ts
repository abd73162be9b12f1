import { DRUG_CLASSES } from "../drugs/classes";
import { range } from "../math/matrix";
import type { Item } from "./cohort";
import { shareOf } from "./counts";
import type { Estimate } from "./hybrid";
import type { Group, Model } from "./model";
import { rankerFor } from "./ranker";
import type { KeyItem, RankedOption, RankResult, Respondent } from "./ranking";
import { answerInWords, isDemographic, type Values } from "./variables";

const KEY_ITEMS_SHOWN = 5;
const WORTH_MENTIONING = 0.05;

export function rank(respondent: Respondent, model: Model): RankResult {
  const { read, check, network, estimate } = rankerFor(model);
  const values = read.ofRespondent(respondent);
  const eligibility = check(values, respondent.age);
  if (eligibility.kind !== "eligible") return eligibility;

  const { basis } = eligibility;
  const { clusters, communities } = model.network;
  const { cluster, chances, community } = network.place(values, basis);
  const match = (id: number) => ({ id, label: clusters[id]!.label, certainty: chances[id]! });
  const second = range(clusters.length)
    .filter((id) => id !== cluster && chances[id]! >= WORTH_MENTIONING)
    .sort((a, b) => chances[b]! - chances[a]!)[0];

  return {
    kind: "ranked",
    ranking: {
      basis,
      answered: model.items
        .filter((item, v) => !isDemographic(item) && !Number.isNaN(values[v]))
        .map(({ id }) => id),
      cluster: {
        ...match(cluster),
        people: clusters[cluster]!.people,
        runnerUp: second === undefined ? null : match(second),
      },
      community: { id: community, label: communities[community]!.label },
      keyItems: basis === "total" ? [] : keyItems(clusters[cluster]!, model.items, values),
      position: network.position(values, cluster),
      options: options(estimate(values), model),
    },
  };
}

/** Where there are more key items than places, those that the person answered are kept. */
function keyItems(cluster: Group, items: readonly Item[], values: Values): KeyItem[] {
  return cluster.keyItems
    .map(({ variable, low, high, typical, beta }) => {
      const item = items[variable]!;
      const { id, label } = item;
      const value = values[variable]!;
      if (Number.isNaN(value)) return { item: id, label, typical, answer: null, matches: null, beta };
      const answer = answerInWords(item, value);
      return { item: id, label, typical, answer, matches: value >= low && value <= high, beta };
    })
    .sort((a, b) => Number(a.answer === null) - Number(b.answer === null))
    .slice(0, KEY_ITEMS_SHOWN)
    .sort((a, b) => b.beta - a.beta);
}

function options(estimates: readonly Estimate[], { counts }: Model): RankedOption[] {
  const { share, interval, people } = estimates[0]!;
  const classes = DRUG_CLASSES.map((option, i) => ({
    option,
    ...estimates[i + 1]!,
    baseRate: shareOf(counts, i + 1),
  }));
  return [
    {
      option: "none",
      share: 1 - share,
      interval: [1 - interval[1], 1 - interval[0]],
      people,
      baseRate: 1 - shareOf(counts, 0),
    },
    ...classes.sort((a, b) => b.share - a.share),
  ];
}
