import { daysBetween, firstDay, newestFirst, type IsoDate, type RecordedDate } from "../dates";
import { DRUG_CLASSES, type DrugClass } from "../drugs/classes";
import { ingredient } from "../drugs/dictionary";
import type { Score } from "../instruments/instrument";
import { courseStart, isLowDose, recordsOf, type Medication } from "./medications";

export interface Course {
  readonly drug: string;
  readonly drugClass: DrugClass;
  readonly start: RecordedDate | null;
  /** `null` while the course runs, or when no record states it. */
  readonly end: RecordedDate | null;
  readonly dailyMg: number | null;
}

export interface Reading {
  readonly total: number;
  readonly date: RecordedDate;
}

export type Response =
  | { readonly kind: "unmeasured" }
  | { readonly kind: "no-baseline"; readonly latest: Reading }
  | {
      readonly kind: "remission" | "response" | "improved" | "unchanged" | "worse" | "relapsing";
      /** When relapsing, the best reading since the start. */
      readonly baseline: Reading;
      readonly latest: Reading;
    };

export interface Treatment {
  /** The first is the one that `response` is measured against. */
  readonly current: readonly [Course, ...Course[]];
  readonly response: Response;
}

const BASELINE_DAYS = { before: 60, after: 14 };
const REMISSION_BELOW = 5;
const RELIABLE_CHANGE = 6;

function classedDrugs(medications: readonly Medication[]) {
  const names = new Set(
    medications.flatMap(({ classes, ingredients }) => (classes.length > 0 ? ingredients : [])),
  );
  return [...names].flatMap((drug) => {
    const drugClass = ingredient(drug)?.modelClass;
    return drugClass ? { drug, drugClass } : [];
  });
}

function newestCourseFirst(a: Course, b: Course): number {
  return newestFirst({ date: a.start }, { date: b.start });
}

/** `null` when no drug of the four classes is current. */
export function currentTreatment(
  medications: readonly Medication[],
  scores: readonly Score[],
  date: IsoDate,
): Treatment | null {
  const taken = medications.filter(({ use }) => use === "current");
  const [main, ...others] = classedDrugs(taken)
    .map(({ drug, drugClass }): Course => {
      const dailyMg = recordsOf(drug, taken)[0]?.dailyMg ?? null;
      return { drug, drugClass, start: courseStart(drug, medications), end: null, dailyMg };
    })
    .sort(
      (a, b) =>
        Number(isLowDose(a.drug, a.dailyMg)) - Number(isLowDose(b.drug, b.dailyMg)) ||
        DRUG_CLASSES.indexOf(a.drugClass) - DRUG_CLASSES.indexOf(b.drugClass) ||
        newestCourseFirst(a, b),
    );
  return main ? { current: [main, ...others], response: measureResponse(scores, main.start, date) } : null;
}

/** Drugs of the four classes that were stopped and not taken up again, newest first. */
export function earlierTrials(medications: readonly Medication[]): Course[] {
  const past = medications.filter(({ use }) => use === "past");
  const resumed = medications.flatMap(({ use, ingredients }) => (use === "current" ? ingredients : []));
  return classedDrugs(past)
    .filter(({ drug }) => !resumed.includes(drug))
    .map((drug): Course => {
      const records = recordsOf(drug.drug, past);
      const start = records.findLast((record) => record.start !== null)?.start ?? null;
      return { ...drug, start, end: records[0]?.end ?? null, dailyMg: records[0]?.dailyMg ?? null };
    })
    .sort(newestCourseFirst);
}

function measureResponse(scores: readonly Score[], start: RecordedDate | null, today: IsoDate): Response {
  const readings = scores.flatMap(({ instrument, draft, total, date }) =>
    instrument === "phq9" && !draft && total !== null && date !== null ? { total, date } : [],
  );
  const [latest, ...earlier] = readings;
  if (!latest) return { kind: "unmeasured" };
  if (start === null) return { kind: "no-baseline", latest };

  const dayOfCourse = ({ date }: Reading) => daysBetween(firstDay(start), firstDay(date));
  if (dayOfCourse(latest) <= 0 || firstDay(start) > today) return { kind: "unmeasured" };
  const [baseline] = earlier
    .filter(
      (reading) =>
        dayOfCourse(reading) >= -BASELINE_DAYS.before && dayOfCourse(reading) <= BASELINE_DAYS.after,
    )
    .sort((a, b) => Math.abs(dayOfCourse(a)) - Math.abs(dayOfCourse(b)));
  if (!baseline) return { kind: "no-baseline", latest };

  const byTotals = compare(baseline.total, latest.total);
  const selfHarm = scores.some((score) => score.date === latest.date && score.selfHarm.kind === "positive");
  const kind = byTotals === "remission" && selfHarm ? "response" : byTotals;
  const [best] = earlier.slice(0, earlier.indexOf(baseline)).sort((a, b) => a.total - b.total);
  const hasSlipped = kind !== "worse" && best !== undefined && latest.total - best.total >= RELIABLE_CHANGE;
  return hasSlipped ? { kind: "relapsing", baseline: best, latest } : { kind, baseline, latest };
}

function compare(baseline: number, latest: number) {
  if (baseline < REMISSION_BELOW) return latest - baseline >= RELIABLE_CHANGE ? "worse" : "unchanged";
  if (latest <= baseline / 2) return latest < REMISSION_BELOW ? "remission" : "response";
  if (baseline - latest >= RELIABLE_CHANGE) return "improved";
  return latest - baseline >= RELIABLE_CHANGE ? "worse" : "unchanged";
}
