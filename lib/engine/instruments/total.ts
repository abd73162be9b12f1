import type { Sitting } from "../chart";
import type { Instrument, Score } from "./instrument";

type Answers = Sitting["answers"];

export type Total = Pick<Score, "total" | "basis" | "conflicts">;

/** The least and the most that an instrument can total, given the answers at hand. */
export function possibleTotals(instrument: Instrument, answers: Answers): { least: number; most: number } {
  let least = 0;
  let most = instrument.max;
  for (const { id, options } of instrument.items) {
    const answer = answers[id];
    if (answer === undefined) continue;
    least += answer;
    most -= options.length - 1 - answer;
  }
  return { least, most };
}

/** What the items alone give: their sum, or their mean scaled up when few enough are missing. */
export function totalOfItems(instrument: Instrument, answers: Answers): Omit<Total, "conflicts"> {
  const { items, maxMissing, gate } = instrument;
  if (maxMissing === null) return { total: null, basis: "none" };
  const answered = items.filter(({ id }) => answers[id] !== undefined).length;
  const sum = possibleTotals(instrument, answers).least;
  const endedAtGate = gate !== undefined && answers[gate] === 0 && sum === 0;
  if (answered === items.length || endedAtGate) return { total: sum, basis: "summed" };
  if (items.length - answered > maxMissing) return { total: null, basis: "none" };
  return { total: Math.round((sum * items.length) / answered), basis: "prorated" };
}

/** A stated total stands in for missing items. Where the items rule it out, the higher of the two counts. */
export function reconcileTotal(instrument: Instrument, answers: Answers, stated: number | null): Total {
  const fromItems = totalOfItems(instrument, answers);
  if (stated === null || instrument.max === 0) return { conflicts: [], ...fromItems };

  const { least, most } = possibleTotals(instrument, answers);
  if (stated >= least && stated <= most) {
    const confirmed = fromItems.basis === "summed" && fromItems.total === stated;
    return { total: stated, basis: confirmed ? "summed" : "stated", conflicts: [] };
  }

  const bound = least === most ? `${least}` : stated < least ? `at least ${least}` : `at most ${most}`;
  const conflicts = [`The stated total is ${stated}, but the items add up to ${bound}. The higher is used.`];
  if (stated > most) return { total: stated, basis: "stated", conflicts };
  return fromItems.total === null
    ? { total: least, basis: "summed", conflicts }
    : { ...fromItems, conflicts };
}
