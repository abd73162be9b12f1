import { today } from "../cli/today";
import { syntheticPatients } from "../demo/patients";
import { startSite } from "../e2e/site";
import { randomChart } from "./charts";
import { quantile, type Figure } from "./figure";

const TARGET_MS = 50;
const CALLS = 200;

const CASES = [
  ["patient-view, four drugs in conflict", "interactions", undefined],
  ["order-select, four drugs in conflict", "interactions", "zolpidem"],
  ["patient-view, 16 visits", "long", undefined],
  ["order-select, 16 visits", "long", "lorazepam"],
] as const;

/** From sending a signed call with its prefetch to the last byte of its cards, through the built app. */
export async function timeCdsHooks(): Promise<Figure[]> {
  const site = await startSite({
    resources: [...syntheticPatients(today()), ...randomChart("long", 3, 16, today())],
    connection: ({ cdsHooks }) => ({ cdsHooks }),
  });
  try {
    const figures: Figure[] = [];
    for (const [name, patientId, drug] of CASES) {
      const times = [];
      for (let call = 0; call < CALLS; call++) {
        const request = await site.ehr.cds.prepare(patientId, drug);
        const start = performance.now();
        const { cards } = (await (await fetch(request)).json()) as { cards?: unknown[] };
        times.push(performance.now() - start);
        if (!cards?.length) throw new Error(`${name} gave no card.`);
      }
      figures.push(
        { name: `${name}, median`, ms: quantile(times, 0.5) },
        { name: `${name}, 95th percentile`, ms: quantile(times, 0.95), targetMs: TARGET_MS },
      );
    }
    return figures;
  } finally {
    await site.close();
  }
}
