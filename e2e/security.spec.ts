import { spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test as base, chromium, expect } from "@playwright/test";
import Sqlite from "better-sqlite3";
import { crowd, launchCrowd } from "../bench/concurrent";
import { today } from "../cli/today";
import { syntheticPatients } from "../demo/patients";
import { PATHS } from "../demo/site";
import { httpBrowser } from "../lib/fhir/smart/testing/http-browser";
import { launchOptions } from "../scripts/chromium.js";
import { accessibilityViolations, appFrame, openChart } from "./browser";
import { newClientKey, startSite } from "./site";

const CACHE_NO_STORE_PAGES =
  "--enable-features=CacheControlNoStoreEnterBackForwardCache:level/restore-unless-cookie-change";

const test = base.extend({
  /** Starts a site that closes with the test. `site.calls(path)` counts the EHR's answers at a path. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async start({}, use, { project }) {
    let site;
    await use(async (options = {}) => {
      const paths = [];
      site = await startSite({
        mode: project.name,
        resources: syntheticPatients(today()),
        onRequest: ({ path }) => paths.push(path),
        ...options,
      });
      return {
        ...site,
        chart: (id) => `${site.ehr.url}/patients/${id}`,
        calls: (path) => paths.filter((one) => one === path).length,
      };
    });
    await site?.close();
  },

  /** A tab that keeps pages for the Back button, as users' browsers do. Playwright turns that off. */
  // eslint-disable-next-line no-empty-pattern -- As above.
  async cachingPage({}, use) {
    const browser = await chromium.launch({
      ...launchOptions(),
      args: [...launchOptions().args, CACHE_NO_STORE_PAGES],
      ignoreDefaultArgs: ["--disable-back-forward-cache"],
    });
    const page = await browser.newPage();
    // Fetching the icon happens to keep a page out of that cache, and would hide a fault.
    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Network.enable");
    await devTools.send("Network.setBlockedURLs", { urls: ["*/icon.svg"] });
    await use(page);
    await browser.close();
  },
});

const ENDED = "This session has ended";
const heading = (app) => app.getByRole("heading", { level: 1 });

async function reloaded(app) {
  await app.goto(app.url());
  return heading(app).textContent();
}

/** As an EHR that gives the app a window of its own. */
async function openUnframed(page, chartUrl) {
  await page.goto(new URL(chartUrl).origin);
  await page.goto(await httpBrowser().launchUrl(chartUrl));
  await expect(page.getByRole("region", { name: "Scores" })).toBeVisible();
  return page.url();
}

/** Asks Chromium itself, because Playwright loses track of a page that comes out of the cache. */
async function expectEndedOnBack(page, url) {
  const devTools = await page.context().newCDPSession(page);
  const { entries } = await devTools.send("Page.getNavigationHistory");
  await devTools.send("Page.navigateToHistoryEntry", {
    entryId: entries.find((entry) => entry.url === url).id,
  });
  const shown = () =>
    devTools.send("Runtime.evaluate", { expression: "document.querySelector('h1').textContent" });
  await expect.poll(async () => (await shown().catch(() => null))?.result.value).toBe(ENDED);
}

function query(site, sql) {
  const database = new Sqlite(site.database, { readonly: true });
  const rows = database.prepare(sql).raw().all();
  database.close();
  return rows;
}

for (const client of [
  { method: "public" },
  { method: "secret", secret: "a+b/c=d%e:f" },
  { method: "private_key_jwt" },
]) {
  test(`a ${client.method} client launches, refreshes and revokes`, async ({ page, start }) => {
    const site = await start({ client });
    const app = await openChart(page, site.chart("moderate"));
    // The second refresh needs the token that the first one rotated.
    for (let round = 0; round < 2; round++) {
      const before = site.calls(PATHS.token);
      site.ehr.expireTokens();
      expect(await reloaded(app)).toBe("Avery Synthetic");
      expect(site.calls(PATHS.token)).toBeGreaterThan(before);
    }
    await app.getByRole("button", { name: "Sign out" }).click();
    await expect(heading(app)).toHaveText("You are signed out");
    await expect.poll(() => site.calls(PATHS.revoke)).toBe(2);
  });
}

test("a session outlives a rotation of the client's key", async ({ page, start }) => {
  const site = await start({ client: { method: "private_key_jwt" } });
  const published = async () => (await (await fetch(`${site.appUrl}/.well-known/jwks.json`)).json()).keys;
  const useKeys = (...keys) => site.crashAndRestart({ authentication: { method: "private_key_jwt", keys } });
  await writeFile(join(site.folder, "new.pem"), newClientKey());

  await useKeys({ env: "CLIENT_KEY" }, { file: "new.pem" });
  const [oldKey, newKey] = await published();
  expect([oldKey.d, newKey.d]).toEqual([undefined, undefined]);
  const app = await openChart(page, site.chart("moderate"));

  await useKeys({ file: "new.pem" });
  expect(await published()).toEqual([newKey]);
  const before = site.calls(PATHS.token);
  site.ehr.expireTokens();
  expect(await reloaded(app)).toBe("Avery Synthetic");
  expect(site.calls(PATHS.token)).toBeGreaterThan(before);
});

