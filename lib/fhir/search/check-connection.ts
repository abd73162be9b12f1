import type { CodeMap } from "../chart/code-map";
import { SECTIONS_OF } from "../chart/read-chart";
import { ownership } from "../chart/subjects";
import { unmappedCodes } from "../chart/unmapped";
import { download, type Ehr, type Outcome } from "./download";
import { LIMITS } from "./limits";
import { categorySearch, searchesFor } from "./searches";

/** The requests of one kind, added up. `ms` is the slowest one's. */
export interface Requests extends Outcome {
  readonly requests: number;
}

export interface ConnectionCheck {
  readonly requests: readonly Requests[];
  /** How many records came back that are not this patient's. */
  readonly strangers: number;
  readonly unmapped: Required<CodeMap>;
}

/** Makes a launch's requests, and also pages through the flowsheet rows, which a launch has no time for. */
export async function checkConnection(ehr: Ehr): Promise<ConnectionCheck> {
  const { patientId, codeMap } = ehr;
  const searches = [...searchesFor(patientId, ehr), categorySearch(patientId, "vital-signs")];
  const { resources, outcomes, baseUrl } = await download(ehr, searches, LIMITS);
  const isOwn = ownership(resources, patientId, baseUrl);
  const own = resources.filter((resource) => !SECTIONS_OF.has(resource.resourceType) || isOwn(resource));
  return {
    requests: addUp(outcomes),
    strangers: resources.length - own.length,
    unmapped: unmappedCodes(own, codeMap),
  };
}

function addUp(outcomes: readonly Outcome[]): Requests[] {
  const kinds = new Map<string, Requests>();
  for (const one of outcomes) {
    const key = `${one.type} ${one.label}`;
    const sum = kinds.get(key);
    const faults = new Map([...(sum?.faults ?? []), ...one.faults].map((fault) => [fault.reason, fault]));
    kinds.set(key, {
      ...one,
      requests: (sum?.requests ?? 0) + 1,
      pages: (sum?.pages ?? 0) + one.pages,
      records: (sum?.records ?? 0) + one.records,
      ms: Math.max(sum?.ms ?? 0, one.ms),
      notices: [...new Set([...(sum?.notices ?? []), ...one.notices])],
      faults: [...faults.values()],
      harmless: (sum?.harmless ?? true) && (one.harmless || one.faults.length === 0),
    });
  }
  return [...kinds].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, sum]) => sum);
}
