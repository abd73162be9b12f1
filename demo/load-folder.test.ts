import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startDemoEhr } from "./ehr";
import { loadFolder } from "./load-folder";
import { APP_URL, get, launch } from "./testing/smart-client";

const SAMPLES = join(import.meta.dirname, "../../shared/fhir/samples");

async function folderOf(files) {
  const folder = await mkdtemp(join(tmpdir(), "demo-folder-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}

async function serve(folder) {
  const ehr = await startDemoEhr({ port: 0, appUrl: APP_URL, resources: await loadFolder(folder) });
  onTestFinished(() => ehr.close());
  return ehr;
}

test("serves a transaction, NDJSON and long ids, and skips what is not FHIR", async () => {
  const id = "e".repeat(130);
  const condition = (reference) => ({ resourceType: "Condition", subject: { reference } });
  const folder = await folderOf({
    "bundles/one.JSON": {
      resourceType: "Bundle",
      type: "transaction",
      entry: [
        { fullUrl: "urn:uuid:1", resource: { resourceType: "Patient", id } },
        { fullUrl: "urn:uuid:2", resource: condition("urn:uuid:1") },
        { resource: condition("urn:uuid:1") },
      ],
    },
    "bulk/Condition.ndjson": [
      `Patient/${id}`,
      `https://ehr.example/fhir/Patient/${id}/_history/2`,
      "Patient/other",
    ]
      .map((reference) => JSON.stringify(condition(reference)))
      .join("\r\n"),
    "bulk/log.ndjson": '{"eventId":"kickoff"}\n{"eventId":"done"}\n',
    "bulk/manifest.json": `\uFEFF${JSON.stringify({ output: [{ resourceType: "Condition" }] })}`,
    "._one.json": "\0\u0005",
    "notes.txt": "not JSON",
  });
  const ehr = await serve(folder);
  const tokens = await launch(ehr, id);
  expect((await get(ehr, tokens, `Patient/${id}`)).body.id).toBe(id);
  expect((await get(ehr, tokens, `Condition?patient=${id}`)).body.total).toBe(4);
});

test("names a damaged file, a folder without FHIR and a missing folder", async () => {
  await expect(loadFolder(await folderOf({ "cut.json": '{"resourceType": "Pat' }))).rejects.toThrow(
    /cut\.json.*not valid JSON/,
  );
  const folder = await folderOf({ "package.json": { name: "x" } });
  await expect(loadFolder(folder)).rejects.toThrow("holds no FHIR resources");
  await expect(loadFolder(join(folder, "absent"))).rejects.toThrow(/Cannot list .*absent/);
});

test("serves FHIR files that others wrote", async ({ skip }) => {
  skip(!existsSync(SAMPLES), "../shared/fhir/samples is absent");
  const ehr = await serve(SAMPLES);
  const tokens = await launch(ehr, "cc-pat-pnoelle");
  expect((await get(ehr, tokens, "QuestionnaireResponse?patient=cc-pat-pnoelle")).body.total).toBe(5);
});
