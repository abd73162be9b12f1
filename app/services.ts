import type { Assessment } from "../lib/engine/assess";
import type { IsoDate } from "../lib/engine/dates";
import type { DrugCodes } from "../lib/engine/drugs/dictionary";
import type { Evaluation } from "../lib/engine/evaluation/evaluation";
import type { Model } from "../lib/engine/network/model";
import type { Ehr } from "../lib/fhir/smart/ehr";
import type { Launcher, Session } from "../lib/fhir/smart/launcher";
import type { Store } from "../lib/store/store";

export interface Services {
  /** An origin, without a trailing slash. */
  readonly publicUrl: string;
  readonly ehrs: readonly Ehr[];
  readonly launcher: Launcher;
  readonly model: Model;
  readonly evaluation: Evaluation | null;
  readonly drugCodes: DrugCodes | undefined;
  readonly store: Store;
  /** It takes causes only: never a URL, a token, a patient or a user. */
  readonly log: { warn(fields: Readonly<Record<string, unknown>>, message: string): void };
  /** In the site's time zone. */
  today(): IsoDate;
  /** Reads the session's chart and assesses it for today. Logs the access, and the assessment as shown. */
  assessPatient(session: Session, channel: "screen" | "note"): Promise<Assessment>;
}

// Next bundles the pages apart from the `serve` command, so a module variable would exist twice.
const host = globalThis as { symptomAtlas?: Services };

export function provideServices(provided: Services): void {
  host.symptomAtlas = provided;
}

export function services(): Services {
  if (!host.symptomAtlas) throw new Error("Start the app with `symptom-atlas serve`.");
  return host.symptomAtlas;
}
