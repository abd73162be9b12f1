import type { RecordedDate } from "../../engine/dates";
import { object, recordedDate, type Element } from "./elements";

export function observationDate(observation: Element): RecordedDate | null {
  const period = object(observation.effectivePeriod);
  return (
    recordedDate(observation.effectiveDateTime) ??
    recordedDate(observation.effectiveInstant) ??
    recordedDate(period.start) ??
    recordedDate(period.end) ??
    recordedDate(observation.issued)
  );
}

/** The `value[x]` of an Observation, a component or an answer, whatever its type. */
export function valuesOf(element: Element): unknown[] {
  const values: unknown[] = [];
  for (const name in element) {
    if (name.startsWith("value") && element[name] !== null && element[name] !== undefined)
      values.push(element[name]);
  }
  return values;
}
