import { afterAll, describe, expect, test } from "vitest";
import { startDemoEhr } from "../ehr";
import { syntheticPatients } from "../patients";
import { absentApp } from "../testing/absent-app";
import { found, get, launch, NAMED_SCOPE, noteFor, post } from "../testing/smart-client";

const appUrl = await absentApp();
const resources = syntheticPatients("2026-03-10");
const [standard, epic, cerner] = await Promise.all(
  ["standard", "epic", "cerner"].map((mode) => startDemoEhr({ port: 0, appUrl, resources, mode })),
);
afterAll(() => Promise.all([standard, epic, cerner].map((ehr) => ehr.close())));

const open = (ehr, id, query) => launch(ehr, id, NAMED_SCOPE, query);
const attached = (change) => ({
  content: [{ attachment: { contentType: "text/plain;charset=utf-8", data: "SGk=", ...change } }],
});

describe.each(Object.entries({ standard, epic, cerner }))("%s", (_mode, ehr) => {
  test("a note is created, read, found and shown in its own chart alone", async () => {
    const tokens = await open(ehr, "moderate");
    const { status, location } = await post(ehr, tokens, noteFor(tokens, "<b>50 → 100 mg</b>"));
    expect(status).toBe(201);
    const { body } = await get(ehr, tokens, location);
    expect(
      await found(ehr, tokens, "DocumentReference?patient=moderate&type=http://loinc.org|11506-3"),
    ).toEqual([body]);
    expect((await get(ehr, await open(ehr, "well"), location)).status).toBe(404);
    expect(await (await fetch(`${ehr.url}/patients/moderate?layout=sidebar`)).text()).toMatch(
      /Demo Clinician.*&lt;b&gt;50 → 100 mg/,
    );
  });

  test.each([
    ["invalid R4", { content: undefined }, 400],
    ["an unknown element", { colour: "red" }, 400],
    ["another type", { resourceType: "MedicationRequest" }, 400],
    ["another patient", { subject: { reference: "Patient/teen" } }, 403],
    [
      "another visit",
      { context: { encounter: [{ reference: "Encounter/1" }], period: { end: "2026-03-10T15:00:00Z" } } },
      422,
    ],
    ["an unknown status", { status: "done" }, 422],
    ["no text", attached({ data: undefined }), 422],
  ])("refuses %s, and stores nothing", async (_name, change, status) => {
    const tokens = await open(ehr, "well");
    expect((await post(ehr, tokens, { ...noteFor(tokens), ...change })).status).toBe(status);
    expect(await ehr.notes("well")).toEqual([]);
  });
});

test.each([
  ["patient/DocumentReference.write", 201],
  ["patient/DocumentReference.c", 201],
  ["patient/DocumentReference.rs", 403],
  ["patient/*.read", 403],
])("%s creates with %i", async (scope, status) => {
  const tokens = await launch(standard, "teen", `launch ${scope}`);
  expect((await post(standard, tokens, noteFor(tokens))).status).toBe(status);
});

test("refuses a body that is not JSON, or too large", async () => {
  const tokens = await open(standard, "well");
  expect((await post(standard, tokens, "{")).status).toBe(400);
  expect((await post(standard, tokens, noteFor(tokens), { "content-type": "text/xml" })).status).toBe(415);
  expect((await post(standard, tokens, noteFor(tokens, "x".repeat(2 ** 20)))).status).toBe(413);
});

test.each([
  ["standard", standard, [201, 200], 1],
  ["epic", epic, [201, 201], 3],
  ["cerner", cerner, [201, 201], 400],
])("%s: If-None-Exist and a search by identifier", async (_mode, ehr, statuses, searched) => {
  const tokens = await open(ehr, "bipolar");
  await post(ehr, tokens, noteFor(tokens));
  const note = noteFor(tokens);
  const query = `identifier=urn:example:note|${note.identifier[0].value}`;
  const send = async () => (await post(ehr, tokens, note, { "if-none-exist": query })).status;
  expect([await send(), await send()]).toEqual(statuses);
  const { status, body } = await get(ehr, tokens, `DocumentReference?patient=bipolar&${query}`);
  expect(body.total ?? status).toBe(searched);
});

test.each([
  [{ context: undefined }, "encounter is required"],
  [attached({ contentType: "text/html" }), "text/plain"],
  [{ type: { text: "Assessment" } }, "LOINC"],
  [{ docStatus: "amended" }, "docStatus"],
])("Epic refuses %j", async (change, reason) => {
  const tokens = await open(epic, "well");
  expect(await post(epic, tokens, { ...noteFor(tokens), ...change })).toMatchObject({
    status: 422,
    text: expect.stringContaining(reason),
  });
});

test.each([
  [{ docStatus: "preliminary" }, "docStatus"],
  [{ author: [{ reference: "Practitioner/second-clinician" }] }, "author"],
  [{ authenticator: { reference: "Practitioner/demo-clinician" } }, "authenticator"],
  [
    {
      type: {
        coding: [
          { system: "http://loinc.org", code: "11506-3" },
          { system: "https://x.example/codeSet/72", code: "1" },
        ],
      },
    },
    "not both",
  ],
  [attached({ contentType: "text/plain" }), "charset"],
  [attached({ creation: "2026-03-10" }), "time"],
  [{ context: undefined }, "period.end"],
])("Cerner refuses %j", async (change, reason) => {
  const tokens = await open(cerner, "well");
  expect(await post(cerner, tokens, { ...noteFor(tokens), ...change })).toMatchObject({
    status: 422,
    text: expect.stringContaining(reason),
  });
});

test.each([
  ["Epic", epic, /^DocumentReference\//, undefined],
  ["Cerner", cerner, /^http:/, "Assessment"],
])(
  "%s answers with no body, drops the identifier and moves the text to a Binary",
  async (_name, ehr, address, title) => {
    const tokens = await open(ehr, "teen");
    const { location, text } = await post(ehr, tokens, noteFor(tokens, "Hi"));
    expect([location, text]).toEqual([expect.stringMatching(address), ""]);
    const { identifier, content } = (await get(ehr, tokens, location)).body;
    expect([identifier, content[0].attachment.data, content[0].attachment.title]).toEqual([
      undefined,
      undefined,
      title,
    ]);
    expect((await get(ehr, tokens, content[0].attachment.url)).body.data).toBe("SGk=");
  },
);

test("note-refused stores nothing", async () => {
  const tokens = await open(standard, "too-few", "fault=note-refused");
  expect((await post(standard, tokens, noteFor(tokens))).status).toBe(422);
  expect(await standard.notes("too-few")).toEqual([]);
});

test("note-answer-lost stores the first note without answering, so a blind retry files twice", async () => {
  const tokens = await open(epic, "too-few", "fault=note-answer-lost");
  await expect(post(epic, tokens, noteFor(tokens))).rejects.toThrow("fetch failed");
  expect((await post(epic, tokens, noteFor(tokens))).status).toBe(201);
  expect(await epic.notes("too-few")).toHaveLength(2);
});
