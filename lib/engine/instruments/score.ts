import type { Sex, Sitting } from "../chart";
import { newestFirst } from "../dates";
import { INSTRUMENTS, ITEMS } from "./definitions";
import type { Instrument, Score } from "./instrument";
import { readSelfHarm } from "./self-harm";
import { reconcileTotal } from "./total";

const FORM_SUFFIX = { standard: "", teen: " (teen)", mds: " (MDS)" } as const;

/** Newest first. Drafts are scored too, and stay marked as drafts. */
export function scoreAll(sittings: readonly Sitting[], sex: Sex | null): Score[] {
  return sittings.map((sitting) => score(sitting, sex)).sort(newestFirst);
}

function score(sitting: Sitting, sex: Sex | null): Score {
  const { statedTotal, form, date, draft, sources } = sitting;
  const instrument = INSTRUMENTS[sitting.instrument];
  const conflicts = [...sitting.conflicts];

  const answers = onScale(sitting.answers, conflicts);
  const stated = statedTotal !== null && isOnScale(statedTotal, instrument.max) ? statedTotal : null;
  if (stated !== statedTotal) conflicts.push("The stated total is not on the scale, and is left out.");

  const { total, basis, conflicts: totalConflicts } = reconcileTotal(instrument, answers, stated);
  const positive = total === null ? null : screensPositive(instrument, total, sex);
  // Spelled out: adding fields after a spread is far slower, and a long chart has hundreds of sittings.
  return {
    instrument: instrument.id,
    form,
    date,
    draft,
    sources,
    answers,
    conflicts: conflicts.concat(totalConflicts),
    name: instrument.name + FORM_SUFFIX[form],
    total,
    basis,
    max: instrument.max,
    band: total === null ? null : bandOf(instrument, total, positive),
    positive,
    selfHarm: readSelfHarm(instrument, answers, stated),
  };
}

/** The same object when every answer is sound, as nearly all are. */
function onScale(given: Sitting["answers"], conflicts: string[]): Sitting["answers"] {
  let answers = given;
  for (const id in given) {
    const item = ITEMS.get(id);
    const answer = given[id];
    if (item && answer !== undefined) {
      if (isOnScale(answer, item.options.length - 1)) continue;
      conflicts.push(`${item.label}: ${answer} is not on the scale, and is left out.`);
    }
    answers = Object.fromEntries(Object.entries(answers).filter(([other]) => other !== id));
  }
  return answers;
}

function isOnScale(value: number, max: number): boolean {
  return Number.isInteger(value) && value >= 0 && value <= max;
}

function screensPositive({ cutoff }: Instrument, total: number, sex: Sex | null): boolean | null {
  if (cutoff === null) return null;
  return total >= (sex === "male" ? (cutoff.male ?? cutoff.usual) : cutoff.usual);
}

function bandOf({ bands }: Instrument, total: number, positive: boolean | null): string | null {
  const band = bands.findLast(({ from }) => total >= from);
  if (band !== undefined) return band.label;
  if (positive === null) return null;
  return positive ? "Positive screen" : "Negative screen";
}
