import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { buildCycle } from "./build-cohort";
import { folderSource } from "./folder";
import { QUESTIONS } from "./questions";
import { FIRST_YEARS } from "./table";

const DATA = fileURLToPath(new URL("../../../../shared/data/nhanes", import.meta.url));
const absent = !existsSync(DATA);
if (absent) console.warn(`Skipping the checks against CDC's tables: ${DATA} is absent.`);

/** Each variable's listed codes and a few from each range, and which of them are refusals. */
function codebook(cycle) {
  const text = readFileSync(`${DATA}/codebooks/cycle_${cycle}.csv`, "utf8");
  const { data } = Papa.parse(text, { header: true, skipEmptyLines: true });
  const codesOf = (entries) =>
    entries.flatMap((entry) => {
      const [low, high = low] = entry.split("=")[0].split(" to ").map(Number);
      return [...new Set([low, Math.min(low + 1, high), Math.min(low + 2, high), high])];
    });
  return new Map(
    data.map(({ table, variable, values }) => {
      const entries = values.split(" | ");
      const refusals = codesOf(entries.filter((entry) => /=(refused|don't know)/i.test(entry)));
      return [`${table}.${variable.toUpperCase()}`, { codes: codesOf(entries), refusals }];
    }),
  );
}

describe.skipIf(absent)("CDC's published tables", () => {
  test("cycle G is the same from XPT and from CSV", async () => {
    const csv = await folderSource(`${DATA}/csv`);
    const names = readdirSync(`${DATA}/xpt`);
    const sameTables = {
      ...csv,
      read: async (table, cycle) => (names.includes(`${table}_G.xpt.gz`) ? csv.read(table, cycle) : null),
    };
    const { rows } = await buildCycle(await folderSource(`${DATA}/xpt`), "G");
    expect(rows).toHaveLength(4925);
    expect(rows.map(String)).toEqual((await buildCycle(sameTables, "G")).rows.map(String));
  });

  test.each(Object.keys(FIRST_YEARS))("every item fits the codebook of cycle %s", (cycle) => {
    const book = codebook(cycle);
    const picks = fc.sample(fc.infiniteStream(fc.noBias(fc.nat())), { seed: 1, numRuns: 1 })[0];
    for (const { item, table, recode } of QUESTIONS) {
      const entry = (variable) => book.get(`${table}_${cycle}.${variable}`) ?? expect.fail(`no ${variable}`);
      const values = new Set();
      for (let run = 0; run < 1000; run++) {
        const person = {};
        // The first runs give every variable its nth code, since all-no is rare by chance.
        const pick = (codes) => [...codes, NaN][(run < 10 ? run : picks.next().value) % (codes.length + 1)];
        values.add(recode((variable) => (person[variable] ??= pick(entry(variable).codes)), cycle));
      }
      values.delete(NaN);
      if (item.type === "number")
        expect(Math.max(...values), item.id).toBeLessThan(item.id === "health.bmi" ? 131 : 86);
      else expect([...values].sort(), item.id).toEqual(item.options.map(({ value }) => value));

      for (const at of [0, 1]) {
        expect(
          recode((variable) => entry(variable).refusals[at] ?? NaN, cycle),
          item.id,
        ).toBeNaN();
      }
    }
  });
});
