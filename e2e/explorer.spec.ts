import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { accessibilityViolations, openChart, region } from "./browser";

const model = JSON.parse(readFileSync("models/nhanes.json", "utf8"));
const FIGURES = {
  "view=map": [
    "Map by cluster",
    "From cluster to community",
    "Silhouette of clusters",
    "Silhouette of communities",
  ],
  "color=recorded&pick=1": ["Map by recorded diagnosis"],
  "view=symptoms&by=communities": ["Key items", "Category scores"],
  "view=prescribing": [
    "Prescription rate",
    "Class mix",
    "Recommendation frequency",
    "Commonest drugs",
    "Classes per person",
  ],
  "view=diagnoses&by=communities": [
    "Where the two kinds disagree",
    "From community to recorded diagnosis",
    "From community to score-based diagnosis",
    "From recorded diagnosis to score-based diagnosis",
  ],
};

/** The app listens on the port below its demo EHR. */
const appOf = (baseURL) => `http://localhost:${Number(new URL(baseURL).port) - 1}`;

for (const [query, titles] of Object.entries(FIGURES)) {
  test(`${query} draws its figures, each with a table, in a sidebar's width`, async ({ page, baseURL }) => {
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.setViewportSize({ width: 420, height: 800 });
    await page.goto(`${appOf(baseURL)}/explore?${query}`);
    for (const name of titles) {
      const figure = page.getByRole("region", { name, exact: true });
      await figure.locator("summary").press("Enter");
      await expect(figure.getByRole("table").getByRole("rowheader").first()).toBeVisible();
    }
    await expect(page.locator("main")).not.toContainText(/NaN|undefined|Hidden/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(420);
    expect(errors).toEqual([]);
    expect(await accessibilityViolations(page)).toEqual([]);
  });
}

test("the keyboard reaches every choice from the home page, and the numbers are the model's", async ({
  page,
  baseURL,
}) => {
  await page.goto(appOf(baseURL));
  await page.getByRole("link", { name: "explore the symptom network" }).press("Enter");
  await page.getByRole("link", { name: "Communities (Louvain)" }).press("Enter");
  await page.getByRole("link", { name: /^L2/ }).press("Enter");
  const { label, people, counts } = model.network.communities[2];
  await expect(region(page, "Map by community")).toContainText(
    `L2 (“${label}”) holds ${Math.round((100 * people) / model.people)}%`,
  );

  const ribbons = region(page, "From cluster to community").getByRole("img", { name: /^K1 / });
  await ribbons.focus();
  await expect(ribbons.locator("g")).toHaveCSS("opacity", "0.85");

  await page.getByRole("link", { name: "Prescribing" }).press("Enter");
  const rates = region(page, "Prescription rate");
  await rates.locator("summary").press("Enter");
  await expect(rates.getByRole("row", { name: /^L2 / }).getByRole("cell")).toHaveText([
    ...counts.slice(0, 2).map((count) => count.toLocaleString("en-US")),
    `${Math.round((100 * counts[1]) / counts[0])}%`,
  ]);
});

test("a mistyped link opens the map", async ({ page, baseURL }) => {
  await page.goto(`${appOf(baseURL)}/explore?view=x&by=y&by=z&color=constructor&pick=999`);
  await expect(region(page, "Map by cluster")).toContainText("k-means finds");
});

test("inside a session it stays in the frame, and leads back to the patient", async ({ page }) => {
  const app = await openChart(page, "/patients/well");
  const chart = app.url();
  await app.goto(`${chart}/explore`);
  await app.getByRole("link", { name: "Symptoms", exact: true }).click();
  await expect(region(app, "Key items")).toBeVisible();
  await app.getByRole("link", { name: "Back to the patient" }).click();
  await expect(region(app, "Scores")).toBeVisible();
  expect(app.url()).toBe(chart);
});
