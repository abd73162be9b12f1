import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, it } from "vitest";
import { medicationRequest, patient, PHQ9, questionnaireResponse } from "../demo/patients";
import { PACKAGE_ROOT } from "./paths";

const folder = await mkdtemp(join(tmpdir(), "atlas-cli-"));
afterAll(() => rm(folder, { recursive: true }));

/** The built command, as a process of its own. */
const cli = (...args) =>
  promisify(execFile)(process.execPath, [join(PACKAGE_ROOT, "dist/main.js"), ...args], { cwd: folder }).catch(
    (failure) => failure,
  );

const person = (id) => patient({ id, given: "Test", gender: "female", birthDate: "1980-05-01", mrn: "T-1" });
const records = [
  questionnaireResponse("a", PHQ9, "2026-01-05", [2, 2, 2, 2, 1, 1, 1, 1, 0]),
  questionnaireResponse("a", PHQ9, "2026-03-01", [3, 3, 3, 2, 2, 2, 1, 1, 1]),
  medicationRequest("a", { name: "Zoloft 50 mg \u001b[2J" }, { start: "2026-01-06" }),
];
const files = {
  "patient.json": JSON.stringify(person("a")),
  "other.json": JSON.stringify(person("b")),
  "records.ndjson": records.map((record) => JSON.stringify(record)).join("\n"),
  "bundle.json": JSON.stringify({
    resourceType: "Bundle",
    entry: [person("a"), ...records].map((resource) => ({ resource })),
  }),
  "broken.json": "{ not json",
};
for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);

describe("assess", () => {
  const json = async (...args) => JSON.parse((await cli("assess", ...args, "--json")).stdout);

  it("gives one result from a Bundle and from separate files", async () => {
    const assessment = await json("bundle.json", "--as-of", "2026-03-02");
    expect(await json("records.ndjson", "patient.json", "--as-of", "2026-03-02")).toEqual(assessment);
    expect(assessment).toMatchObject({
      kind: "ranked",
      scores: [
        { instrument: "phq9", date: "2026-03-01", total: 18 },
        { instrument: "phq9", date: "2026-01-05", total: 12 },
      ],
      medications: [{ ingredients: ["sertraline"], classes: ["AD"], status: "active" }],
      ranking: { cluster: { label: expect.any(String) }, options: { length: 5 } },
    });
    expect(assessment.safety[0]).toMatchObject({ rule: "S1", kind: "fired" });
  });

  it("ignores what was recorded after --as-of", async () => {
    expect(await json("bundle.json", "--as-of", "2026-01-05")).toMatchObject({
      scores: [{ total: 12 }],
      medications: [],
    });
  });

  it("is incomplete without a Patient, and still gives scores, medications and safety", async () => {
    expect(await json("records.ndjson")).toMatchObject({
      kind: "incomplete",
      scores: { length: 2 },
      medications: { length: 1 },
      safety: { length: 19 },
    });
  });

  it("prints the note, with no control code from the chart", async () => {
    const { stdout } = await cli("assess", "bundle.json");
    expect(stdout).toMatch(/Test Synthetic.*Assess suicide risk.*Zoloft/s);
    expect(stdout).not.toContain("\u001b");
  });
});

it.each([
  [["assess", "absent.json"], /absent\.json/],
  [["assess", "broken.json"], /broken\.json/],
  [["assess", "bundle.json", "other.json"], /patient/],
  [["assess", "bundle.json", "--as-of", "03/02/2026"], /YYYY-MM-DD/],
  [["assess", "bundle.json", "--model", "patient.json"], /model/],
  [["serve"], /symptom-atlas\.config\.json/],
  [["serve", "--port", "http"], /whole number/],
  [["cohort", "nhanes", "--from", ".", "--cycles", "Z", "--out", "x.csv"], /Z/],
])("refuses %j with one message and no stack", async (args, message) => {
  const { code, stdout, stderr } = await cli(...args);
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});
