import type { Chart, MedicationRecord } from "../chart";
import { firstDay, type IsoDate, type RecordedDate } from "../dates";

/**
 * The chart as it stood at the end of a past day. A live launch never calls this: an answer stamped in another time
 * zone can carry tomorrow's date, and must still be seen.
 */
export function chartAsOf(chart: Chart, day: IsoDate): Chart {
  const isLater = (date: RecordedDate | null) => date !== null && firstDay(date) > day;
  const known = <T extends { date: RecordedDate | null }>(records: readonly T[]) =>
    records.filter(({ date }) => !isLater(date));
  const asItWas = (record: MedicationRecord): MedicationRecord =>
    (record.status === "stopped" || record.status === "completed") && isLater(record.end)
      ? { ...record, status: "active", end: null }
      : record;
  return {
    ...chart,
    sittings: known(chart.sittings),
    answers: known(chart.answers),
    unrecognised: known(chart.unrecognised),
    conditions: known(chart.conditions),
    allergies: known(chart.allergies),
    measurements: known(chart.measurements),
    medications: chart.medications.filter(({ start }) => !isLater(start)).map(asItWas),
  };
}
