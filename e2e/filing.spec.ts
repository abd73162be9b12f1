import { expect, test } from "@playwright/test";
import Sqlite from "better-sqlite3";
import { today } from "../cli/today";
import { medicationStatement, observationPanel, patient, syntheticPatients } from "../demo/patients";
import { PHQ9 } from "../demo/patients/forms";
import { DEFAULT_SCOPES } from "../lib/fhir/smart/ehr";
import { accessibilityViolations, openChart } from "./browser";
import { startSite } from "./site";

const MARKUP = `</textarea><img src=x onerror="document.title='ran'"> & “é”`;

const atRisk = [
  patient({ id: "at-risk", given: "Rowan", gender: "female", birthDate: "1985-03-04", mrn: "SYN-900" }),
  ...observationPanel("at-risk", PHQ9, today(), [2, 2, 2, 2, 1, 2, 1, 0, 2]),
  medicationStatement("at-risk", { name: "sertraline" }, { start: "2020-01-10", end: "2020-04-01" }),
].flat();

const button = (app, name) => app.getByRole("button", { name, exact: true });
const heading = (app, name) => app.getByRole("heading", { name, exact: true });
const reason = (app) => app.getByLabel("Reason", { exact: true });
const noteText = (app) => app.locator("main > section pre");

async function toReview(app) {
  await button(app, "Review note").click();
  await expect(heading(app, "Review the note")).toBeVisible();
  return noteText(app).textContent();
}

