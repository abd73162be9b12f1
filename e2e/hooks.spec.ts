import { expect, test } from "@playwright/test";
import { accessibilityViolations, appFrame, openChart, region } from "./browser";

test("a positive item 9 gives a card in the EHR, whose link launches the app", async ({ page }) => {
  const before = (await openChart(page, "/patients/self-harm?layout=sidebar")).url();
  const card = region(page, "Advisories").getByRole("article");
  await expect(card).toContainText(/self-harm|suicide/);
  await expect(page.getByText("Checking for advisories")).toBeHidden();

  const launched = page.waitForEvent("framenavigated", (frame) => frame.url() !== before);
  await card.getByRole("link").click();
  await launched;
  await expect((await appFrame(page)).getByRole("heading", { level: 1 })).toHaveText("Blake Synthetic");
});

test("an order gets a card only when it conflicts with this chart", async ({ page }) => {
  const order = region(page, "Order a drug");
  async function orderBupropionFor(id) {
    await page.goto(`/patients/${id}?layout=sidebar`);
    await order.getByLabel("Drug").fill("bupropion");
    await order.getByRole("button").click();
  }

  await orderBupropionFor("well");
  await expect(order).toContainText("No advisory for this order");
  await expect(region(page, "Advisories")).toContainText("No advisory for this patient");

  await orderBupropionFor("not-responding");
  await expect(order.getByRole("article").first()).toContainText(/seizure|epilepsy/i);
  expect(await accessibilityViolations(page)).toEqual([]);
});
