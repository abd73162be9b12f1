import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { patient } from "../demo/patients";
import { decimal } from "../lib/engine/evaluation/tables";
import { accessibilityViolations, openChart } from "./browser";
import { startSite } from "./site";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const model = read("models/nhanes.json");
const evaluation = read("models/nhanes.evaluation.json");
const AUROC = decimal(evaluation.answerSets[0].groups[0].methods.hybrid.aurocAny.value);
const summary = (page) => page.getByRole("table", { name: "The hybrid, by the answers given" });

/** Serves the shipped model and its evaluation, changed as a site's might differ. */
async function withSite({ population = {}, beside = {} }, visit) {
  const folder = mkdtempSync(join(tmpdir(), "atlas-card-"));
  const path = join(folder, "site.json");
  writeFileSync(path, JSON.stringify({ ...model, population: { ...model.population, ...population } }));
  writeFileSync(join(folder, "site.evaluation.json"), JSON.stringify({ ...evaluation, ...beside }));
  const resources = [
    patient({ id: "a", given: "Test", gender: "female", birthDate: "1980-05-01", mrn: "T-1" }),
  ];
  const site = await startSite({ model: path, resources });
  try {
    await visit(site);
  } finally {
    await site.close();
    rmSync(folder, { recursive: true });
  }
}

test("a public model's card needs no sign-in, and is accessible at every width", async ({ page }) => {
  await withSite({}, async ({ appUrl }) => {
    await page.goto(`${appUrl}/model-card`);
    await expect(page.getByRole("heading", { level: 3 })).toHaveCount(31);
    await expect(summary(page)).toContainText(AUROC);
    await expect(
      page.getByRole("img", { name: /^Race: Black\. PHQ-9, predicted then observed/ }),
    ).toBeVisible();
    for (const width of [1280, 820, 420]) {
      await page.setViewportSize({ width, height: 700 });
      expect(
        await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
      ).toBeLessThanOrEqual(0);
    }
    expect(await accessibilityViolations(page)).toEqual([]);
  });
});

for (const [name, change] of Object.entries({
  model: { population: { public: false } },
  evaluation: { beside: { cohort: { ...evaluation.cohort, public: false } } },
})) {
  test(`the card of a confidential ${name} is shown only to a session`, async ({ page, request }) => {
    await withSite(change, async ({ appUrl, ehr }) => {
      const app = await openChart(page, `${ehr.url}/patients/a`);
      await app.getByRole("link", { name: "Model card" }).click();
      await expect(summary(app)).toContainText(AUROC);
      for (const url of [`${appUrl}/model-card`, app.url()]) {
        expect(await (await request.get(url)).text()).not.toContain("AUROC");
      }
    });
  });
}

test("another model's evaluation is left out", async ({ page }) => {
  await withSite({ beside: { model: "another" } }, async ({ appUrl }) => {
    await page.goto(`${appUrl}/model-card`);
    await expect(page.getByText("Evaluation: not done")).toBeVisible();
    await expect(summary(page)).toHaveCount(0);
  });
});
