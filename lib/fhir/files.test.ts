import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { InputError } from "../engine/input-error";
import { readResourceFiles } from "./files";

const folder = mkdtempSync(join(tmpdir(), "fhir-files-"));
afterAll(() => rmSync(folder, { recursive: true }));

let count = 0;
function file(content, extension = "json") {
  const path = join(folder, `${++count}.${extension}`);
  writeFileSync(path, content);
  return path;
}

const json = JSON.stringify;
const [a, b] = ["a", "b"].map((id) => ({ resourceType: "Condition", id }));
const bundle = (...entry) => ({ resourceType: "Bundle", entry });

it.each([
  ["an array", json([a, b], null, 2)],
  ["NDJSON", `${json(a)}\n${json(b)}\n`],
  ["NDJSON with a BOM, CRLF and blank lines", `\uFEFF\r\n${json(a)}\r\n\r\n${json(b)}`],
  ["nested Bundles", json(bundle({ resource: bundle({ resource: a }) }, { request: {} }, { resource: b }))],
])("reads %s", async (_, content) => {
  expect(await readResourceFiles([file(content), file("", "ndjson")])).toEqual([a, b]);
});

it("keeps references to a fullUrl resolvable, nearest Bundle first", async () => {
  const order = {
    resourceType: "MedicationRequest",
    subject: { reference: "urn:uuid:p" },
    medicationReference: { reference: "urn:uuid:m" },
  };
  const withDrug = (id) =>
    bundle({ resource: order }, { fullUrl: "urn:uuid:m", resource: { resourceType: "Medication", id } });
  const patient = bundle({ fullUrl: "urn:uuid:p", resource: { resourceType: "Patient" } });
  const resources = await readResourceFiles(
    [withDrug("1"), withDrug("2"), patient].map((one) => file(json(one))),
  );
  expect(resources).toMatchObject([
    { subject: { reference: "Patient/p" }, medicationReference: { reference: "Medication/1" } },
    { id: "1" },
    { medicationReference: { reference: "Medication/2" } },
    { id: "2" },
    { resourceType: "Patient", id: "p" },
  ]);
});

it.each([
  [`${json(a)}\n\n{"name": Secret}\n${json(b)}`, ", line 3: not valid JSON"],
  [`{"name": "Secret"\n${json(b)}\n${json(b)}`, ", line 2: not valid JSON"],
  ['{\n"id": "a",\n"name": Secret,\n"x": 1\n}', ", line 3: not valid JSON"],
  ['{\r\n"id": "a"\r\n"name": "Secret",\r\n"x": 1\r\n}', ", line 3: not valid JSON"],
  ['{\n"name": "Secret",\n', ", line 2: not valid JSON"],
  [`${json(a)}\n{"name": "Secret"}`, ", line 2: not a FHIR resource"],
  [json([a, 3]), ": element 2 is not a FHIR resource"],
  ["null", ": not a FHIR resource"],
  ["<Patient/>", " is XML or HTML"],
  [" \n", " is empty"],
  [Buffer.from(`\uFEFF${json(a)}`, "utf16le"), ": it is not UTF-8"],
])("names the place and cause for %j, and quotes no data", async (content, message) => {
  const path = file(content);
  const error = await readResourceFiles([path]).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(path + message);
  expect(error.message).not.toContain("Secret");
});

it("refuses a missing file, a folder, and too much at once", async () => {
  await expect(readResourceFiles([join(folder, "absent")])).rejects.toThrow("no such file");
  await expect(readResourceFiles([folder])).rejects.toThrow("it is a folder");
  await expect(readResourceFiles([file("", "ndjson")])).rejects.toThrow("no FHIR resource");
  const large = file("");
  truncateSync(large, 200 * 2 ** 20);
  await expect(readResourceFiles([large, large])).rejects.toThrow("limit of 256 MB");
});
