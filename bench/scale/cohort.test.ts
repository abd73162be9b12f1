import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { sum } from "../../lib/engine/math/matrix";
import { writeCohort } from "./cohort";

it("has the paper's 141 items and 268 features, and nine profiles", () => {
  const folder = mkdtempSync(join(tmpdir(), "symptom-atlas-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const planted = writeCohort(join(folder, "cohort.csv"), 3000);
  const lines = readFileSync(join(folder, "cohort.csv"), "utf8").trim().split("\n");
  const [items, ...rows] = lines.map((line) => line.split(",").slice(1, -4));
  const features = items.map((name, at) => {
    const answers = new Set(rows.map((row) => row[at]).filter(Boolean)).size;
    return name === "age" || answers === 2 ? 1 : answers;
  });
  expect([items.length, sum(features), new Set(planted).size]).toEqual([141, 268, 9]);
});
