import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { today } from "../cli/today";
import { syntheticPatients } from "../demo/patients";
import { httpBrowser } from "../lib/fhir/smart/testing/http-browser";
import {
  dropConnections,
  NO_POSTGRES,
  queryPostgres,
  skipsPostgres,
  startPostgres,
} from "../lib/store/testing/postgres";
import { openChart } from "./browser";
import { startSite } from "./site";

const TOKEN_SECONDS = 10;

test.skip(skipsPostgres, NO_POSTGRES);
test.describe.configure({ mode: "serial" });
let postgres, postgresUrl, site;
let tokenCalls = 0;

test.beforeAll(async () => {
  postgres = await startPostgres();
  postgresUrl = await postgres.newDatabase();
  site = await startSite({
    resources: syntheticPatients(today()),
    postgresUrl,
    instances: 2,
    client: { method: "private_key_jwt" },
    tokenSeconds: TOKEN_SECONDS,
    // Long enough that both instances want the refresh while one of them is making it.
    latencyMs: 200,
    onRequest: ({ kind }) => kind === "token" && tokenCalls++,
  });
});

test.afterAll(async () => {
  await site?.close();
  await postgres?.stop();
});

async function launch() {
  const browser = httpBrowser();
  const launched = await browser.visit(await browser.launchUrl(`${site.ehr.url}/patients/moderate`));
  expect(launched.html).toContain("Avery");
  /** Several reloads at once, which the proxy spreads over both instances. */
  return async function expectChart() {
    const pages = await Promise.all(Array.from({ length: 4 }, () => browser.visit(launched.url)));
    expect(pages.map(({ status, html }) => [status, html.includes("Avery")])).toEqual(
      Array(4).fill([200, true]),
    );
  };
}

test("a launch that starts on one instance finishes on the other", async () => {
  await launch();
  const instanceFor = (start) => site.served.find(({ path }) => path.startsWith(start)).instance;
  expect([instanceFor("/launch"), instanceFor("/callback")]).toEqual([0, 1]);
});

test("a browser needs no sticky session", async ({ page }) => {
  const app = await openChart(page, `${site.ehr.url}/patients/well`);
  await expect(app.getByRole("heading", { level: 1 })).toHaveText("Emery Synthetic");
  expect(await queryPostgres(postgresUrl, "select from access_log where patient_id = 'well'")).toHaveLength(
    1,
  );
});

test("concurrent refreshes keep the session, though each refresh token works once", async () => {
  const expectChart = await launch();
  for (let round = 0; round < 2; round++) {
    const before = tokenCalls;
    await sleep((TOKEN_SECONDS / 2) * 1000);
    await expectChart();
    expect(tokenCalls).toBeGreaterThan(before);
  }
});

test("both instances outlive the loss of their database connections", async () => {
  const expectChart = await launch();
  expect(await dropConnections(postgresUrl)).toBeGreaterThan(1);
  await expectChart();
  expect(site.output()).not.toContain("postgres://");
});
