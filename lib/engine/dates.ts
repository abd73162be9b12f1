/** A calendar day, `YYYY-MM-DD`. */
export type IsoDate = string;

/** A date as the chart recorded it: a year, a month, a day, or an instant with its offset. */
export type RecordedDate = string;

const MS_PER_DAY = 86_400_000;

export function isIsoDate(text: string): boolean {
  const time = Date.parse(text);
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(time) && toIsoDate(time) === text;
}

function toIsoDate(time: number): IsoDate {
  return new Date(time).toISOString().slice(0, 10);
}

/** The day on the recorder's own calendar. A year or a month alone gives its first day. */
export function firstDay(date: RecordedDate): IsoDate {
  return date.length >= 10 ? date.slice(0, 10) : `${date}-01-01`.slice(0, 10);
}

/** As `firstDay`, but a year or a month alone gives its last day. */
export function lastDay(date: RecordedDate): IsoDate {
  if (date.length >= 10) return date.slice(0, 10);
  const [year, month = "12"] = date.split("-");
  return toIsoDate(Date.UTC(Number(year), Number(month), 0));
}

export function daysBetween(from: IsoDate, to: IsoDate): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / MS_PER_DAY);
}

export function addDays(date: IsoDate, days: number): IsoDate {
  return toIsoDate(Date.parse(date) + days * MS_PER_DAY);
}

/** Whole years. A birth date without its day gives the older of the possible ages. */
export function ageOn(birthDate: RecordedDate, date: IsoDate): number {
  const born = firstDay(birthDate);
  const years = Number(date.slice(0, 4)) - Number(born.slice(0, 4));
  return date.slice(5) < born.slice(5) ? years - 1 : years;
}

/** Sorts newest first, with undated records last. */
export function newestFirst(a: { date: RecordedDate | null }, b: { date: RecordedDate | null }): number {
  if (a.date === null || b.date === null) return Number(a.date === null) - Number(b.date === null);
  const areDays = a.date.length === 10 && b.date.length === 10;
  if (areDays) return Number(a.date < b.date) - Number(a.date > b.date);
  return Date.parse(b.date) - Date.parse(a.date);
}

/** The newest record for each key, newest first. */
export function latestOfEach<T extends { date: RecordedDate | null }>(
  records: readonly T[],
  keyOf: (record: T) => string,
): T[] {
  const latest = new Map<string, T>();
  for (const record of records.toSorted(newestFirst)) {
    if (!latest.has(keyOf(record))) latest.set(keyOf(record), record);
  }
  return [...latest.values()];
}

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/** "Mar 4, 2026". The month is spelled, so that no reader takes it for the day. */
export function formatDate(date: RecordedDate | null): string {
  if (date === null) return "undated";
  const [year = "", month, day] = date.slice(0, 10).split("-");
  const monthName = MONTHS[Number(month) - 1];
  if (monthName === undefined) return year;
  return day === undefined ? `${monthName} ${year}` : `${monthName} ${Number(day)}, ${year}`;
}
