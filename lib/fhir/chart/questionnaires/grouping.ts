import { firstDay, newestFirst, type RecordedDate } from "../../../engine/dates";
import { INSTRUMENTS } from "../../../engine/instruments/definitions";
import { possibleTotals } from "../../../engine/instruments/total";
import type { Fragment } from "./fragments";
import { familyOf, totalKey } from "./targets";

const MINUTE = 60_000;
/** A nurse files a flowsheet's rows within this. */
const ONE_ENTRY = 15 * MINUTE;
/** One record may be dated in UTC and another locally, on either side of midnight. */
const ONE_VISIT = 6 * 60 * MINUTE;
/** From midnight UTC to the next midnight on the Pacific coast. */
const END_OF_LOCAL_DAY = 32 * 60 * MINUTE;
/** Linked records may be dated in different zones, or filed the next day. */
const LINK_REACH = 48 * 60 * MINUTE;
/** How many earlier groups a record is compared with, which keeps the work linear. */
const LOOK_BACK = 8;

interface Group {
  readonly fragments: Fragment[];
  readonly date: RecordedDate | null;
  readonly time: number;
  /** The highest value of each item and total. */
  readonly values: Map<string, number>;
}

/** Sorts the fragments of one family of instruments into sittings, whatever order they come in. */
export function groupBySitting(fragments: readonly Fragment[]): Fragment[][] {
  const finished = gather(fragments.filter(({ draft }) => !draft));
  const finishedOn = new Map<string | null, Group[]>();
  for (const group of finished) {
    const sameDay = finishedOn.get(dayOf(group)) ?? [];
    if (sameDay.length < LOOK_BACK) finishedOn.set(dayOf(group), [...sameDay, group]);
  }
  // A draft stays until a finished sitting says everything that it says.
  const drafts = gather(fragments.filter(({ draft }) => draft)).filter(
    (draft) =>
      !finishedOn
        .get(dayOf(draft))
        ?.some(({ values }) => [...draft.values].every(([k, v]) => values.get(k) === v)),
  );
  return [...finished, ...drafts].map((group) => group.fragments);
}

function gather(fragments: readonly Fragment[]): Group[] {
  const ordered = fragments
    .map((fragment) => ({
      fragments: [fragment],
      date: fragment.date,
      time: timeOf(fragment),
      values: valuesOf(fragment),
    }))
    .sort(oldestFirst);
  const rules = [
    (a: Group, b: Group) => a.time === b.time && !areSeparateForms(a, b),
    (a: Group, b: Group) => Math.abs(a.time - b.time) <= ONE_ENTRY && !contradict(a, b),
    (a: Group, b: Group) => isOneVisit(a, b) && !contradict(a, b) && addUp(a, b),
  ];
  return rules.reduce(mergeNeighbours, mergeLinked(ordered));
}

function oldestFirst(a: Group, b: Group): number {
  const byTime = a.date === null || b.date === null ? newestFirst(a, b) : a.time - b.time;
  if (byTime !== 0) return byTime;
  const [first, second] = [a.fragments[0]?.source ?? "", b.fragments[0]?.source ?? ""];
  if (first !== second) return first < second ? -1 : 1;
  return JSON.stringify(a.fragments) < JSON.stringify(b.fragments) ? -1 : 1;
}

/** NaN when undated, so that it is near nothing. */
function timeOf({ date }: Fragment): number {
  return Date.parse(date ?? "");
}

function dayOf({ date }: Group): string | null {
  return date === null || date.length < 10 ? date : firstDay(date);
}

function isOneVisit(a: Group, b: Group): boolean {
  const areTimed = [a, b].every(({ date }) => date?.includes("T"));
  if (dayOf(a) === dayOf(b)) return true;
  if (areTimed) return Math.abs(a.time - b.time) <= ONE_VISIT;
  // An American evening is the next day in UTC.
  return a.date?.length === 10 && /(Z|\+00:00)$/.test(b.date ?? "") && b.time - a.time <= END_OF_LOCAL_DAY;
}

function valuesOf({ readings }: Fragment): Map<string, number> {
  const values = new Map<string, number>();
  for (const { key, value } of readings) if (value !== null) keepHigher(values, key, value);
  return values;
}

function keepHigher(values: Map<string, number>, key: string, value: number): void {
  values.set(key, Math.max(value, values.get(key) ?? 0));
}

function absorb(group: Group, other: Group): void {
  for (const fragment of other.fragments) group.fragments.push(fragment);
  for (const [key, value] of other.values) keepHigher(group.values, key, value);
}

/** Joins a panel, its members, the response they derive from and its amendments. One fragment a group. */
function mergeLinked(groups: readonly Group[]): Group[] {
  const parents = groups.map((_, index) => index);
  const rootOf = (start: number) => {
    let index = start;
    for (let parent = parents[index] ?? index; parent !== index; parent = parents[index] ?? index) {
      index = parents[index] = parents[parent] ?? parent;
    }
    return index;
  };
  const lastWith = new Map<string, number>();
  groups.forEach(({ fragments: [fragment], time }, index) => {
    for (const link of fragment?.links ?? []) {
      const earlier = lastWith.get(link) ?? index;
      lastWith.set(link, index);
      // Files from different systems reuse ids, so a link alone does not join records that are far apart.
      if (time - (groups[earlier]?.time ?? time) > LINK_REACH && !fragment?.revision) continue;
      const roots = [rootOf(earlier), rootOf(index)];
      parents[Math.max(...roots)] = Math.min(...roots);
    }
  });
  return groups.filter((group, index) => {
    const root = groups[rootOf(index)] ?? group;
    if (root !== group) absorb(root, group);
    return root === group;
  });
}

function mergeNeighbours(groups: readonly Group[], belongTogether: (a: Group, b: Group) => boolean): Group[] {
  const merged: Group[] = [];
  for (const group of groups) {
    const home = merged.slice(-LOOK_BACK).findLast((earlier) => belongTogether(earlier, group));
    if (home === undefined) merged.push(group);
    else absorb(home, group);
  }
  return merged;
}

function contradict(a: Group, b: Group): boolean {
  for (const [key, value] of b.values) if ((a.values.get(key) ?? value) !== value) return true;
  return false;
}

/** Two filled-in forms that differ, and share only a day with no time, are two sittings. */
function areSeparateForms(a: Group, b: Group): boolean {
  const untimed = [a, b].some(({ date }) => (date?.length ?? 0) <= 10);
  const amends = () => [a, b].some(({ fragments: [first] }) => first?.revision);
  return untimed && a.values.size > 2 && b.values.size > 2 && contradict(a, b) && !amends();
}

/** Whether the items in either group allow the totals in the other. */
function addUp(a: Group, b: Group): boolean {
  const answers = Object.fromEntries([...a.values, ...b.values]);
  return Object.values(INSTRUMENTS).every((instrument) => {
    const key = totalKey(instrument.id);
    const total = answers[key];
    if (total === undefined) return true;
    const items = familyOf(instrument.id).items;
    const apart = [a, b].some(({ values }) => !values.has(key) && items.some(({ id }) => values.has(id)));
    const { least, most } = possibleTotals(instrument, answers);
    return !apart || (total >= least && total <= most);
  });
}
