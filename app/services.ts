import type { Assessment } from "../lib/engine/assess";
import type { Model } from "../lib/engine/network/model";
import type { Launcher, Session } from "../lib/fhir/smart/launcher";

export interface Services {
  readonly ehrs: readonly { readonly name: string; readonly issuer: string }[];
  readonly launcher: Launcher;
  readonly model: Model;
  /** Reads the session's chart, logs the access and assesses it for today. */
  assessPatient(session: Session): Promise<Assessment>;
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
