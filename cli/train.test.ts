import { link, mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { rank } from "../lib/engine/network/rank";
import { respondentOf, simulate } from "../lib/engine/network/testing/simulate";
import { loadModel } from "./model-file";
import { SHIPPED_MODEL } from "./paths";
import { run as score } from "./score";
import { run as train } from "./train";

const folder = await mkdtemp(join(tmpdir(), "atlas-train-"));
const at = (name) => join(folder, name);
const linesOf = async (name) => (await readFile(at(name), "utf8")).trim().split("\n");
const { cohort, rows } = simulate(272);

beforeAll(async () => {
  vi.spyOn(console, "log").mockReturnValue();
  vi.spyOn(console, "error").mockReturnValue();
  const header = ["id", ...cohort.items.map(({ id }) => id), "AD", "AP", "MS", "SH"];
  const table = rows.map(({ values, classes }, row) => [`person-${row}`, ...values, ...classes]);
  await writeFile(at("cohort.csv"), [header, ...table].join("\n"));
  await train(at("cohort.csv"), { out: at("model.json") });
});
afterAll(() => rm(folder, { recursive: true }));

describe("train", () => {
  it("writes the same bytes again, with no ids, readable by its owner alone", async () => {
    await train(at("cohort.csv"), { out: at("again.json") });
    const [text] = await linesOf("model.json");
    expect(await linesOf("again.json")).toEqual([text]);
    expect(text).not.toContain("person-");
    expect((await stat(at("model.json"))).mode & 0o077).toBe(0);
  });

  it("gives another model another id", async () => {
    await train(at("cohort.csv"), { out: at("other.json"), clusters: 2 });
    expect((await loadModel(at("other.json"))).id).not.toBe((await loadModel(at("model.json"))).id);
  });

  it("trains with no age or sex, and still declines a child", async () => {
    await train(at("cohort.csv"), { out: at("ageless.json"), ignore: ["age", "sex"] });
    const model = await loadModel(at("ageless.json"));
    const answers = Object.fromEntries(model.items.map(({ id }) => [id, 1]));
    const kindAt = (age) => rank({ age, sex: null, answers, totals: {} }, model).kind;
    expect([40, 12].map(kindAt)).toEqual(["ranked", "ineligible"]);
  });

  it("never writes into the old file, so an interruption cannot leave half of one", async () => {
    await writeFile(at("served.json"), "old");
    await link(at("served.json"), at("same-file.json"));
    await train(at("cohort.csv"), { out: at("served.json") });
    expect(await linesOf("served.json")).toEqual(await linesOf("model.json"));
    expect(await linesOf("same-file.json")).toEqual(["old"]);
  });

  it("leaves the old model whole when it fails", async () => {
    const before = [await linesOf("model.json"), await readdir(folder)];
    await expect(train(at("cohort.csv"), { out: at("model.json"), clusters: 40 })).rejects.toThrow(
      "Too few people",
    );
    expect([await linesOf("model.json"), await readdir(folder)]).toEqual(before);
  });

  it.each([
    ["cohort.csv", "would overwrite"],
    [".", "is a folder"],
    ["absent/model.json", "Can't write"],
  ])("refuses to write to %s", async (out, message) => {
    await expect(train(at("cohort.csv"), { out: at(out) })).rejects.toThrow(message);
  });
});

describe("score", () => {
  it("agrees with rank", async () => {
    await score(at("cohort.csv"), { out: at("scores.csv"), model: at("model.json") });
    const { cluster, community, options } = rank(
      respondentOf(cohort, 5),
      await loadModel(at("model.json")),
    ).ranking;
    const shares = ["none", "AD", "AP", "MS", "SH"].map(
      (name) => options.find(({ option }) => option === name).share,
    );
    const lines = await linesOf("scores.csv");
    expect(lines[0]).toBe("id,cluster,community,none,AD,AP,MS,SH");
    expect(lines[6]).toBe(
      ["person-5", cluster.id, community.id, ...shares.map((share) => share.toFixed(6))].join(),
    );
  });

  const scoreWith = async (items) => {
    const phq = (await loadModel(SHIPPED_MODEL)).items.filter(({ addsTo }) => addsTo).map(({ id }) => id);
    const nine = "2,2,1,1,1,1,1,1,0";
    const table = [
      `id,age,sex,${phq.join()},phq.difficulty,care.mentalHealth`,
      `in-care,40,1,${nine},1,1`,
      `not-in-care,40,1,${nine},1,0`,
      `impaired,40,1,${nine},3,0`,
      `minor,15,1,${nine},1,0`,
      "screened,40,1,2,2,,,,,,,,,",
    ];
    await writeFile(at("few.csv"), table.join("\n"));
    await score(at("few.csv"), { out: at("few-scores.csv"), model: SHIPPED_MODEL, items });
    return (await linesOf("few-scores.csv")).slice(1).map((line) => line.split(","));
  };

  it("keeps a row that it cannot rank, with blanks", async () => {
    expect((await scoreWith()).slice(3).map(String)).toEqual(["minor,,,,,,,", "screened,,,,,,,"]);
  });

  it("reads phq9 as the nine items and the difficulty item, and nothing else", async () => {
    const [inCare, notInCare, impaired] = (await scoreWith(["phq9"])).map((row) => Number(row[3]));
    expect(inCare).toBe(notInCare);
    expect(impaired).toBeLessThan(notInCare);
    const [withCare] = await scoreWith(["phq9", "care.mentalHealth"]);
    expect(Number(withCare[3])).toBeLessThan(inCare);
  });

  it("names an item that the model lacks", async () => {
    await expect(scoreWith(["gad7"])).rejects.toThrow("no instrument or item named gad7");
  });
});

it("says why a model cannot be loaded", async () => {
  await writeFile(at("cut.json"), '{"format": 1, "id"');
  await expect(loadModel(at("cut.json"))).rejects.toThrow("not JSON, or it was cut short");
  await expect(loadModel(at("none.json"))).rejects.toThrow(/Cannot load the model .*none.json.*no such file/);
});
