import type { Answer, Chart, Gap } from "../../../engine/chart";
import { INSTRUMENTS, ITEMS } from "../../../engine/instruments/definitions";
import type { Element } from "../elements";
import type { Resolve } from "../references";
import { isLost, type Fragment } from "./fragments";
import type { CodeLookup } from "./recognise";

export interface Context {
  readonly resolve: Resolve;
  readonly byCode: CodeLookup;
  /** Records that hold the model's own questions, and so are not unrecognised. */
  readonly explained?: ReadonlySet<Element>;
}

/** What one QuestionnaireResponse or Observation adds to the chart. */
export interface Findings {
  readonly fragments: readonly Fragment[];
  readonly answers?: readonly Answer[];
  readonly unrecognised?: Chart["unrecognised"][number];
  /** Why the record, or part of it, could not be read. It holds no patient data. */
  readonly unreadable?: string;
}

function gap(detail: string, fragment: Fragment | undefined): Gap {
  const about = fragment && {
    instrument: fragment.named?.instrument ?? fragment.family,
    date: fragment.date,
    selfHarmLost: fragment.readings.some((reading) => isLost(reading) && ITEMS.get(reading.key)?.selfHarm),
  };
  return { section: "questionnaires", kind: "unreadable", detail, ...(about && { about }) };
}

export function gapsIn({ fragments, unreadable }: Findings): Gap[] {
  const lost = fragments
    .filter(({ readings }) => readings.some(isLost))
    .map((fragment) =>
      gap(`An answer or total of the ${INSTRUMENTS[fragment.family].name} could not be read.`, fragment),
    );
  return unreadable ? [gap(unreadable, fragments.length === 1 ? fragments[0] : undefined), ...lost] : lost;
}
