import { courseStart, doubtAbout, mayBeTaking, type Medication } from "../assessment/medications";
import type { Chart, Condition, Measurement, Section } from "../chart";
import { addDays, formatDate, lastDay, newestFirst, type IsoDate, type RecordedDate } from "../dates";
import type { Ingredient, Tag } from "../drugs/classes";
import { ingredient } from "../drugs/dictionary";
import type { Score } from "../instruments/instrument";
import { findDiagnosis, isUnmapped, type DiagnosisId } from "./diagnoses";
import { ABSENT, anyOf, found, unknown, type Signal } from "./rule";

/** One ingredient of one medication. */
export interface Drug extends Ingredient {
  readonly medication: Medication;
}

export type DrugTest = (drug: Drug) => boolean;

export function tagged(...tags: readonly Tag[]): DrugTest {
  return (drug) => tags.some((tag) => drug.tags.includes(tag));
}

export function named(...names: readonly string[]): DrugTest {
  return (drug) => names.includes(drug.name);
}

export function withDate(text: string, date: RecordedDate | null): string {
  return date === null ? text : `${text} (${formatDate(date)})`;
}

export const SECTION_NAMES: Readonly<Record<Section, string>> = {
  patient: "the patient's record",
  questionnaires: "the full list of questionnaires",
  medications: "the full medication list",
  conditions: "the full problem list",
  allergies: "the full allergy list",
  measurements: "the full list of labs and vitals",
};

/** The questions that rules ask of a chart. Each answer keeps "no" apart from "not known". */
export class Facts {
  /** Taken now or possibly now: a rule would rather warn of a drug on hold than miss it. */
  readonly drugs: readonly Drug[];
  readonly pastDrugs: readonly Drug[];
  /** Why `drugs` may be incomplete. */
  readonly otherDrugs: Signal;
  /** Why the problem list may hold more than it seems to. */
  readonly otherDiagnoses: Signal;
  private readonly diagnoses = new Map<DiagnosisId, readonly Condition[]>();
  private readonly daysAgo = new Map<number, IsoDate>();

  constructor(
    readonly chart: Chart,
    readonly date: IsoDate,
    readonly age: number | null,
    readonly scores: readonly Score[],
    readonly medications: readonly Medication[],
  ) {
    const drugs = medications
      .filter(({ records }) => records.some(({ topical }) => !topical))
      .flatMap((medication) =>
        medication.ingredients
          .flatMap((name) => ingredient(name) ?? [])
          .map((drug) => ({ medication, ...drug })),
      );
    this.drugs = drugs.filter(({ medication }) => mayBeTaking(medication));
    this.pastDrugs = drugs.filter(({ medication }) => medication.use === "past");
    const unidentified = medications.filter(
      (medication) => mayBeTaking(medication) && !medication.identified,
    );
    this.otherDiagnoses = anyOf(
      this.unread("conditions"),
      ...chart.conditions
        .filter(isUnmapped)
        .map(({ text }) => unknown(`the diagnosis in SNOMED code ${text}`)),
    );
    this.otherDrugs = anyOf(
      this.unread("medications"),
      ...unidentified.map(({ name }) => unknown(`the drug in "${name}"`)),
    );
  }

  unread(section: Section): Signal {
    return this.chart.gaps.some((gap) => gap.section === section) ? unknown(SECTION_NAMES[section]) : ABSENT;
  }

  /** An undated record may be today's. */
  isWithin(days: number, date: RecordedDate | null): boolean {
    if (date === null || days === Infinity) return true;
    const earliest = this.daysAgo.get(days) ?? addDays(this.date, -days);
    this.daysAgo.set(days, earliest);
    return lastDay(date) >= earliest;
  }

  aged(test: (age: number) => boolean): Signal {
    if (this.age === null) return unknown("the birth date");
    return test(this.age) ? found(`Age ${this.age}`) : ABSENT;
  }

  /** Newest first. */
  recordsOf(id: DiagnosisId): readonly Condition[] {
    const records = this.diagnoses.get(id) ?? findDiagnosis(id, this.chart.conditions).sort(newestFirst);
    this.diagnoses.set(id, records);
    return records;
  }

  diagnosed(id: DiagnosisId, withinDays = Infinity): Signal {
    const latest = this.recordsOf(id).find(({ date }) => this.isWithin(withinDays, date));
    return latest ? found(withDate(latest.text, latest.date)) : this.otherDiagnoses;
  }

  taking(test: DrugTest): Signal {
    return anyOf(...this.drugs.filter(test).map((drug) => found(takes(drug), drug.name)), this.otherDrugs);
  }

  isNew({ name }: Drug, days: number): boolean {
    const since = courseStart(name, this.medications);
    return since !== null && this.isWithin(days, since);
  }

  /** The worst of the latest day's. */
  latest(kind: Measurement["kind"]): Measurement | undefined {
    const all = this.chart.measurements.filter((measurement) => measurement.kind === kind).sort(newestFirst);
    const sameDay = all
      .filter(({ date }) => date?.slice(0, 10) === all[0]?.date?.slice(0, 10))
      .sort((a, b) => a.value - b.value);
    return sameDay.at(kind === "egfr" ? 0 : -1);
  }
}

function takes({ name, medication }: Drug): string {
  const doubt = doubtAbout(medication);
  return doubt === null ? `Takes ${name}` : `May take ${name} (${doubt})`;
}
