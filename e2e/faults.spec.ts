import { expect, test } from "@playwright/test";
import { accessibilityViolations, appFrame, openChart, region } from "./browser";

/** Kendall has a PHQ-9 of 11, five medications, COPD and an eGFR. */
const openWith = (page, fault) => openChart(page, `/patients/interactions?fault=${fault}`);
const UNREAD = /could not be read/;

async function expectScoreAndDrugs(app) {
  await expect(region(app, "Scores").getByRole("row", { name: /PHQ-9 11/ })).toBeVisible();
  await expect(region(app, "Medications")).toContainText(/lorazepam/i);
}

for (const fault of ["slow", "rate-limit", "token-expires"]) {
  test(`${fault}: the whole chart is still read`, async ({ page }) => {
    const app = await openWith(page, fault);
    await expectScoreAndDrugs(app);
    await expect(region(app, "Alerts")).toContainText(/eGFR 48.*suppress breathing/);
    await expect(app.getByRole("main")).not.toContainText(UNREAD);
  });
}

for (const [fault, gap] of [
  ["server-error", /Allerg.*503/],
  ["dropped", /Condition search/],
  ["narrow-scope", /Allerg.*(denied|not granted)/],
  ["looping-next", /Medications.*already read/],
  ["outside-next", /Medications.*not followed/],
  ["outside-redirect", /Condition search/],
]) {
  test(`${fault}: shows what was read, and names what was not`, async ({ page }) => {
    const app = await openWith(page, fault);
    await expectScoreAndDrugs(app);
    await expect(region(app, "Alerts")).toContainText(new RegExp(`${UNREAD.source}.*${gap.source}`));
    if (!fault.startsWith("outside")) return;
    await page.goto("/faults");
    await expect(page.getByText("The outside server is at")).toContainText("Requests received: 0.");
  });
}

for (const [fault, reason, tag] of [
  ["long-rate-limit", /429/, []],
  ["stalled", /too long/, ["@once"]],
]) {
  test(`${fault}: keeps the scores, and does not wait for the orders`, { tag }, async ({ page }) => {
    await page.goto(`/patients/bipolar?fault=${fault}`, { waitUntil: "commit" });
    const app = page.frameLocator("iframe");
    await expect(region(app, "Scores").getByRole("row", { name: /PHQ-9 15/ })).toBeVisible({
      timeout: 40_000,
    });
    await expect(region(app, "Alerts")).toContainText(reason);
    await expect(region(app, "Medications")).toContainText(UNREAD);
    await expect(region(app, "Medications")).not.toContainText("None");
  });
}

test("token-revoked: names the cut search, and the session ends", async ({ page }) => {
  const app = await openWith(page, "token-revoked");
  await expect(region(app, "Alerts")).toContainText(
    /could not be read.*Observation search.*after its first page/,
  );
  await app.goto(app.url());
  await expect(app.getByRole("heading")).toHaveText("This session has ended");
});

test("other-patient: someone else's answers are left out, and that is said", async ({ page }) => {
  const app = await openWith(page, "other-patient");
  await expectScoreAndDrugs(app);
  await expect(region(app, "Alerts")).toContainText(/another patient/);
  await expect(app.getByRole("main")).not.toContainText(/27\/27|Assess suicide risk/);
});

test("records that the EHR withholds are never shown as none", { tag: "@epic" }, async ({ page }) => {
  const incomplete = await openChart(page, "/patients/too-few");
  await expect(region(incomplete, "Alerts")).toContainText(/Medications.*held records back/);
  await expect(region(incomplete, "Medications")).not.toContainText("None");

  const withheld = await openChart(page, "/patients/bipolar");
  await expect(region(withheld, "Alerts")).toContainText(/bipolar.*Condition.*held records back/i);
});

test("a person picks a patient and a fault from the EHR's pages", { tag: "@once" }, async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Try a fault" }).click();
  expect(await accessibilityViolations(page)).toEqual([]);
  await page.getByLabel("Patient").selectOption("Drew Synthetic");
  await page.getByRole("button", { name: "Server error" }).click();
  await page.getByRole("link", { name: "Sidebar" }).click();
  await expect(page.getByRole("banner")).toContainText("Fault: Server error");

  const app = await appFrame(page);
  await expect(app.getByRole("banner")).toContainText("Drew Synthetic");
  await expect(region(app, "Alerts")).toContainText(/Allerg.*503/);
  expect(await accessibilityViolations(app)).toEqual([]);
});
