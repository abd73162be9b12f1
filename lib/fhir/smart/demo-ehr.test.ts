import { afterAll, beforeAll, expect, test } from "vitest";
import { startDemoEhr } from "../../../demo/ehr";
import { launchHandle } from "../../../demo/testing/smart-client";
import { failed } from "./problem";
import {
  advance,
  cookieJar,
  entryFor,
  locationOf,
  newBrowser,
  PUBLIC_URL,
  signal,
  startInstance,
} from "./testing/app";

const IDS = ["one", "two"];
let ehr;

beforeAll(async () => {
  const resources = IDS.map((id) => ({ resourceType: "Patient", id, name: [{ family: `Synthetic-${id}` }] }));
  ehr = await startDemoEhr({ port: 0, appUrl: PUBLIC_URL, resources });
});
afterAll(() => ehr.close());

const openBrowser = async () => newBrowser(await startInstance([entryFor(ehr)]), ehr.fhirUrl);

/** The patients that a session's token opens. */
async function readable(session) {
  const responses = await Promise.all(IDS.map((id) => session.fetch(`Patient/${id}`, { signal })));
  return IDS.filter((_, index) => responses[index].ok);
}

test("an EHR launch opens the chart's patient, and refreshes", async () => {
  const browser = await openBrowser();
  const done = await browser.launch(await launchHandle(ehr, "two"));
  const session = await browser.session(done);
  expect(session).toMatchObject({ patientId: "two", user: expect.stringMatching(/^Practitioner\/[\w-]+$/) });
  expect(session.scopes).toContain("patient/Observation.rs");
  expect(await readable(session)).toEqual(["two"]);
  for (const seconds of [600, 600]) {
    advance(seconds);
    expect(await readable(await browser.session(done))).toEqual(["two"]);
  }
});

test("a standalone launch opens the patient whom the user picks", async () => {
  const browser = await openBrowser();
  const jar = cookieJar();
  async function follow(url) {
    const response = await fetch(url, { redirect: "manual", headers: { cookie: jar.header() } });
    jar.keep(response);
    return new URL(response.headers.get("location"), ehr.url);
  }
  const picker = await follow(locationOf(await browser.begin({})));
  const callback = await follow(await follow(`${picker}?patient=one`));
  const session = await browser.session(await browser.complete(callback));
  expect([session.patientId, await readable(session)]).toEqual(["one", ["one"]]);
});

test("a launch that the EHR does not know is refused", async () => {
  expect(await (await openBrowser()).launch("unknown")).toEqual(failed("ehr-refused"));
});
