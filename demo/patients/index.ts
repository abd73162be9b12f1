import type { Resource } from "@medplum/fhirtypes";
import { addDays, type IsoDate } from "../../lib/engine/dates";
import { failingSearchTag, showsTag } from "../tags";
import { CASES } from "./cases";
import { patient } from "./history";

export * from "./forms";
export * from "./history";
export * from "./medications";
export * from "./scores";

/** Every demo patient with their chart, dated back from `today` so that each shows the same state on any day. */
export function syntheticPatients(today: IsoDate): Resource[] {
  const daysAgo = (days: number) => addDays(today, -days);
  return CASES.flatMap(({ id, given, gender, age, shows, failingSearch, chart }, index) => {
    // Birthdays are spread over the year, and none is near today.
    const birthDate = daysAgo(Math.round(age * 365.25) + 30 + index * 21);
    const tags = [showsTag(shows), ...(failingSearch === undefined ? [] : [failingSearchTag(failingSearch)])];
    return [
      patient({ id, given, gender, birthDate, mrn: `SYN-${1001 + index}`, tags }),
      ...numbered(id, chart(id, daysAgo)),
    ];
  });
}

/** Builders derive ids from dates, which move with today. Ids by position stay the same from day to day. */
function numbered(patientId: string, chart: readonly Resource[]): Resource[] {
  const json = chart.reduce(
    (text, { id = "" }, index) => text.replaceAll(id, `${patientId}-${index + 1}`),
    JSON.stringify(chart),
  );
  return JSON.parse(json) as Resource[];
}
