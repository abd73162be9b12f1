import { today } from "../cli/today";
import { medicationStatement, patient } from "../demo/patients";
import { startSite } from "../e2e/site";
import { httpBrowser } from "../lib/fhir/smart/testing/http-browser";
import { randomChart } from "./charts";
import { quantile, type Figure } from "./figure";

const IDS = Array.from({ length: 50 }, (_, index) => `crowd-${index + 10}`);
const VISITS = 3;
const LATENCY_MS = 150;

/** Each chart is marked twice: in its Patient, which is read, and in a medication, which is searched for. */
export function crowd(): unknown[] {
  return IDS.flatMap((id, seed) => [
    ...randomChart(id, seed, VISITS, today()).filter(({ resourceType }) => resourceType !== "Patient"),
    patient({ id, given: `name-of-${id}`, gender: "female", birthDate: "1980-01-01", mrn: `SYN-${seed}` }),
    medicationStatement(id, { name: `drug-of-${id}` }, { start: "2020" }),
  ]);
}

/** Fifty browsers launch at one moment. Each result lists every chart's mark that its page holds. */
export async function launchCrowd(ehrUrl: string) {
  const ready = await Promise.all(
    IDS.map(async (id) => {
      const browser = httpBrowser();
      return { id, browser, url: await browser.launchUrl(`${ehrUrl}/patients/${id}`) };
    }),
  );
  const start = performance.now();
  return Promise.all(
    ready.map(async ({ id, browser, url }) => {
      const { status, html } = await browser.visit(url);
      const marks = [...new Set(html.match(/(name|drug)-of-crowd-\d+/g))].sort();
      return { id, status, marks, ms: performance.now() - start };
    }),
  );
}

/** From the launch request to the last byte of the assessment. The demo EHR and the clients share the machine. */
export async function timeConcurrentLaunches(): Promise<Figure[]> {
  const site = await startSite({ resources: crowd(), latencyMs: LATENCY_MS });
  try {
    const figures = [];
    for (const server of ["new", "warm"]) {
      const results = await launchCrowd(site.ehr.url);
      const wrong = results.filter(
        ({ id, status, marks }) => status !== 200 || marks.join() !== `drug-of-${id},name-of-${id}`,
      );
      if (wrong.length > 0) throw new Error(`Launches failed or crossed: ${JSON.stringify(wrong)}`);
      const times = results.map(({ ms }) => ms);
      figures.push(
        { name: `fifty launches at once, ${server} server, median`, ms: quantile(times, 0.5) },
        { name: `fifty launches at once, ${server} server, slowest`, ms: quantile(times, 1) },
      );
    }
    return figures;
  } finally {
    await site.close();
  }
}
