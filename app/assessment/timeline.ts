import type { Assessment, DatedScore } from "../../lib/engine/assess";
import { shortName } from "../../lib/engine/assessment/medications";
import { addDays, firstDay, lastDay, type IsoDate } from "../../lib/engine/dates";

export interface Point {
  readonly day: IsoDate;
  readonly score: DatedScore;
}

export interface Period {
  readonly from: IsoDate;
  /** `null` for a stopped drug whose stop date is not recorded. */
  readonly to: IsoDate | null;
  readonly current: boolean;
  readonly dailyMg: number | null;
}

export interface Timeline {
  readonly from: IsoDate;
  readonly to: IsoDate;
  /** Each instrument's points, oldest first. */
  readonly series: readonly (readonly [Point, ...Point[]])[];
  readonly drugs: readonly { readonly name: string; readonly periods: readonly Period[] }[];
}

const LONGEST_DAYS = 730;
const SHORTEST_DAYS = 60;

/** The two years up to the latest score, and on to today. `null` when there is nothing to compare. */
export function timelineOf({ scores, medications, date }: Assessment): Timeline | null {
  const dated = scores.flatMap((score) => (score.date === null ? [] : { day: firstDay(score.date), score }));
  const [latest] = dated;
  if (!latest) return null;
  const horizon = addDays(latest.day, -LONGEST_DAYS);
  const to = latest.day > date ? latest.day : date;

  const series = new Map<string, [Point, ...Point[]]>();
  for (const point of dated.filter(({ day }) => day >= horizon)) {
    series.set(point.score.instrument, [point, ...(series.get(point.score.instrument) ?? [])]);
  }

  const drugs = new Map<string, Period[]>();
  for (const medication of medications.filter(({ psychotropic, use }) => psychotropic && use !== "never")) {
    const current = medication.use === "current";
    for (const { start, end, dailyMg } of medication.records) {
      if (start === null || firstDay(start) > to) continue;
      const until = current ? to : end === null ? null : lastDay(end);
      if ((until ?? firstDay(start)) < horizon) continue;
      const name = shortName(medication);
      drugs.set(name, [...(drugs.get(name) ?? []), { from: firstDay(start), to: until, current, dailyMg }]);
    }
  }
  if (drugs.size === 0 && [...series.values()].every(({ length }) => length === 1)) return null;

  const starts = [
    ...[...series.values()].map(([{ day }]) => day),
    ...[...drugs.values()].flat().map(({ from }) => from),
  ];
  const earliest = starts.reduce((a, b) => (a < b ? a : b), addDays(to, -SHORTEST_DAYS));
  return {
    from: earliest < horizon ? horizon : earliest,
    to,
    series: [...series.values()].sort(([a], [b]) => b.score.max - a.score.max),
    drugs: [...drugs].map(([name, periods]) => ({
      name,
      periods: periods.sort((a, b) => a.from.localeCompare(b.from)),
    })),
  };
}
