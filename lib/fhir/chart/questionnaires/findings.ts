import type { Answer, Chart } from "../../../engine/chart";
import type { Element } from "../elements";
import type { Resolve } from "../references";
import type { Fragment } from "./fragments";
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
