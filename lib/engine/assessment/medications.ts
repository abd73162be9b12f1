import type { MedicationRecord } from "../chart";
import {
  addDays,
  daysBetween,
  firstDay,
  formatDate,
  lastDay,
  newestFirst,
  type IsoDate,
  type RecordedDate,
} from "../dates";
import { DRUG_CLASSES, type DrugClass } from "../drugs/classes";
import { ingredient } from "../drugs/dictionary";

/** One drug in one status, however many orders and statements record it. */
export interface Medication {
  readonly name: string;
  readonly ingredients: readonly string[];
  readonly classes: readonly DrugClass[];
  readonly psychotropic: boolean;
  readonly identified: boolean;
  readonly status: MedicationRecord["status"];
  readonly use: Use;
  /** Newest first. */
  readonly records: readonly MedicationRecord[];
}

/** `uncertain`: on hold, of unknown status, or still active after its own end date or a reported stop. */
export type Use = "current" | "uncertain" | "past" | "never";

const USE_ORDER: readonly Use[] = ["current", "uncertain", "past", "never"];
const LONGEST_BREAK_DAYS = 30;
const USUAL_SUPPLY_DAYS = 90;

function useOn(
  date: IsoDate,
  { status, start, end }: MedicationRecord,
  reportedStop: IsoDate | undefined,
): Use {
  if (status === "not-taken") return "never";
  if (status === "stopped" || status === "completed") return "past";
  const ended = end !== null && lastDay(end) < date;
  // A stop near the start is a change of dose.
  const contradicted =
    start !== null &&
    reportedStop !== undefined &&
    daysBetween(lastDay(start), reportedStop) > LONGEST_BREAK_DAYS;
  return status === "active" && !ended && !contradicted ? "current" : "uncertain";
}

/** The day on which the patient last said that they had stopped, or were not taking, each drug. */
function reportedStops(records: readonly MedicationRecord[]): Map<string, IsoDate> {
  const stops = new Map<string, IsoDate>();
  for (const { reported, status, ingredients, start, end } of records) {
    const date = end ?? start;
    if (!reported || date === null || (status !== "stopped" && status !== "not-taken")) continue;
    const drug = ingredients.join();
    if (firstDay(date) > (stops.get(drug) ?? "")) stops.set(drug, firstDay(date));
  }
  return stops;
}

function latestStartFirst(a: MedicationRecord, b: MedicationRecord): number {
  return newestFirst({ date: a.start }, { date: b.start });
}

/** Current drugs first, psychotropics before the rest. */
export function listMedications(records: readonly MedicationRecord[], date: IsoDate): Medication[] {
  const byDrug = new Map<string, Medication & { records: MedicationRecord[] }>();
  const stops = reportedStops(records.filter(({ identified }) => identified));
  for (const record of records.toSorted(latestStartFirst)) {
    const use = useOn(date, record, stops.get(record.ingredients.join()));
    const drug =
      record.identified && record.ingredients.length > 0 ? record.ingredients.toSorted() : record.name;
    const key = JSON.stringify([drug, record.status, use, record.topical]);
    const listed = byDrug.get(key);
    if (listed) listed.records.push(record);
    else byDrug.set(key, { use, records: [record], ...describe(record) });
  }
  return [...byDrug.values()].sort(
    (a, b) =>
      USE_ORDER.indexOf(a.use) - USE_ORDER.indexOf(b.use) || Number(b.psychotropic) - Number(a.psychotropic),
  );
}

function describe({ name, ingredients, identified, status, topical }: MedicationRecord) {
  const systemic = topical ? [] : ingredients.flatMap((each) => ingredient(each) ?? []);
  return {
    name,
    ingredients,
    classes: DRUG_CLASSES.filter((drugClass) => systemic.some(({ modelClass }) => modelClass === drugClass)),
    psychotropic: systemic.some(({ psychotropic }) => psychotropic),
    identified,
    status,
  };
}

export function mayBeTaking({ use }: Medication): boolean {
  return use === "current" || use === "uncertain";
}

export function doubtAbout({ use, status, records: [latest] }: Medication): string | null {
  if (use !== "uncertain") return null;
  if (status === "active")
    return latest?.end
      ? `active, but dated to end ${formatDate(latest.end)}`
      : "active, but later reported as stopped";
  return status === "on-hold" ? "on hold" : "status unknown";
}

const SLEEP_DOSE_MG: Readonly<Partial<Record<string, number>>> = {
  trazodone: 100,
  doxepin: 6,
  amitriptyline: 50,
  quetiapine: 100,
};

/** At such a dose the drug is given for sleep or pain, and is not the treatment that its class suggests. */
export function isLowDose(drug: string, dailyMg: number | null): boolean {
  return dailyMg !== null && dailyMg <= (SLEEP_DOSE_MG[drug] ?? 0);
}

export function shortName({ identified, ingredients, name }: Medication): string {
  return identified && ingredients.length > 0 ? ingredients.join(" + ") : name;
}

export function recordsOf(drug: string, medications: readonly Medication[]): MedicationRecord[] {
  return medications
    .filter(({ use, ingredients }) => use !== "never" && ingredients.includes(drug))
    .flatMap(({ records }) => records.filter(({ topical }) => !topical))
    .sort(latestStartFirst);
}

/** When the present course began: refills and dose changes are followed back to the last break. */
export function courseStart(drug: string, medications: readonly Medication[]): RecordedDate | null {
  let since: RecordedDate | null = null;
  for (const { start, end, status } of recordsOf(drug, medications)) {
    if (start === null) continue;
    const stillOpen = status === "active" && end === null;
    // With no stop date, an old order is taken to have covered one usual supply. That date is never shown.
    const covered = end === null ? addDays(firstDay(start), USUAL_SUPPLY_DAYS) : lastDay(end);
    const reaches: boolean = since !== null && daysBetween(covered, firstDay(since)) <= LONGEST_BREAK_DAYS;
    if (stillOpen || reaches || (since === null && status === "active")) since = start;
  }
  return since;
}
