import { INSTRUMENTS } from "../instruments/definitions";
import type { InstrumentId } from "../instruments/instrument";
import { range } from "../math/matrix";
import type { Cohort } from "../network/cohort";
import { totalsOf, valueReader } from "../network/variables";
import type { GroupResult } from "./evaluation";

export interface Subgroup extends Pick<GroupResult, "by" | "label"> {
  readonly rows: readonly number[];
}

const AGE_BANDS = [0, 18, 30, 45, 65];
const POSITIVE_PHQ9 = 10;
/** Past these, the rarer entries of a race column are pooled. */
const MOST_RACES = 12;
const NOT_RECORDED = "Not recorded";

/**
 * Everyone, those with a PHQ-9 of 10 or more, then the groups by age, sex, race and severity that have anyone
 * in them. A group's rows are places in `people`, which are rows of the cohort.
 */
export function subgroupsOf(cohort: Cohort, people: readonly number[]): Subgroup[] {
  const read = valueReader(cohort.items);
  const values = people.map((row) => read.ofRow(cohort, row));
  const answersTo = (id: string) => {
    const variable = cohort.items.findIndex((item) => item.id === id);
    return values.map((own) => own[variable] ?? NaN);
  };
  const totalsOn = (id: InstrumentId) => {
    const summed = totalsOf(cohort.items).find(({ instrument }) => instrument === id);
    return people.map((row, i) =>
      Math.round((summed ? values[i]![summed.variable] : cohort.totals[id]?.[row]) ?? NaN),
    );
  };

  const everyone = range(people.length);
  const split = (by: Subgroup["by"], labels: readonly string[], places: readonly number[]): Subgroup[] => {
    const groups = labels.map((label, at) => ({ by, label, rows: everyone.filter((i) => places[i] === at) }));
    const unplaced = everyone.filter((i) => labels[places[i]!] === undefined);
    if (unplaced.length === everyone.length) return [];
    return [...groups, { by, label: NOT_RECORDED, rows: unplaced }].filter(({ rows }) => rows.length > 0);
  };
  const banded = (by: Subgroup["by"], name: string, starts: readonly number[], numbers: readonly number[]) =>
    split(
      by,
      starts.map(
        (from, i) => `${name} ${from}${i + 1 < starts.length ? `-${starts[i + 1]! - 1}` : " or more"}`,
      ),
      numbers.map((number) => starts.findLastIndex((from) => number >= from)),
    );

  const phq9 = totalsOn("phq9");
  const positive = {
    by: "overall" as const,
    label: `PHQ-9 of ${POSITIVE_PHQ9} or more`,
    rows: everyone.filter((i) => phq9[i]! >= POSITIVE_PHQ9),
  };
  const scale = [INSTRUMENTS.phq9, ...Object.values(INSTRUMENTS)].find(
    ({ id, bands }) => bands.length > 0 && totalsOn(id).some(Number.isFinite),
  );
  const races = racesOf(people.map((row) => cohort.race?.[row] ?? null));
  return [
    { by: "overall", label: "Everyone", rows: everyone },
    ...(phq9.some(Number.isFinite) ? [positive] : []),
    ...banded("age", "Age", AGE_BANDS, answersTo("age")),
    ...split("sex", ["Male", "Female"], answersTo("sex")),
    ...split("race", races.labels, races.places),
    ...(scale
      ? banded(
          "severity",
          scale.name,
          scale.bands.map(({ from }) => from),
          totalsOn(scale.id),
        )
      : []),
  ];
}

/** Commonest first. */
function racesOf(entries: readonly (string | null)[]) {
  const people = new Map<string, number>();
  for (const race of entries) if (race !== null) people.set(race, (people.get(race) ?? 0) + 1);
  const kept = [...people.keys()].sort((a, b) => people.get(b)! - people.get(a)!).slice(0, MOST_RACES);
  return {
    labels: [...kept, "All rarer entries"],
    places: entries.map((race) =>
      race === null ? NaN : kept.includes(race) ? kept.indexOf(race) : kept.length,
    ),
  };
}
