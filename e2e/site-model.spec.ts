import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { today } from "../cli/today";
import { patient } from "../demo/patients";
import { addDays, formatDate } from "../lib/engine/dates";
import { randomSource } from "../lib/engine/math/random";
import { accessibilityViolations, openChart, region } from "./browser";
import { startSite } from "./site";

// A made-up clinic, with a made-up questionnaire and codes: its own headers, answers in words, and -9 for none.
const LABELS = ["Never", "Seldom", "Often", "Always"];
const TOPICS = [
  "Dread",
  "Trembling",
  "Avoiding crowds",
  "Racing heart",
  "Voices",
  "Feeling watched",
  "Confusion",
  "Suicidal thoughts",
];
const POPULATION = "adults at the Example Street clinic";
const SCHEMA = {
  population: { description: POPULATION, minAge: 18, maxAge: null },
  missing: [-9],
  scales: { often: LABELS.map((label, at) => ({ value: at + 1, label })) },
  items: TOPICS.map((label, at) => ({
    id: `esq${at}`,
    column: `Frage ${at}`,
    label,
    scale: "often",
    loinc: `999000${at}-0`,
  })),
};
const ANXIOUS = [3, 3, 3, 3, 0, 0, 0, 0];
const [RECENT, OLD] = [addDays(today(), -3), addDays(today(), -200)];

function cohort() {
  const random = randomSource();
  const rows = Array.from({ length: 600 }, (_, id) => {
    const profile = id % 3;
    const answers = TOPICS.map((_, at) =>
      random() < 0.02 ? -9 : LABELS[(profile === 1 + (at >> 2) ? 2 : 0) + Math.floor(2 * random())],
    );
    const drugs = [
      random() < 0.7 ? ["", "Zoloft", "risperidone"][profile] : "",
      id % 100 === 0 ? "lithium" : "",
      id % 20 === 1 ? "zolpidem" : "",
    ];
    return [
      id,
      20 + Math.floor(50 * random()),
      id % 2 ? "F" : "M",
      ...answers,
      drugs.filter(Boolean).join("|"),
    ];
  });
  const header = ["id", "Age", "Gender", ...SCHEMA.items.map(({ column }) => column), "Medications"];
  return [header, ...rows].map((row) => row.join(";")).join("\r\n");
}

const person = (id) => patient({ id, given: id, gender: "female", birthDate: "1985-02-03", mrn: id });
const response = (id, authored, answers) => ({
  resourceType: "QuestionnaireResponse",
  id: `${id}-form`,
  status: "completed",
  subject: { reference: `Patient/${id}` },
  authored,
  item: answers.map((answer, at) => ({
    linkId: `esq${at}`,
    answer: [{ valueCoding: { display: LABELS[answer] } }],
  })),
});
// With no category, only a search for the model's codes finds these.
const observations = ANXIOUS.map((answer, at) => ({
  resourceType: "Observation",
  id: `row-${at}`,
  status: "final",
  subject: { reference: "Patient/rows" },
  code: { coding: [{ system: "http://loinc.org", code: SCHEMA.items[at].loinc }] },
  effectiveDateTime: OLD,
  valueInteger: answer + 1,
}));
const CHARTS = {
  form: [person("form"), response("form", RECENT, ANXIOUS)],
  rows: [person("rows"), ...observations],
  risk: [person("risk"), response("risk", RECENT, ANXIOUS.with(7, 2))],
};

test.describe.configure({ mode: "serial" });
let folder, model, site;

const cli = (...args) =>
  execFileSync(process.execPath, ["dist/main.js", ...args], { encoding: "utf8", stdio: "pipe" });
