import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it, vi } from "vitest";
import { parseEvaluation } from "../lib/engine/evaluation/evaluation";
import { run } from "./evaluate";
import { SHIPPED_MODEL } from "./paths";

const folder = await mkdtemp(join(tmpdir(), "atlas-evaluate-"));
afterAll(() => rm(folder, { recursive: true }));
const log = vi.spyOn(console, "log").mockImplementation(() => undefined);
vi.spyOn(console, "error").mockImplementation(() => undefined);

// Half score 20 and take an antidepressant, and half score 0 and take nothing.
const rows = Array.from(
  { length: 60 },
  (_, id) => `${id},50,1,${["Blue", "BLUE.", "Red\u001b[2J"][id % 3]},${id % 2 ? "20,3,1" : "0,1,0"},0,0,0`,
);
const cohort = join(folder, "clinic.csv");
await writeFile(cohort, ["id,age,sex,race,phq9,Survey WT,AD,AP,MS,SH", ...rows].join("\n"));

async function printed(options) {
  await run(cohort, { model: SHIPPED_MODEL, ...options });
  return log.mock.lastCall[0];
}

it("reports on a table of totals, in words where there is no figure", async () => {
  const report = await printed();
  expect(report).toMatch(/PHQ-9 total +Everyone +1\.000 \(1\.000 to 1\.000\) +not estimable/);
  expect(report).toMatch(/PHQ-9 total +PHQ-9 of 10 or more +not estimable/);
  expect(report).toMatch(/Race: Blue +40 /);
  expect(report).not.toContain("NaN");
  expect(report).not.toContain("\u001b");
});

it("weighs by any column, and keeps its figures confidential unless told", async () => {
  const { cohort, answerSets } = parseEvaluation(
    JSON.parse(await printed({ json: true, weight: "survey_wt" })),
  );
  expect(cohort).toMatchObject({ source: "clinic.csv", public: false, weight: "survey_wt" });
  expect(answerSets[0].groups[0].methods.alwaysAD.top1.value).toBe(0.75);
});