async function expectUsable(app) {
  expect(await accessibilityViolations(app)).toEqual([]);
  expect(await app.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

for (const mode of ["standard", "epic", "cerner"]) {
  test.describe(`filing in the ${mode} EHR`, () => {
    test.describe.configure({ mode: "default" });
    const writes = [];
    let site;

    test.beforeAll(async () => {
      site = await startSite({
        mode,
        // Without this scope, an Epic-like EHR gives the app no way to recognize its own note.
        connection: { scopes: DEFAULT_SCOPES.filter((scope) => !scope.includes("Binary")) },
        resources: [...syntheticPatients(today()), ...atRisk],
        onRequest: ({ kind, method, path }) =>
          kind === "fhir" && method !== "GET" && writes.push(`${method} ${path.split("/").at(-1)}`),
      });
    });
    test.afterAll(() => site.close());
    test.afterEach("nothing but a note is ever written", () => {
      expect(writes.filter((write) => write !== "POST DocumentReference")).toEqual([]);
    });

    async function openForm(page, chart) {
      const app = await openChart(page, `${site.ehr.url}/patients/${chart}`);
      await app.goto(`${app.url()}/file`);
      await expect(
        app
          .getByText("saved as you type")
          .or(app.getByRole("heading", { level: 3 }))
          .first(),
      ).toBeAttached();
      return app;
    }
    const inChart = async (id) => (await site.ehr.notes(id)).map(({ text }) => text);

    test("a decision and a safety plan are reviewed, edited and filed once, in a sidebar", async ({
      page,
    }) => {
      const app = await openForm(page, "at-risk?layout=sidebar");
      await expect(app.getByRole("heading", { level: 1 })).toHaveText("Rowan Synthetic");
      await expect(app.getByText("never places an order")).toBeVisible();
      await expect(app.getByLabel("Risk in the clinician's judgment")).toHaveValue("");
      await expectUsable(app);
      await app.getByLabel("Antidepressant").selectOption("Start");
      await app.getByLabel("Referral").check();
      await reason(app).fill(`${MARKUP}\nSecond line`);
      await app.getByLabel("Why stopped").first().fill("Nausea");
      expect(await toReview(app)).toContain("This does not mean that there is no risk.");

      await app.getByRole("link", { name: "Edit" }).click();
      await expect(reason(app)).toHaveValue(`${MARKUP}\nSecond line`);
      await app.getByLabel("Risk in the clinician's judgment").selectOption("Moderate");
      await app.getByLabel("Next contact").fill("Call tomorrow");
      const reviewed = await toReview(app);
      for (const entry of [
        MARKUP,
        "Start antidepressant",
        "Referral",
        "judgment: Moderate",
        "Call tomorrow",
      ]) {
        expect(reviewed).toContain(entry);
      }
      expect(reviewed).toMatch(/sertraline;.*from Jan 10, 2020.*why stopped: Nausea/);
      await expectUsable(app);

      await button(app, "File in the chart").dblclick();
      await expect(heading(app, "Note filed")).toBeVisible();
      await expectUsable(app);
      expect(await inChart("at-risk")).toEqual([reviewed]);
      expect(writes).toEqual(["POST DocumentReference"]);
      expect((await site.ehr.notes("at-risk"))[0].resource).toMatchObject({
        author: [{ reference: expect.stringMatching(/^Practitioner\//) }],
        context: { encounter: [{ reference: expect.stringMatching(/^Encounter\//) }] },
      });
      expect(await app.title()).toBe("Symptom Atlas");
      expect(site.output()).not.toContain("Call tomorrow");
    });

    test("a note whose answer is lost is never sent twice", async ({ page }) => {
      const app = await openForm(page, "total-only?fault=note-answer-lost");
      const reviewed = await toReview(app);
      await button(app, "File in the chart").click();
      if (mode === "epic") {
        await expect(heading(app, "The app cannot tell whether the note was filed")).toBeVisible();
        await expect(button(app, "Send again")).toHaveCount(0);
        await expectUsable(app);
        await button(app, "I see it in the chart").click();
      }
      await expect(heading(app, "Note filed")).toBeVisible();
      expect(await inChart("total-only")).toEqual([reviewed]);
    });

    // The rest is the app's own doing, whatever the EHR.
    if (mode !== "standard") return;

    test("two tabs file one note", async ({ page, context }) => {
      const tabs = [await openForm(page, "moderate"), await openForm(await context.newPage(), "moderate")];
      await expect(tabs[0].getByText("Safety plan")).toHaveCount(0);
      for (const app of tabs) await toReview(app);
      await Promise.all(tabs.map((app) => button(app, "File in the chart").click()));
      for (const app of tabs) await expect(heading(app, "Note filed")).toBeVisible();
      expect(await inChart("moderate")).toHaveLength(1);
    });

    test("text outlives a reload, an error, a crash and a session, for its author alone", async ({
      page,
    }) => {
      let app = await openForm(page, "responding");
      const typed = "Long ".repeat(2001).trim();
      await reason(app).fill("Typed just now");
      await Promise.all([app.waitForNavigation(), app.evaluate(() => location.reload())]);
      await expect(reason(app)).toHaveValue("Typed just now");

      await reason(app).fill(typed);
      await button(app, "Review note").click();
      await expect(app.getByRole("link", { name: /Reason: shorten it from 10,004/ })).toBeVisible();
      await expectUsable(app);
      await site.crashAndRestart();

      await app.evaluate(() =>
        fetch(location.href.replace(/file$/, "sign-out"), { method: "POST" }).then(() => null),
      );
      await reason(app).fill("Typed after the end");
      await expect(app.getByText("This session has ended, so")).toBeVisible();
      await button(app, "Review note").click();
      await expect(app.getByText("Reason: Typed after the end")).toBeVisible();

      await expect(reason(await openForm(page, "responding?user=2"))).toHaveValue("");
      app = await openForm(page, "responding");
      await expect(reason(app)).toHaveValue(typed);
      await app.getByText("Start over").click();
      await button(app, "Discard this text").click();
      await expect(reason(app)).toHaveValue("");
    });

    test("a refused note can be copied, and filed from a later launch", async ({ page }) => {
      let app = await openForm(page, "well?fault=note-refused");
      await reason(app).fill("Doing well");
      const reviewed = await toReview(app);
      await button(app, "File in the chart").click();
      await expect(app.getByText("This visit is closed to new notes.")).toBeVisible();
      await button(app, "Copy text").click();
      await expect(app.getByText("Copied", { exact: true })).toBeVisible();
      await app.evaluate(
        () => void (navigator.clipboard.writeText = () => Promise.reject(new Error("Blocked"))),
      );
      await button(app, "Copy text").click();
      await expect(app.getByText("Selected: copy it with Ctrl+C", { exact: true })).toBeVisible();
      expect(await app.evaluate(() => getSelection().toString())).toBe(reviewed);

      app = await openForm(page, "well");
      await toReview(app);
      await button(app, "File in the chart").click();
      await expect(heading(app, "Note filed")).toBeVisible();
      expect(await inChart("well")).toEqual([reviewed]);
    });

    for (const [chart, why] of [
      ["teen", "a parent may read the portal"],
      ["old-answers?fault=narrow-scope", "did not allow this app to write notes"],
    ]) {
      test(`the server files nothing when ${why}`, async ({ page }) => {
        const app = await openForm(page, chart);
        await expect(app.getByText(why)).toBeVisible();
        await reason(app).fill("Kept");
        expect(await toReview(app)).toContain("Reason: Kept");
        await expect(button(app, "File in the chart")).toHaveCount(0);
        const before = writes.length;
        const status = await app.evaluate(async () => {
          const form = document.querySelector("main form");
          const body = new URLSearchParams([...new FormData(form), ["intent", "file"]]);
          return (await fetch(form.action, { method: "POST", body })).status;
        });
        expect([status, writes.length]).toEqual([200, before]);
      });
    }

    test("a stored note that won't open does not hide a positive item 9", async ({ page }) => {
      await toReview(await openForm(page, "self-harm"));
      const database = new Sqlite(site.database);
      database.exec("update filings set sealed = 'v1.a.b.c' where patient_id = 'self-harm'").close();
      const app = await openChart(page, `${site.ehr.url}/patients/self-harm`);
      await expect(app.getByText("Self-harm item positive")).toBeVisible();
      await expect(app.getByText("Notes saved in this app could not be read")).toBeVisible();
    });

    test("a form from another site, or an oversized one, is refused", async ({ page, request }) => {
      const app = await openForm(page, "bipolar");
      const post = async (path, origin, reason = "") =>
        (
          await request.post(`${app.url()}/${path}`, {
            headers: { origin },
            form: { reason },
            maxRedirects: 0,
          })
        ).status();
      expect([await post("save", site.ehr.url), await post("1/act", site.ehr.url)]).toEqual([403, 403]);
      expect(await post("save", site.appUrl, "a".repeat(1_100_000))).toBe(413);
    });
  });
}

test("a crash while the EHR holds its answer leaves one note, which is then found", async ({ page }) => {
  const site = await startSite({ mode: "cerner", resources: atRisk, latencyMs: 1200 });
  try {
    const app = await openChart(page, `${site.ehr.url}/patients/at-risk`);
    await app.goto(`${app.url()}/file`);
    const reviewed = await toReview(app);
    const address = app.url();
    await button(app, "File in the chart").click({ noWaitAfter: true });
    await expect.poll(() => site.ehr.notes("at-risk"), { intervals: [20] }).toHaveLength(1);
    await site.crashAndRestart();
    await app.goto(address);
    await expect(heading(app, "Note filed")).toBeVisible();
    expect((await site.ehr.notes("at-risk")).map(({ text }) => text)).toEqual([reviewed]);
  } finally {
    await site.close();
  }
});
