import { expect, test } from "@playwright/test";
import { CASES } from "../demo/patients/cases";
import { accessibilityViolations, openChart, region } from "./browser";

const CLASSES = ["Antidepressant", "Antipsychotic", "Mood stabilizer", "Sedative-hypnotic"];

const options = (app) => region(app, "Ranked drug classes").getByRole("heading", { level: 4 });
const row = (app, name) => app.getByRole("listitem").filter({ has: app.getByRole("heading", { name }) });
const firstHeading = (app) => app.getByRole("main").getByRole("heading").first();

for (const { id, given } of CASES) {
  test(
    `${id}: accessible, and named and within its frame at every width`,
    { tag: "@once" },
    async ({ page }) => {
      const app = await openChart(page, `/patients/${id}`);
      await app.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
      for (const width of [1280, 820, 420]) {
        await page.setViewportSize({ width, height: 600 });
        await app.getByRole("button", { name: "Sign out" }).scrollIntoViewIfNeeded();
        await expect(app.getByRole("banner")).toBeInViewport({ ratio: 0.99 });
        expect(
          await app.evaluate(() => document.documentElement.scrollWidth - innerWidth),
        ).toBeLessThanOrEqual(0);
      }
      await expect(app.getByRole("banner")).toContainText(
        new RegExp(`${given} Synthetic.*Born \\w{3} \\d+, \\d{4}.*MRN SYN-\\d+`),
      );
      await app.evaluate(() => scrollTo(0, 0));
      expect(await accessibilityViolations(app)).toEqual([]);
    },
  );
}

test("with symptoms: cluster, key items and classes, and no prescription last", async ({ page }) => {
  const app = await openChart(page, "/patients/moderate");
  await expect(region(app, "Alerts")).toHaveCount(0);
  await expect(firstHeading(app)).toHaveText("Discuss psychotherapy or medication");
  await expect(region(app, "Scores").getByRole("row", { name: /PHQ-9 14/ })).toContainText(/Moderate.*\d{4}/);
  await expect(app.getByRole("img", { name: /Trend.*PHQ-9: 7, 10, 14/ })).toBeVisible();
  await expect(app.getByRole("img", { name: /Map of the symptom network/ })).toBeVisible();

  await expect(options(app).last()).toHaveText("No prescription");
  for (const name of [...CLASSES, "No prescription"]) {
    await expect(row(app, name)).toContainText(
      /\d+%Interval \d+–\d+% · [\d,]+ similar people · base rate \d+%/,
    );
  }
  await expect(region(app, "Ranked drug classes")).toContainText(/not what works.*NHANES/);
  await expect(row(app, "Mood stabilizer")).toContainText("Risk of birth defects");
  await expect(row(app, "Antidepressant")).toContainText("Nobody has asked about past mania");
  await expect(app.getByText(/\d of 19 safety rules could not be checked/)).toBeVisible();
  await expect(app.getByRole("main").getByText("an eGFR under a year old")).toBeHidden();
});

test("without symptoms, no prescription may lead", async ({ page }) => {
  await expect(options(await openChart(page, "/patients/well")).first()).toHaveText("No prescription");
});

test("a positive item 9 comes before all else, and stays in view in a sidebar", async ({ page }) => {
  const app = await openChart(page, "/patients/self-harm?layout=sidebar");
  await expect(firstHeading(app)).toContainText("Assess suicide risk before the patient leaves");
  await expect(firstHeading(app)).toBeInViewport();
  await expect(row(app, "Antidepressant")).toContainText("suicidality under 25");
  await options(app).last().scrollIntoViewIfNeeded();
  await expect(app.getByText("Self-harm item positive")).toBeInViewport();
});

test("on treatment, the response leads and the ranking is folded", async ({ page }) => {
  const app = await openChart(page, "/patients/responding");
  await expect(firstHeading(app)).toHaveText("In remission on sertraline");
  await expect(region(app, "Summary")).toContainText(
    /21 weeks.*Earlier trials: fluoxetine.*not advice to stop/,
  );
  await expect(app.getByRole("img", { name: /Trend.*19, 14, 9, 4.*sertraline 50 → 100 mg/ })).toBeVisible();
  await expect(options(app)).toHaveCount(0);
  await region(app, "Ranked drug classes")
    .getByText(/^Show the ranking/)
    .click();
  await expect(options(app).last()).toHaveText("No prescription");
});

