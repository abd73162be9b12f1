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
    site.ehr.expireTokens();
    await expectChart();
    expect(tokenCalls).toBe(before + 1);
  }
});

test("a note that is filed on both instances at once reaches the chart once", async ({ page }) => {
  const app = await openChart(page, `${site.ehr.url}/patients/responding`);
  await app.goto(`${app.url()}/file`);
  await app.getByLabel("Reason", { exact: true }).fill("Typed on “both”");
  await app.getByRole("button", { name: "Review note" }).click();
  await expect(app.getByRole("heading", { name: "Review the note" })).toBeVisible();
  const reviewed = await app.locator("main > section pre").textContent();

  await app.getByRole("button", { name: "File in the chart" }).evaluate(async (button) => {
    const body = new URLSearchParams([...new FormData(button.form, button)]);
    const file = () => fetch(button.form.action, { method: "POST", body, redirect: "manual" });
    await Promise.all(Array.from({ length: 4 }, file));
  });
  const filedOn = site.served.filter(({ path }) => path.endsWith("/act")).map(({ instance }) => instance);
  expect(new Set(filedOn)).toEqual(new Set([0, 1]));
  await app.goto(app.url());
  await expect(app.getByRole("heading", { name: "Note filed" })).toBeVisible();
  expect(reviewed).toContain("Reason: Typed on “both”");
  expect((await site.ehr.notes("responding")).map(({ text }) => text)).toEqual([reviewed]);
  expect(await queryPostgres(postgresUrl, "select from filings")).toHaveLength(1);
});

test("both instances outlive the loss of their database connections", async () => {
  const expectChart = await launch();
  expect(await dropConnections(postgresUrl)).toBeGreaterThan(1);
  await expectChart();
  expect(site.output()).not.toContain("postgres://");
});
