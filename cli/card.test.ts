import { copyFile, mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it, vi } from "vitest";
import { run } from "./card";
import { evaluationPathOf } from "./evaluation-file";
import { PACKAGE_ROOT, SHIPPED_MODEL } from "./paths";

const folder = await mkdtemp(join(tmpdir(), "atlas-card-"));
afterAll(() => rm(folder, { recursive: true }));
for (const stream of ["log", "error"]) vi.spyOn(console, stream).mockImplementation(() => undefined);
const text = (...path) => readFile(join(...path), "utf8");

it("finds docs/model-card.md and its plots current (if not, run `npm run model`)", async () => {
  await run({
    model: SHIPPED_MODEL,
    evaluation: evaluationPathOf(SHIPPED_MODEL),
    out: join(folder, "model-card.md"),
  });
  const docs = join(PACKAGE_ROOT, "docs");
  const plots = await readdir(join(folder, "model-card-plots"));
  expect(await readdir(join(docs, "model-card-plots"))).toEqual(plots);
  for (const file of ["model-card.md", ...plots.map((name) => join("model-card-plots", name))]) {
    expect(await text(docs, file), file).toBe(await text(folder, file));
  }
  expect(await text(docs, "model-card.md")).toMatch(/stand-in.*cycles D-G.*tested on.*cycles H-I/);
});

describe("a site's model", async () => {
  const shipped = JSON.parse(await text(SHIPPED_MODEL));
  const evaluation = JSON.parse(await text(evaluationPathOf(SHIPPED_MODEL)));
  const [model, beside, out] = ["site.json", "site.evaluation.json", "site.md"].map((name) =>
    join(folder, name),
  );
  await writeFile(
    model,
    JSON.stringify({ ...shipped, id: "site", population: { ...shipped.population, public: false } }),
  );

  it("says not done without an evaluation, in a file that only its owner reads", async () => {
    await run({ model, out });
    expect(await text(out)).toContain("Evaluation: not done");
    expect((await stat(out)).mode & 0o077).toBe(0);
  });

  it("finds its evaluation beside it", async () => {
    await writeFile(beside, JSON.stringify({ ...evaluation, model: "site" }));
    await run({ model, out });
    expect(await text(out)).toContain("site-plots/race-1.svg");
    await expect(run({ model, out: beside })).rejects.toThrow("would overwrite");
  });

  it("leaves out another model's evaluation, and refuses one that is named", async () => {
    await copyFile(evaluationPathOf(SHIPPED_MODEL), beside);
    await run({ model, out });
    expect(await text(out)).not.toContain("AUROC");
    await expect(run({ model, out, evaluation: beside })).rejects.toThrow(`is of model ${evaluation.model}`);
  });

  it.each([
    ["", "cut short"],
    ['{"format":2}', "not an evaluation of format 1"],
  ])("names a damaged evaluation: %j", async (content, message) => {
    await writeFile(beside, content);
    await expect(run({ model, out })).rejects.toThrow(message);
  });
});