function saved(name, content) {
  writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  return join(folder, name);
}
const assess = (id) =>
  JSON.parse(
    cli(
      "assess",
      saved(`${id}.json`, { resourceType: "Bundle", entry: CHARTS[id].map((resource) => ({ resource })) }),
      "--model",
      model,
      "--json",
    ),
  );

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "symptom-atlas-"));
  model = join(folder, "model.json");
  cli(
    "train",
    saved("clinic.csv", cohort()),
    "--schema",
    saved("schema.json", SCHEMA),
    "--out",
    model,
    "--clusters",
    "3",
  );
  site = await startSite({ resources: Object.values(CHARTS).flat(), model });
});

test.afterAll(async () => {
  await site?.close();
  rmSync(folder, { recursive: true });
});

test("score reads the clinic's table as it is, with no schema", () => {
  const out = join(folder, "scores.csv");
  expect(cli("score", join(folder, "clinic.csv"), "--model", model, "--out", out)).toContain(
    "Ranked 600 of 600",
  );
  const clusters = readFileSync(out, "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",")[1]);
  expect(new Set(clusters.map((cluster, id) => `${id % 3} ${cluster}`)).size).toBe(3);
});

test("assess ranks the same answers alike from a form and from Observations", () => {
  const [form, rows] = [assess("form"), assess("rows")];
  expect(form.ranking.answered).toHaveLength(TOPICS.length);
  expect(form.ranking.options.find(({ option }) => option === "AD").share).toBeGreaterThan(0.9);
  expect(rows.ranking).toEqual(form.ranking);
});

test("the screen ranks from the clinic's form, and dates the answers", async ({ page }) => {
  const app = await openChart(page, `${site.ehr.url}/patients/form`);
  await expect(region(app, "Symptom cluster")).toContainText(/Dread|Trembling|Avoiding crowds|Racing heart/);
  await expect(app.locator("main")).toContainText(formatDate(RECENT));
  await expect(app.locator("main")).not.toContainText("Unnamed questionnaire");
});

test("the screen finds Observations by the model's codes, and marks old answers", async ({ page }) => {
  const app = await openChart(page, `${site.ehr.url}/patients/rows`);
  await expect(region(app, "Symptom cluster")).toBeVisible();
  await expect(app.locator("main")).toContainText(formatDate(OLD));
  await expect(app.locator(".tag").filter({ hasText: /old/i }).first()).toBeVisible();
});

test("the clinic's own question on suicide raises the alert", async ({ page }) => {
  const app = await openChart(page, `${site.ehr.url}/patients/risk`);
  await expect(app.getByRole("banner")).toContainText("Self-harm item positive");
});

test("without a session, nothing of a confidential model is sent", async ({ page, request }) => {
  const { id } = JSON.parse(readFileSync(model, "utf8"));
  for (const path of ["/explore", "/explore?view=symptoms", `/chart/${"a".repeat(22)}/explore`]) {
    const body = await (await request.get(site.appUrl + path)).text();
    for (const secret of [id, POPULATION, ...TOPICS]) expect(body).not.toContain(secret);
  }
  await page.goto(`${site.appUrl}/explore`);
  await expect(page.getByRole("heading")).toHaveText("This model is confidential");
  await expect(page.getByRole("link", { name: "Sign in to Test EHR" })).toBeVisible();
});

test("a session explores it with small counts hidden, and is told what the cohort lacks", async ({
  page,
}) => {
  const app = await openChart(page, `${site.ehr.url}/patients/form`);
  const explorer = `${app.url()}/explore`;
  await app.goto(`${explorer}?view=prescribing`);
  await expect(region(app, "Commonest drugs")).toContainText("sertraline");
  await expect(region(app, "Class mix")).toContainText("Hidden");
  expect(await app.content()).not.toContain("lithium");
  expect((await app.locator("td").allTextContents()).filter((cell) => /^(\d|10)$/.test(cell))).toEqual([]);
  expect(await accessibilityViolations(app)).toEqual([]);

  await app.goto(`${explorer}?view=diagnoses`);
  await expect(region(app, "Recorded diagnosis")).toContainText("The cohort has no recorded diagnoses.");
  await expect(region(app, "Score-based diagnosis")).toContainText("no questionnaire with a cut-off");
});
