import { expect, test } from "@playwright/test";
import Sqlite from "better-sqlite3";
import { today } from "../cli/today";
import { medicationStatement, patient, syntheticPatients } from "../demo/patients";
import { appFrame, openChart } from "./browser";
import { startSite } from "./site";

const MARKUP = `<img src=x onerror="document.title='ran'"></textarea></script>`;

test.describe.configure({ mode: "serial" });
let site;

test.beforeAll(async () => {
  const odd = [
    patient({ id: "odd", given: MARKUP, gender: "other", birthDate: "1980", mrn: "9".repeat(90) }),
    medicationStatement("odd", { name: MARKUP }, { start: "2020" }),
  ];
  const mode = test.info().project.name;
  site = await startSite({ mode, resources: [...syntheticPatients(today()), ...odd], pageSize: 2 });
});

test.afterAll(() => site.close());

test("a configuration file connects an EHR, and every page of its searches is read", async ({ page }) => {
  const app = await openChart(page, `${site.ehr.url}/patients/responding`);
  await expect(app.getByRole("img", { name: /PHQ-9: 19, 14, 9, 4\. GAD-7: 13, 7, 3/ })).toBeVisible();

  const database = new Sqlite(site.database, { readonly: true });
  expect(database.prepare("select patient_id, user_id from access_log").all()).toEqual([
    { patient_id: "responding", user_id: expect.stringContaining("Practitioner/") },
  ]);
  database.close();
});

test("a session outlives a crash of the server", async ({ page }) => {
  const app = await openChart(page, `${site.ehr.url}/patients/well`);
  await site.crashAndRestart();
  await app.goto(app.url());
  await expect(app.getByRole("heading", { level: 1 })).toHaveText("Emery Synthetic");
});

test("a chart's text stays text, and stays inside a sidebar", async ({ page }) => {
  const app = await openChart(page, `${site.ehr.url}/patients/odd?layout=sidebar`);
  await expect(app.getByRole("heading", { level: 1 })).toContainText(MARKUP);
  await expect(app.getByRole("region", { name: "Medications" })).toContainText(MARKUP);
  expect(
    await app.evaluate(() => [document.title, document.documentElement.scrollWidth <= innerWidth]),
  ).toEqual(["Symptom Atlas", true]);
});

test("the log names a failed search, and no patient or session", async ({ page }) => {
  const app = await openChart(page, `${site.ehr.url}/patients/failed-search`);
  await expect.poll(site.output).toContain("chart read in part");
  for (const secret of ["Morgan", "failed-search", "SYN-", app.url().split("/").at(-1)]) {
    expect(site.output()).not.toContain(secret);
  }
});

test("a slow EHR gets a loading message, and then the assessment", async ({ page }, { project }) => {
  const slow = await startSite({
    mode: project.name,
    resources: syntheticPatients(today()),
    latencyMs: 2500,
  });
  try {
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.goto(`${slow.ehr.url}/patients/moderate`, { waitUntil: "commit" });
    await expect(page.frameLocator("iframe").getByRole("status")).toHaveText(
      "Reading the chart from Test EHR…",
    );
    await expect((await appFrame(page)).getByRole("heading", { level: 4 })).toHaveCount(5);
    expect(faults).toEqual([]);
  } finally {
    await slow.close();
  }
});
