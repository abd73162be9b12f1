import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { readChart } from "../lib/fhir/chart/read-chart";
import { resource } from "../lib/fhir/chart/testing/resources";
import { tables, zip } from "../lib/rxnorm/testing/release";
import { loadDrugCodes } from "./drug-codes";
import { run } from "./rxnorm";

// The codes are made up, apart from 36437 and 6448.
const RELEASE = tables([
  [9000001, "IN", "phenelzine"],
  [9000002, "IN", "lithium carbonate"],
  [9000003, "IN", "foozide"],
  [9000004, "IN", "inert ingredients"],
  [36437, "IN", "sertraline"],
  [6448, "IN", "a clash with the built-in table"],
  [9000005, "PIN", "sertraline hydrochloride", { form_of: [36437] }],
  [9000006, "MIN", "foozide / sertraline", { has_part: [9000003, 36437] }],
  [9000010, "SCDC", "sertraline 5 MG", { has_ingredient: [36437] }],
  [9000011, "SCDC", "lithium carbonate 5 MG", { has_ingredient: [9000002] }],
  [9000012, "SCDC", "foozide 5 MG", { has_ingredient: [9000003] }],
  [9000013, "SCDC", "inert ingredients 1 MG", { has_ingredient: [9000004] }],
  [9000014, "SCDC", "a component with no link"],
  [9000020, "SCD", "sertraline tablet", { consists_of: [9000010] }],
  [9000021, "SCD", "lithium tablet", { consists_of: [9000011] }],
  [9000022, "SCD", "foozide / sertraline tablet", { consists_of: [9000010, 9000012] }],
  [9000023, "SCD", "inert tablet", { consists_of: [9000013] }],
  [9000024, "SCD", "half traced", { consists_of: [9000010, 9000014] }],
  [9000030, "BN", "Morning Calm", { tradename_of: [36437, 9000002] }],
  [9000031, "BN", "Foozoft", { tradename_of: [36437, 9000003] }],
  [9000032, "BN", "Today", { tradename_of: [9000001] }],
  [9000033, "BN", "Zoloft Duo", { tradename_of: [36437, 9000002] }],
  [9000040, "SBD", "sertraline [Morning Calm]", { tradename_of: [9000020], has_ingredient: [9000030] }],
  [9000041, "SCDF", "sertraline Oral Tablet", { has_ingredient: [36437] }],
  [9000042, "SBDF", "sertraline Oral Tablet [Morning Calm]", { tradename_of: [9000041] }],
  [9000050, "GPCK", "pack", { contains: [9000020, 9000021, 9000023] }],
  [9000051, "BPCK", "branded pack", { contains: [9000040, 9000021] }],
]);

const root = mkdtempSync(join(tmpdir(), "rxnorm-"));
let count = 0;
function save(content) {
  const path = join(root, `${++count}`);
  const files = typeof content === "string" || Buffer.isBuffer(content) ? { "": content } : content;
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), data);
  }
  return path;
}
async function convert(release) {
  const out = join(root, `${++count}.json`);
  await run(release, { out });
  return out;
}
const concept = (code, text?) => ({
  text,
  coding: [{ system: "http://www.nlm.nih.gov/research/umls/rxnorm", code }],
});

let file, drugCodes;
beforeAll(async () => {
  vi.spyOn(console, "log").mockReturnValue();
  file = await convert(save(zip(RELEASE)));
  drugCodes = await loadDrugCodes(file);
});
afterAll(() => rmSync(root, { recursive: true }));

function read(medicationCodeableConcept) {
  const order = resource("MedicationRequest", { status: "active", medicationCodeableConcept });
  return readChart([order], { drugCodes }).medications[0];
}

it.each([
  [concept("9000002"), ["lithium"], true],
  [concept("9000005"), ["sertraline"], true],
  [concept("9000020"), ["sertraline"], true],
  [concept("9000040"), ["sertraline"], true],
  [concept("9000042"), ["sertraline"], true],
  [concept("9000050"), ["lithium", "sertraline"], true],
  [concept("9000051"), ["lithium", "sertraline"], true],
  [concept("6448"), ["lithium"], true],
  [{ text: "MORNING CALM 5 mg tablet" }, ["lithium", "sertraline"], true],
  [{ text: "Zoloft 50 mg, started today" }, ["sertraline"], true],
  [{ text: "home Zoloft Duo" }, ["lithium", "sertraline"], true],
  [{ text: "Foozoft" }, ["sertraline"], false],
  [concept("9000006"), ["sertraline"], false],
  [concept("9000022", "sertraline"), ["sertraline"], false],
  [concept("9000003", "Zoloft"), ["sertraline"], false],
  [concept("9000003", "influenza vaccine"), ["vaccine"], true],
  [concept("9000024"), [], false],
])("reads %j as %j", (drug, ingredients, identified) => {
  expect(read(drug)).toMatchObject({ ingredients, identified });
});

it("names a bare code, whether or not the dictionary has its ingredients", () => {
  expect(["9000022", "9000003", "1"].map((code) => read(concept(code)).name)).toEqual([
    "sertraline / foozide",
    "foozide",
    "Unnamed medication (RxNorm 1)",
  ]);
});

it("reads allergies by the same table, and leaves the built-in one as it was", () => {
  const allergy = resource("AllergyIntolerance", { code: concept("9000020") });
  expect(readChart([allergy], { drugCodes }).allergies).toMatchObject([{ ingredients: ["sertraline"] }]);
  expect(readChart([allergy]).allergies).toMatchObject([{ identified: false }]);
});

it("gets the same from a folder, with Windows line ends and lower-case names", async () => {
  const files = Object.entries(RELEASE).map(([name, text]) => [
    `unpacked/${name.toLowerCase()}`,
    `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`,
  ]);
  const mixtures = (path) => JSON.parse(readFileSync(path, "utf8")).mixtures;
  expect(mixtures(await convert(save(Object.fromEntries(files))))).toEqual(mixtures(file));
});

it.each([
  [/holds no RXNREL/, { "RXNCONSO.RRF": RELEASE["rrf/RXNCONSO.RRF"] }],
  [
    /RXNREL.RRF, line \d+: .*cut short/,
    { ...RELEASE, "rrf/RXNREL.RRF": RELEASE["rrf/RXNREL.RRF"].slice(0, -20) },
  ],
  [/links no RxNorm product/, { ...RELEASE, "rrf/RXNREL.RRF": "" }],
  [/more than one release/, { ...RELEASE, "old/RXNCONSO.RRF": "" }],
  [/whole zip file/, zip(RELEASE).subarray(0, 500)],
  [/whole zip file/, zip(RELEASE).fill(255, 46, 80)],
])("refuses a release with %s", async (message, content) => {
  await expect(convert(save(content))).rejects.toThrow(message);
});

it.each([
  [/cut short/, (text) => text.slice(0, 99)],
  [/not a file that/, () => "{}"],
  [/later release/, (text) => text.replace('"version":1', '"version":2')],
  [/damaged/, (text) => text.replace('"36437"', "null")],
])("refuses a code file with %s", async (message, change) => {
  await expect(loadDrugCodes(save(change(readFileSync(file, "utf8"))))).rejects.toThrow(message);
});
