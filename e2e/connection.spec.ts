import { expect, test } from "@playwright/test";
import Database from "better-sqlite3";
import { today } from "../cli/today";
import * as make from "../demo/patients";
import { accessibilityViolations, openChart } from "./browser";
import { startSite } from "./site";

const SYSTEM = "urn:oid:2.999.7";
const row = (code, text, value, system = SYSTEM) => ({
  resourceType: "Observation",
  id: `row-${code}`,
  status: "final",
  subject: { reference: "Patient/flow" },
  category: [
    {
      coding: [{ system: "http://terminology.hl7.org/CodeSystem/observation-category", code: "vital-signs" }],
    },
  ],
  code: { coding: [{ system, code }], text },
  effectiveDateTime: `${today()}T00:00:00Z`,
  valueQuantity: { value },
});

let site;
test.beforeAll(async () => {
  site = await startSite({
    mode: test.info().project.name,
    resources: [
      make.patient({ id: "flow", given: "Flow", gender: "female", birthDate: "1980-05-06", mrn: "MRN77" }),
      row("100", "PHQ-9 Total Score", 17),
      row("109", "BH row 9 </textarea>", 2),
      row("200", "Pain score", 987.5),
      row("8867-4", "Pulse", 72, "http://loinc.org"),
    ],
  });
});
test.afterAll(() => site.close());

async function openCheck(page) {
  const frame = await openChart(page, `${site.ehr.url}/patients/flow`);
  await frame.goto(`${frame.url()}/connection`);
  await expect(frame.getByRole("region", { name: "Searches and reads" })).toBeVisible();
  return frame;
}

test("lists discovery, scopes and searches, shows no answers, and is logged", async ({ page }, {
  project,
}) => {
  const frame = await openCheck(page);
  await expect(frame.getByRole("region", { name: "Discovery" })).toContainText(site.ehr.fhirUrl);
  const scope = (type) => frame.getByRole("listitem").filter({ hasText: `patient/${type}.` });
  await expect(scope("Observation")).toContainText("Granted");
  const statements = frame.getByRole("row", { name: /MedicationStatement/ });
  if (project.name === "standard") {
    await expect(scope("MedicationStatement")).toContainText("Granted");
    await expect(statements.getByRole("cell")).toHaveText(["1", "0", /\d ms/]);
  } else {
    await expect(scope("MedicationStatement")).toContainText("Not granted");
    await expect(statements).toContainText("HTTP 404). This is normal");
  }
  await expect(frame.getByRole("row", { name: /vital-signs/ }).getByRole("cell")).toHaveText([
    "1",
    "4",
    /\d ms/,
  ]);
  const surveys = await frame.getByRole("row", { name: /survey/ }).textContent();
  expect(surveys.includes("4101")).toBe(project.name === "epic");
  expect(await frame.content()).not.toMatch(/MRN77|1980-05|987\.5/);
  expect(await accessibilityViolations(frame)).toEqual([]);

  const store = new Database(site.database, { readonly: true });
  const views = () => store.prepare("select count(*) from access_log").pluck().get();
  const before = views();
  await frame.goto(frame.url());
  expect(views()).toBe(before + 1);
  store.close();
});

test("is closed to another browser", async ({ page, request }) => {
  const reply = await request.get((await openCheck(page)).url());
  expect(reply.status()).toBe(404);
  expect(await reply.text()).not.toContain(SYSTEM);
});

test("gives a map that, pasted and partly filled in, brings the flowsheet onto the screen", async ({
  page,
}) => {
  const codeMap = JSON.parse(await (await openCheck(page)).getByLabel("Code map").inputValue());
  expect(codeMap).toEqual({
    codes: [
      { system: SYSTEM, code: "100", name: "PHQ-9 Total Score", to: "phq9.total" },
      { system: SYSTEM, code: "109", name: "BH row 9 </textarea>", to: "" },
      { system: SYSTEM, code: "200", name: "Pain score", to: "" },
    ],
  });
  codeMap.codes[1].to = "phq.selfHarm";
  await site.crashAndRestart({ codeMap });

  const frame = await openChart(page, `${site.ehr.url}/patients/flow`);
  await expect(frame.getByRole("region", { name: "Scores" })).toContainText("17");
  await expect(frame.getByText("Self-harm item positive")).toBeVisible();
  await expect(
    (await openCheck(page)).getByRole("heading", { name: "Unrecognized codes (1)" }),
  ).toBeVisible();
});
