import type { Chart } from "../../engine/chart";
import { readChart } from "../chart/read-chart";
import { download, type Ehr } from "./download";
import { LIMITS, type Limits } from "./limits";
import { searchesFor } from "./searches";

export type { Ehr };

/**
 * Reads a chart in two rounds of requests: every search at once, then what their results refer to.
 * A fault of the EHR's never throws: it is a gap in its section, and what could be read is kept.
 */
export async function fetchChart(ehr: Ehr, limits: Limits = LIMITS): Promise<Chart> {
  const { patientId, codeMap, drugCodes, items } = ehr;
  const { resources, gaps, baseUrl } = await download(ehr, searchesFor(patientId, ehr), limits);
  return readChart(resources, { patientId, baseUrl, gaps, codeMap, drugCodes, items });
}
