import { expect, test } from "@playwright/test";
import { accessibilityViolations, appFrame, openChart } from "./browser";

const appUrl = (baseURL) => `http://localhost:${Number(new URL(baseURL).port) - 1}`;

test("a newcomer picks a patient in the EHR and sees the ranking", async ({ page }) => {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto("/");
  await page.getByRole("link", { name: "Avery Synthetic" }).click();

  const app = await appFrame(page);
  expect(new URL(app.url()).hostname).not.toBe(new URL(page.url()).hostname);
  await expect(app.getByRole("heading", { level: 1 })).toHaveText("Avery Synthetic");
  await expect(app.getByRole("region", { name: "Symptom cluster" })).toContainText("Key item");
  await expect(app.getByRole("heading", { level: 4 })).toHaveCount(5);
  // The button comes alive once the page's scripts have run.
  await expect(app.getByRole("button", { name: "Print" })).toBeEnabled();
  expect(faults).toEqual([]);
});

test("a standalone launch signs in, picks a patient and signs out", async ({ page, baseURL }) => {
  await page.goto(appUrl(baseURL));
  expect(await accessibilityViolations(page)).toEqual([]);
  await page.getByRole("link", { name: "Sign in to the demo EHR" }).click();
  await page.getByText("Avery Synthetic").click();
  await expect(page.getByRole("banner")).toContainText("Avery Synthetic");

  const chart = page.url();
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page.getByRole("heading")).toHaveText("You are signed out");
  await page.goBack();
  await expect(page).toHaveURL(chart);
  await expect(page.getByRole("heading")).toHaveText("This session has ended");
});

test("two tabs launched at once keep their own patients", async ({ context }) => {
  const [first, second] = await Promise.all(
    ["moderate", "self-harm"].map(async (id) => openChart(await context.newPage(), `/patients/${id}`)),
  );
  for (const [app, name] of [
    [first, "Avery Synthetic"],
    [second, "Blake Synthetic"],
  ]) {
    await app.goto(app.url());
    await expect(app.getByRole("heading", { level: 1 })).toHaveText(name);
  }
});

test("a chart's address is of no use in another browser", async ({ page, browser }) => {
  const app = await openChart(page, "/patients/moderate");
  const stranger = await browser.newPage();
  await stranger.goto(app.url());
  await expect(stranger.getByRole("heading")).toHaveText("This session has ended");
  expect(await stranger.content()).not.toContain("Avery");
});

test("the browser holds one opaque cookie, and never calls the EHR's API", async ({ page, context }) => {
  const paths = [];
  page.on("request", (request) => paths.push(new URL(request.url()).pathname));
  const answer = page.waitForResponse(/\/chart\/[\w-]+$/);
  const app = await openChart(page, "/patients/moderate");

  expect(paths.filter((path) => /^\/fhir|token/.test(path))).toEqual([]);
  expect(await app.content()).not.toMatch(/access_token|refresh_token|Bearer|eyJ/);
  expect(await app.evaluate(() => document.cookie)).toBe("");
  // Storage is refused only while third-party cookies are blocked, so this shows that the suite runs that way.
  await expect(app.evaluate(() => localStorage.length)).rejects.toThrow("SecurityError");
  expect((await context.cookies()).filter(({ domain }) => domain === "localhost")).toMatchObject([
    { httpOnly: true, secure: true, sameSite: "None", partitionKey: "http://127.0.0.1" },
  ]);
  const headers = await (await answer).allHeaders();
  expect(headers["cache-control"]).toContain("no-store");
  expect(headers["content-security-policy"]).toContain(`frame-ancestors ${new URL(page.url()).origin}`);
});

test("a launch from an EHR that is not configured is refused, and says so", async ({ page, baseURL }) => {
  const answer = await page.goto(`${appUrl(baseURL)}/launch?iss=${baseURL}/another-fhir&launch=1`, {
    waitUntil: "commit",
  });
  expect(answer.status()).toBe(403);
  await expect(page.getByRole("heading")).toHaveText("This EHR is not connected");
  expect(await accessibilityViolations(page)).toEqual([]);
});
