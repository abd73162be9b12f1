import type { IsoDate } from "../lib/engine/dates";

/** In the given time zone, or the machine's. Swedish dates are written as ISO 8601's. */
export function today(timeZone?: string): IsoDate {
  return new Date().toLocaleDateString("sv-SE", { timeZone });
}
