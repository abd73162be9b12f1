import type { Sitting } from "../../../engine/chart";
import { INSTRUMENTS, ITEMS } from "../../../engine/instruments/definitions";
import type { Instrument } from "../../../engine/instruments/instrument";
import { possibleTotals, totalOfItems } from "../../../engine/instruments/total";
import { DIFFICULTY, type Fragment } from "./fragments";
import { groupBySitting } from "./grouping";
import { totalKey } from "./targets";

export function assembleSittings(fragments: readonly Fragment[]): Sitting[] {
  return Object.values(INSTRUMENTS).flatMap((family) =>
    groupBySitting(fragments.filter((fragment) => fragment.family === family.id)).flatMap((group) =>
      sittingsOf(family, group),
    ),
  );
}

interface Settled {
  readonly value: number | null;
  readonly conflicts: readonly string[];
  /** An amendment changed it. */
  readonly amended: boolean;
  readonly revision: number;
}

/** One value for each item and total: the latest amendment's, and among equals the worse. */
function settle(group: readonly Fragment[]): Map<string, Settled> {
  const claims = new Map<string, { value: number | null; revision: number }[]>();
  for (const { readings, revision } of group) {
    for (const { key, value } of readings) {
      const earlier = claims.get(key) ?? [];
      claims.set(key, earlier);
      earlier.push({ value, revision });
    }
  }

  const settled = new Map<string, Settled>();
  for (const [key, all] of [...claims].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const label = ITEMS.get(key)?.label ?? "Total";
    const understood = all.filter(({ value }) => value !== null);
    const revision = understood.reduce((latest, claim) => Math.max(latest, claim.revision), 0);
    const distinct = (from: typeof all) =>
      [...new Set(from.flatMap(({ value }) => value ?? []))].sort((a, b) => a - b);
    const current = distinct(understood.filter((claim) => claim.revision === revision));
    const replaced = distinct(understood).filter((value) => !current.includes(value));
    const value = current.at(-1) ?? null;

    const conflicts: string[] = [];
    if (current.length > 1)
      conflicts.push(`${label} is recorded as ${current.join(" and ")}. The higher is used.`);
    if (replaced.length > 0)
      conflicts.push(`${label} was amended from ${replaced.join(" and ")} to ${current.join(" and ")}.`);
    if (understood.length < all.length) conflicts.push(`${label}: a recorded value could not be read.`);
    settled.set(key, { value, conflicts, amended: replaced.length > 0, revision });
  }

  // A total from before an item was amended no longer describes the sitting.
  const itemAmendedAt = Math.max(
    0,
    ...[...settled].map(([key, s]) => (s.amended && ITEMS.has(key) ? s.revision : 0)),
  );
  for (const [key, { revision }] of settled)
    if (!ITEMS.has(key) && revision < itemAmendedAt) settled.delete(key);
  for (const instrument of Object.values(INSTRUMENTS)) overruleTotal(instrument, settled);
  return settled;
}

/** A server returns only the amended response, and may leave the total that it derived from the first. */
function overruleTotal(instrument: Instrument, settled: Map<string, Settled>): void {
  const total = settled.get(totalKey(instrument.id));
  if (total === undefined || total.value === null) return;
  const amended = Object.fromEntries(
    [...settled].flatMap(([key, { value, revision }]) =>
      value !== null && revision > total.revision ? [[key, value] as const] : [],
    ),
  );
  const { least, most } = possibleTotals(instrument, amended);
  if (least !== most || least === total.value) return;
  const conflict = `The total was ${total.value} before the answers were amended. They now add up to ${least}.`;
  settled.set(totalKey(instrument.id), { ...total, value: null, conflicts: [...total.conflicts, conflict] });
}

/** Usually one. A short form's total stands alone unless the long form's first items account for it. */
function sittingsOf(long: Instrument, group: readonly Fragment[]): Sitting[] {
  const settled = settle(group);
  const keys = [...settled.keys()];
  if (keys.every((key) => key === DIFFICULTY)) return [];

  const short = Object.values(INSTRUMENTS).find(({ shortFormOf }) => shortFormOf === long.id);
  if (short === undefined) return [sitting(long, keys, settled, group)];

  const shortTotal = totalKey(short.id);
  const shortKeys = keys.filter((key) => key === shortTotal || short.items.some(({ id }) => id === key));
  const names = (instrument: Instrument) => group.some(({ named }) => named?.instrument === instrument.id);
  if (keys.every((key) => key === DIFFICULTY || shortKeys.includes(key))) {
    // A long form that was begun stays one. One that was finished after two items stopped at the screen.
    const stopped =
      shortKeys.length >= short.items.length && !(names(long) && group.some(({ draft }) => draft));
    const isShort = settled.has(shortTotal) || names(short) || stopped;
    return [sitting(isShort ? short : long, keys, settled, group)];
  }

  const longKeys = keys.filter((key) => key !== shortTotal);
  const whole = sitting(long, longKeys, settled, group);
  const stated = settled.get(shortTotal)?.value ?? null;
  const scorable = whole.statedTotal !== null || totalOfItems(long, whole.answers).total !== null;
  if (stated === null || (scorable && stated === totalOfItems(short, whole.answers).total)) return [whole];
  return [whole, sitting(short, shortKeys, settled, group)];
}

function sitting(
  instrument: Instrument,
  keys: readonly string[],
  settled: ReadonlyMap<string, Settled>,
  group: readonly Fragment[],
): Sitting {
  const answers: Record<string, number> = {};
  for (const key of keys) {
    const value = settled.get(key)?.value ?? null;
    if (value !== null && ITEMS.has(key)) answers[key] = value;
  }
  const records = group.filter(
    ({ readings }) => readings.length === 0 || readings.some(({ key }) => keys.includes(key)),
  );
  const dated = records.filter(({ date, readings }) => date !== null && readings.length > 0);
  const editions = records.flatMap(({ named, readings }) => [...(named ? [named] : []), ...readings]);
  return {
    instrument: instrument.id,
    form: editions.find(({ form }) => form !== "standard")?.form ?? "standard",
    date: (dated.find(({ date }) => date?.includes("T")) ?? dated[0] ?? records[0])?.date ?? null,
    draft: records.some(({ draft }) => draft),
    answers,
    statedTotal: settled.get(totalKey(instrument.id))?.value ?? null,
    conflicts: keys.flatMap((key) => settled.get(key)?.conflicts ?? []),
    sources: [...new Set(records.map(({ source }) => source))].sort(),
  };
}
