import type { Gap } from "../chart";
import { daysBetween, firstDay, lastDay, type IsoDate } from "../dates";
import { INSTRUMENTS } from "../instruments/definitions";
import type { Score } from "../instruments/instrument";
import { LOOK_BACK_DAYS, mayHideSelfHarm } from "../safety/self-harm";

/**
 * Leaves out an unreadable questionnaire that a readable one has replaced. Otherwise one odd record would put a
 * warning on the chart for good, and teach its readers to ignore warnings.
 */
export function standingGaps(gaps: readonly Gap[], scores: readonly Score[], today: IsoDate): Gap[] {
  return gaps.filter((gap) => {
    const { about } = gap;
    if (!about?.date) return true;
    const day = lastDay(about.date);
    const kin = [about.instrument, INSTRUMENTS[about.instrument].shortFormOf];
    const scoredOn = scores.flatMap(({ instrument, draft, total, selfHarm, date }) =>
      kin.includes(instrument) && !draft && total !== null && selfHarm.kind !== "unknown" && date !== null
        ? firstDay(date)
        : [],
    );
    if (scoredOn.includes(day) && !about.selfHarmLost) return false;
    const couldStillAlert = mayHideSelfHarm(gap) && daysBetween(day, today) <= LOOK_BACK_DAYS;
    return couldStillAlert || !scoredOn.some((scored) => scored > day);
  });
}
