import { chromium, type Browser } from "@playwright/test";
import { today } from "../cli/today";
import { syntheticPatients } from "../demo/patients";
import { startSite } from "../e2e/site";
import { launchOptions } from "../scripts/chromium.js";
import { randomChart } from "./charts";
import { quantile, type Figure } from "./figure";

const LATENCY_MS = 150;
const TARGET_MS = 2 * LATENCY_MS + 200;
const LAUNCHES = 20;

// Runs in every frame. It reports the second animation frame in which the ranking is laid out, so one has been painted.
const WATCH = `
  const look = () => document.getElementById("ranking")?.checkVisibility()
    ? requestAnimationFrame(() => shownAt(performance.timeOrigin + performance.now()))
    : requestAnimationFrame(look);
  look();`;

/** In a new browser profile, so that nothing is cached. Gives the wall-clock time at which the ranking showed. */
async function launch(browser: Browser, url: string): Promise<number> {
  const page = await browser.newPage();
  let report: (time: number) => void;
  const shown = new Promise<number>((resolve) => (report = resolve));
  await page.exposeFunction("shownAt", (time: number) => report(time));
  await page.addInitScript(WATCH);
  await page.goto(url, { waitUntil: "commit" });
  const time = await shown;
  await page.close();
  return time;
}

/** From the EHR's token answer to the assessment on screen, in Chromium, in the EHR's frame. */
export async function timeLaunch(): Promise<Figure[]> {
  let tokenAt = NaN;
  const site = await startSite({
    resources: [...syntheticPatients(today()), ...randomChart("long", 3, 16, today())],
    latencyMs: LATENCY_MS,
    onRequest({ kind, answeredAt }) {
      if (kind === "token") tokenAt = performance.timeOrigin + answeredAt;
    },
  });
  const browser = await chromium.launch(launchOptions());
  const time = async (id: string) => (await launch(browser, `${site.ehr.url}/patients/${id}`)) - tokenAt;
  try {
    const figures = [
      {
        name: "token to screen, the server's first launch",
        ms: await time("responding"),
        targetMs: TARGET_MS,
      },
    ];
    for (const [id, chart] of [
      ["moderate", "no referenced drug"],
      ["responding", "referenced drugs"],
      ["long", "16 visits"],
    ] as const) {
      const times = [];
      for (let run = 0; run < LAUNCHES; run++) times.push(await time(id));
      figures.push(
        { name: `token to screen, ${chart}, median`, ms: quantile(times, 0.5), targetMs: TARGET_MS },
        {
          name: `token to screen, ${chart}, 95th percentile`,
          ms: quantile(times, 0.95),
          targetMs: TARGET_MS,
        },
      );
    }
    return figures;
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}
