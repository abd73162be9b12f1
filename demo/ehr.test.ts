import { once } from "node:events";
import { get as httpGet } from "node:http";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { startDemoEhr } from "./ehr";
import { listen } from "./http";
import { absentApp } from "./testing/absent-app";
import { APP_URL, get, launch } from "./testing/smart-client";

const events = [];
const resources = [
  { resourceType: "Patient", id: "a", name: [{ text: "<b>Bold</b> Synthetic" }] },
  {
    resourceType: "Patient",
    id: "faulty",
    name: 7,
    birthDate: "soon",
    gender: {},
    identifier: "x",
    meta: { tag: 1 },
  },
  {
    resourceType: "Condition",
    subject: { reference: "Patient/faulty" },
    code: "low mood",
    clinicalStatus: 3,
  },
  { resourceType: "Condition", subject: { reference: "Patient/absent" } },
  null,
];
const ehr = await startDemoEhr({
  port: 0,
  appUrl: await absentApp(),
  resources,
  latencyMs: 5,
  onRequest: (event) => events.push(event),
});
afterAll(() => ehr.close());

const page = async (path) => (await fetch(ehr.url + path)).text();

test("reports each request by kind, without its query", async () => {
  events.length = 0;
  await get(ehr, await launch(ehr, "a"), "Observation?patient=a");
  expect(events.map(({ method, path, kind }) => `${kind} ${method} ${path}`)).toEqual([
    "other GET /patients/a",
    "other GET /oauth/authorize",
    "token POST /oauth/token",
    "fhir GET /fhir/Observation",
  ]);
});

test("answers only under its own host name", async () => {
  const [response] = await once(
    httpGet(ehr.url, { headers: { host: `localhost:${new URL(ehr.url).port}` } }),
    "response",
  );
  expect(response.resume().statusCode).toBe(421);
});

test("names the cause when its port is taken", async () => {
  const port = Number(new URL(ehr.url).port);
  await expect(startDemoEhr({ port, appUrl: APP_URL, resources: [] })).rejects.toThrow(
    /EADDRINUSE.*--ehr-port/,
  );
});

test("the pages keep text as text, survive faulty records and count those left out", async () => {
  const list = await page("/");
  expect(list).toContain("&lt;b&gt;Bold&lt;/b&gt; Synthetic");
  expect(list).toContain("Unnamed patient faulty");
  expect(list).toContain("none of these patients: 1.");
  expect(await page("/patients/faulty?layout=sidebar")).toContain("Unnamed problem");
});

test.each([
  ["/patients/absent", 404],
  ["/patients/%E0", 400],
  ["/elsewhere", 404],
])("%s answers %i", async (path, status) => {
  expect((await fetch(ehr.url + path)).status).toBe(status);
});

test.each([
  ["Patient/a", { resourceType: "Patient", id: "a", birthDate: "1990-01-01" }, { birthDate: "1991-01-01" }],
  [
    "Medication/1",
    { resourceType: "Medication", id: "1", code: { text: "lithium" } },
    { code: { text: "aspirin" } },
  ],
])("refuses two different records that are both %s", async (address, first, change) => {
  const start = startDemoEhr({ port: 0, appUrl: APP_URL, resources: [first, { ...first, ...change }] });
  await expect(start).rejects.toThrow(`both ${address}`);
});

test("a chart and its frame arrive while the app has not answered its hooks", async () => {
  const app = await listen(0);
  const waiting = await startDemoEhr({ port: 0, appUrl: app.url, resources });
  onTestFinished(() => waiting.close());
  const [response] = await once(httpGet(`${waiting.url}/patients/a?layout=sidebar`), "response");
  let html = "";
  response.on("data", (chunk) => (html += chunk));
  await expect.poll(() => html).toMatch(/<iframe.*Checking for advisories/s);
  expect(html).not.toContain("Order a drug");

  await Promise.all([app.close(), once(response, "end")]);
  expect(html).toMatch(/Symptom Atlas did not answer.*Order a drug.*<\/html>/s);
});
