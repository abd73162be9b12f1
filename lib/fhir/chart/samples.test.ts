import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { assess } from "../../engine/assess";
import { InputError } from "../../engine/input-error";
import { parseModel } from "../../engine/network/model";
import { writeNote } from "../../engine/report/note";
import { ingredient } from "../../engine/drugs/dictionary";
import { scoreAll } from "../../engine/instruments/score";
import { readResourceFiles } from "../files";
import { readChart, SECTIONS_OF } from "./read-chart";
import { damaged } from "./testing/damaged";
import { PHQ, summary } from "./testing/resources";

const SAMPLES = fileURLToPath(new URL("../../../../shared/fhir/samples/", import.meta.url));
const present = existsSync(`${SAMPLES}expected.json`);
const expected = present ? JSON.parse(readFileSync(`${SAMPLES}expected.json`, "utf8")).files : {};

/** Totals that are in a file and missing from its expected reading. */
const UNLISTED = {
  "synthea-phr/Natalia964_Fisher429_91ed826b-b2d7-99fe-0be3-0439d18ecb2a.json": [
    ["Observation/2452ae4e-1b88-3cc4-98c9-62189b1118cc", "2013-09-04T06:21:51-05:00", 1],
    ["Observation/a2ac0724-845b-3457-eca1-2c05b36fa489", "2015-09-16T06:44:52-05:00", 2],
  ].map(([from, date, total]) => ({ from, date, total, instrument: "PHQ-9 (teen)", item9: null })),
};

async function chartsIn(file) {
  const resources = await readResourceFiles([SAMPLES + file]);
  if (!file.endsWith(".ndjson")) return [readChart(resources)];
  const byPatient = new Map();
  for (const resource of resources) {
    const patient = resource.subject?.reference ?? resource.id;
    byPatient.set(patient, [...(byPatient.get(patient) ?? []), resource]);
  }
  return [...byPatient.values()].map((own) => readChart(own));
}

if (!present) console.warn("Skipping the published FHIR samples: ../shared/fhir/samples is absent.");

describe.skipIf(!present)("published samples", () => {
  it.each(Object.entries(expected))("%s", async (file, reading) => {
    const charts = await chartsIn(file);
    const scores = charts.flatMap(({ sittings }) => scoreAll(sittings, null));

    const wanted = [...reading.scores, ...(UNLISTED[file] ?? [])];
    expect(scores.filter(({ total }) => total !== null)).toHaveLength(wanted.length);
    for (const { from, date, instrument, total, item9, items } of wanted) {
      const score = scores.find(({ sources }) => sources.includes(from));
      expect(score).toMatchObject({ name: instrument, date, total, conflicts: [] });
      if (item9 !== undefined) {
        expect(score.answers["phq.selfHarm"] ?? null).toBe(item9);
        expect(score.selfHarm.kind).toBe(item9 === null ? "unknown" : item9 > 0 ? "positive" : "negative");
      }
      if (items) expect(PHQ.map(({ id }) => score.answers[id] ?? null)).toEqual(items);
    }
    if (reading.item) {
      const { instrument, number, value } = reading.item;
      expect(scores).toMatchObject([{ name: instrument, answers: { [PHQ[number - 1].id]: value } }]);
    }

    const drugs = {};
    for (const { ingredients, status } of charts.flatMap(({ medications }) => medications)) {
      for (const drug of ingredients.filter((name) => ingredient(name).psychotropic)) {
        drugs[drug] = { ...drugs[drug], [status]: (drugs[drug]?.[status] ?? 0) + 1 };
      }
    }
    expect(drugs).toEqual(
      Object.fromEntries(reading.drugs.map((one) => [one.ingredient, one.recordsByStatus])),
    );
  });

  it("reads US Core's responses, panels and members as one sitting each, with no gap", async () => {
    const files = readdirSync(`${SAMPLES}us-core`).map((name) => `${SAMPLES}us-core/${name}`);
    const resources = await readResourceFiles(files);
    expect(summary(resources)).toEqual(["AUDIT-C 0 not-asked", "PHQ-9 12 negative"]);
    expect(readChart(resources)).toMatchObject({ gaps: [], unrecognised: [] });
  });

  it(
    "gives an assessment in range, or a named error, for any damage to a sample",
    { timeout: 60_000 },
    async () => {
      const model = parseModel(
        JSON.parse(readFileSync(new URL("../../../models/nhanes.json", import.meta.url), "utf8")),
      );
      const files = Object.keys(expected).filter((file) => !file.endsWith(".ndjson"));
      const samples = await Promise.all(files.map((file) => readResourceFiles([SAMPLES + file])));
      const mutated = fc.constantFrom(...samples).chain((all) => {
        const resources = all
          .filter(({ resourceType }) => SECTIONS_OF.has(resourceType) || all.length === 1)
          .slice(0, 40);
        return fc
          .nat(resources.length - 1)
          .chain((at) => damaged(resources[at]).map((one) => resources.with(at, one)));
      });
      fc.assert(
        fc.property(mutated, (resources) => {
          let chart;
          try {
            chart = readChart(resources);
          } catch (error) {
            return void expect(error).toBeInstanceOf(InputError);
          }
          const assessment = assess(chart, model, "2026-03-04");
          expect(writeNote(assessment)).not.toMatch(/NaN|undefined/);
          for (const { total, max } of assessment.scores)
            expect(total === null || (Number.isInteger(total) && total >= 0 && total <= max)).toBe(true);
        }),
        { seed: 1, numRuns: 500 },
      );
    },
  );

  it("refuses a bulk file that spans patients", async () => {
    const resources = await readResourceFiles([`${SAMPLES}synthea-bulk/Condition.000.ndjson`]);
    expect(() => readChart(resources)).toThrow(/more than one patient \(13 different subjects\)/);
  });
});
