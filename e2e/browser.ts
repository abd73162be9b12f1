import { expect } from "@playwright/test";
import axe from "axe-core";

/** Opens a chart in the demo EHR, and gives the app's frame once the assessment is in it. */
export async function openChart(page, path) {
  await page.goto(path);
  return appFrame(page);
}

export async function appFrame(page) {
  await expect(page.frameLocator("iframe").getByRole("region", { name: "Scores" })).toBeVisible();
  return (await page.locator("iframe").elementHandle()).contentFrame();
}

export async function accessibilityViolations(frame) {
  await frame.evaluate(axe.source);
  const { violations } = await frame.evaluate("axe.run({ rules: { 'target-size': { enabled: true } } })");
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`);
}

export const region = (scope, name) => scope.getByRole("region", { name });
