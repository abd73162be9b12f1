import { expect, test } from "vitest";
import { INSTRUMENTS } from "../../instruments/definitions";
import { range } from "../../math/matrix";
import { buildAtlas } from "./build-atlas";
import { atlasSchema, fitsNetwork } from "./schema";
import { screenedDiagnoses } from "./screens";

const column = (valueOf) => Float32Array.from(range(101), (_, row) => valueOf(row - 1));
const between = (from, to) => column((person) => Number(person >= from && person < to));

// Row 0 is not trained on. Of 100 people in two cells, 0-20 take AD, 15-20 take SH too, and 50-52 take AP.
const cohort = {
  items: [],
  ids: range(101).map(String),
  columns: [],
  totals: { phq9: column((person) => (person >= 10 && person < 40 ? 10 : 9)) },
  classes: { AD: between(0, 21), AP: between(50, 53), MS: between(0, 0), SH: between(15, 21) },
  drugs: range(101).map((row) => (row > 21 ? [] : [row > 5 ? "sertraline" : "bupropion"])),
  diagnoses: {
    depression: column((person) => (person >= 50 ? NaN : Number(person < 20))),
    Panic: between(15, 25),
  },
};
const network = {
  clusters: [{}, {}],
  communities: [{}, {}],
  cells: [
    { center: [0], community: 1, counts: [50, 21, 21, 0, 0, 6] },
    { center: [1], community: 0, counts: [50, 3, 0, 3, 0, 0] },
  ],
};
const people = (from, to) => range(to).slice(from);
const atlas = buildAtlas(cohort, network, {
  rows: people(1, 101),
  cells: [people(0, 50), people(50, 100)],
  clusters: [people(0, 45), people(45, 100)],
  neighbors: [{ indexes: [] }, { indexes: [] }],
});

test("is valid, and fits only its own network", () => {
  expect(atlasSchema.parse(atlas)).toEqual(atlas);
  expect([fitsNetwork(atlas, network), fitsNetwork(atlas, { ...network, cells: [{}] })]).toEqual([
    true,
    false,
  ]);
});

test("puts everyone in one group of diagnoses, and never takes unknown for none", () => {
  expect(atlas.recorded.groups.map(({ label, people }) => `${label} ${people}`)).toEqual([
    "None 25",
    "depression 15",
    "depression + Panic 5",
    "Panic 5",
    "Not known 50",
  ]);
  expect(atlas.recorded.each[0]).toEqual({ name: "depression", cases: 20, known: 50, nearby: [40, null] });
});

test("crosses groupings by person, not by cell", () => {
  expect(atlas.overlaps).toHaveLength(6);
  expect(atlas.overlaps[0]).toEqual({
    rows: "clusters",
    columns: "communities",
    people: [
      [0, 45],
      [50, 5],
    ],
  });
});

test("compares the two kinds of diagnosis where both are known", () => {
  expect(atlas.agreement).toEqual({
    each: [{ name: "Depression", both: 10, recordedOnly: 10, screenedOnly: 20, neither: 10 }],
    compared: 50,
    differing: 30,
  });
});

test("recommends from the other treated people, widening to find twenty", () => {
  // In the first cell 6 or 5 of 20 others take SH, which reaches a quarter. From the second, 6 of 23 do.
  expect(atlas.recommended.clusters).toEqual([
    [21, 0, 0, 21],
    [3, 0, 0, 3],
  ]);
  expect([atlas.classesTaken, atlas.classesRecommended]).toEqual([
    [0, 18, 6, 0, 0],
    [0, 0, 24, 0, 0],
  ]);
  expect(atlas.drugs[0]).toEqual([
    { name: "sertraline", people: 16 },
    { name: "bupropion", people: 5 },
  ]);
});

test("a screen with answers missing stands only when they could not change it", () => {
  const items = INSTRUMENTS.phq2.items;
  const columns = [Float32Array.of(3, 2, 1, 1), Float32Array.of(NaN, NaN, 1, 2)];
  const screens = [{ name: "Gloom", score: "Sum", items: items.map(({ id }) => id), cutoff: 6 }];
  const found = screenedDiagnoses({ ids: range(4), items, columns, totals: {}, screens });
  expect(found.map(({ name, rule, values }) => [name, rule, [...values]])).toEqual([
    ["Gloom", "Sum of 6 or more", [NaN, 0, 0, 0]],
    ["Depression", "PHQ-2 of 3 or more", [1, NaN, 0, 1]],
  ]);
});