test("conflicts among current drugs are alerts on top", async ({ page }) => {
  const app = await openChart(page, "/patients/interactions");
  await expect(region(app, "Alerts").getByRole("listitem")).toContainText([
    /respiratory depression.*lorazepam.*oxycodone/,
    /Beers.*lorazepam/,
    /Lithium may reach toxic.*eGFR 48.*ibuprofen/,
    /suppress breathing/,
  ]);
  await expect(region(app, "Medications")).toContainText(
    "Small white tablet from another clinic not identified",
  );
});

test("a total alone is ranked and labeled, with item 9 unknown on top", async ({ page }) => {
  const app = await openChart(page, "/patients/total-only");
  await expect(firstHeading(app)).toHaveText("Item 9 unknown.");
  await expect(region(app, "Ranked drug classes")).toContainText("PHQ-9 total alone");
  await expect(region(app, "Symptom cluster").getByRole("table")).toHaveCount(0);
});

test("old answers are marked, and lead with a repeat", async ({ page }) => {
  const app = await openChart(page, "/patients/old-answers");
  await expect(firstHeading(app)).toHaveText("Repeat the questionnaire");
  await expect(region(app, "Scores").getByText("old", { exact: true })).toBeVisible();
});

for (const [id, reason, score] of [
  ["no-questionnaire", /holds no questionnaire.*Pregnan/, "No scored questionnaire"],
  ["too-few", /PHQ-9/, /PHQ-24\/6.*(Clinic sleep diary|go to bed).*not recognized/],
  ["teen", /18.*suicidality under 25/, /PHQ-9.*13\/27/],
]) {
  test(`${id}: says why there is no ranking, and keeps scores and safety`, async ({ page }) => {
    const app = await openChart(page, `/patients/${id}`);
    await expect(region(app, "No ranking")).toContainText(reason);
    await expect(region(app, "Scores")).toContainText(score);
    await expect(app.getByText(/safety rules could not be checked/)).toBeVisible();
  });
}

test("a failed search is shown as failed, not as an empty list", async ({ page }) => {
  const app = await openChart(page, "/patients/failed-search");
  await expect(region(app, "Alerts")).toContainText(/could not be read.*Medications.*500/);
  await expect(region(app, "Medications")).toContainText("could not be read");
  await expect(region(app, "Medications")).not.toContainText("None");
});

test("copy to note puts the assessment on the clipboard", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const app = await openChart(page, "/patients/self-harm");

  await app.getByRole("button", { name: "Copy to note" }).click();
  await expect(app.getByRole("button", { name: "Copied" })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /Blake Synthetic.*ALERTS.*self-harm.*PHQ-9 21\/27.*not what works.*No prescription.*NOT FULLY CHECKED.*Model \w+/s,
  );
});

test("where the frame has no clipboard, the note is offered selected", { tag: "@once" }, async ({ page }) => {
  const app = await openChart(page, "/patients/moderate");
  await page.locator("iframe").evaluate((frame) => frame.removeAttribute("allow"));
  await app.goto(app.url());
  await app.getByRole("button", { name: "Copy to note" }).click();
  const note = app.getByRole("dialog").getByRole("textbox");
  await expect(note).toBeFocused();
  expect(await note.evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd))).toMatch(
    /^Symptom Atlas.*Model \w+\.$/s,
  );
});

test("print opens every fold and drops the buttons", { tag: "@once" }, async ({ page }) => {
  const app = await openChart(page, "/patients/not-responding");
  await page.emulateMedia({ media: "print" });
  await expect(app.getByRole("button")).toHaveCount(0);
  for (const text of ["Bupropion is contraindicated", "an eGFR under a year old"]) {
    expect(
      await app
        .getByRole("main")
        .getByText(text)
        .evaluate((element) => element.checkVisibility()),
    ).toBe(true);
  }
});

test("one click shows what moved the ranking, and the paper's methods beside it @once", async ({ page }) => {
  const app = await openChart(page, "/patients/moderate");
  const [share] = /\d+%/.exec(await row(app, "Antidepressant").innerText());
  await app.getByText("Why this ranking").click();
  await expect(app.getByRole("listitem").filter({ hasText: "Total of 14" })).toContainText(
    /No prescription −\d+/,
  );
  const table = app.getByRole("table", { name: "Three methods" });
  await expect(table.getByRole("columnheader")).toHaveText(["Hybrid", "Cluster", "Network"]);
  await expect(table.getByRole("row", { name: "Antidepressant" }).getByRole("cell")).toHaveText([
    share,
    /^\d+%$/,
    /^\d+%$/,
  ]);
});