test("interleaved launches in cross-site frames keep their own patients", async ({ context, start }) => {
  const site = await start();
  const [first, second] = [await context.newPage(), await context.newPage()];
  // The first launch is held at its callback, so the second starts after it and ends before it.
  const devTools = await context.browser().newBrowserCDPSession();
  const held = [];
  devTools.on("Fetch.requestPaused", ({ requestId }) => {
    if (held.push(requestId) > 1) void devTools.send("Fetch.continueRequest", { requestId });
  });
  await devTools.send("Fetch.enable", { patterns: [{ urlPattern: `${site.appUrl}/callback*` }] });
  await first.goto(site.chart("moderate"), { waitUntil: "commit" });
  await expect.poll(() => held).toHaveLength(1);
  const later = await openChart(second, site.chart("self-harm"));
  await devTools.send("Fetch.continueRequest", { requestId: held[0] });
  const earlier = await appFrame(first);
  await devTools.detach();
  expect([await reloaded(earlier), await reloaded(later)]).toEqual(["Avery Synthetic", "Blake Synthetic"]);
});

test("a second user cannot reopen the first user's charts, and the logs tell them apart", async ({
  context,
  start,
}) => {
  const site = await start();
  const first = await openChart(await context.newPage(), site.chart("moderate"));
  const second = await openChart(await context.newPage(), site.chart("self-harm?user=2"));
  expect(await reloaded(first)).toBe(ENDED);
  const seen = [
    ["moderate", "Practitioner/demo-clinician"],
    ["self-harm", "Practitioner/second-clinician"],
  ];
  expect(query(site, "select patient_id, user_id from access_log order by seen_at")).toEqual(seen);
  expect(query(site, "select patient_id, user_id from assessments order by shown_at")).toEqual(seen);
  expect(await reloaded(second)).toBe("Blake Synthetic");
});

test("the Back button shows no patient after a change of user, or a sign-out", async ({
  cachingPage: page,
  start,
}) => {
  const site = await start();
  const firstUsers = await openUnframed(page, site.chart("moderate"));
  await openUnframed(page, site.chart("self-harm?user=2"));
  await expectEndedOnBack(page, firstUsers);

  const earlier = await openUnframed(page, site.chart("well"));
  await openUnframed(page, site.chart("responding"));
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(heading(page)).toHaveText("You are signed out");
  await expectEndedOnBack(page, earlier);
});

test("a page left open puts the chart away at the idle limit", async ({ page, cachingPage, start }) => {
  const site = await start({ settings: { sessionLimits: { idleMinutes: 0.15 } } });
  const app = await openChart(page, site.chart("moderate"));
  const unframed = await openUnframed(cachingPage, site.chart("moderate"));
  for (const shown of [app, cachingPage]) {
    await expect(heading(shown)).toHaveText("The chart was put away", { timeout: 30_000 });
    expect(await shown.content()).not.toContain("Avery");
  }
  expect(await accessibilityViolations(app)).toEqual([]);
  await app.getByRole("link", { name: "I am still here" }).click();
  await expect(heading(app)).toHaveText(ENDED);
  await expectEndedOnBack(cachingPage, unframed);
});

test("the page around the frame cannot post to the app, though the cookie goes along", async ({
  page,
  start,
}) => {
  const site = await start();
  const app = await openChart(page, site.chart("moderate"));
  const chart = app.url();
  await app.evaluate(() => (window.name = "app"));
  await page.evaluate(() => {
    document.body.append(
      Object.assign(document.createElement("form"), { id: "forged", method: "post", target: "app" }),
    );
  });
  for (const action of [`${chart}/sign-out`, `${chart}/file/save`]) {
    const answer = page.waitForResponse(action);
    await page
      .locator("#forged")
      .evaluate((form, action) => Object.assign(form, { action }).submit(), action);
    expect((await answer).status()).toBe(403);
    await app.waitForURL(action);
  }
  await app.goto(chart);
  await expect(heading(app)).toHaveText("Avery Synthetic");
});

test("the server does not start without its secrets", { tag: "@once" }, async ({ start }) => {
  const site = await start({ client: { method: "secret", secret: "for this test" } });
  const args = [
    "dist/main.js",
    "serve",
    "--config",
    join(site.folder, "config.json"),
    "--port",
    new URL(site.appUrl).port,
  ];
  const { status, stderr } = spawnSync(process.execPath, args, { env: {}, encoding: "utf8" });
  expect(status).toBe(1);
  expect(stderr).toMatch(/Set CLIENT_SECRET[^]*SYMPTOM_ATLAS_SECRET: Give a random secret/);
});

test("fifty launches at once end with no error and no crossed patient", async ({ start }) => {
  test.slow();
  const site = await start({ resources: crowd() });
  const results = await launchCrowd(site.ehr.url);
  expect(results).toHaveLength(50);
  expect(results).toMatchObject(
    results.map(({ id }) => ({ status: 200, marks: [`drug-of-${id}`, `name-of-${id}`] })),
  );
  expect(query(site, "select patient_id from access_log order by 1").flat()).toEqual(
    results.map(({ id }) => id),
  );
  expect(site.output()).not.toMatch(/"level"|Error/);
});
