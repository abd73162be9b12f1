import { gzipSync } from "node:zlib";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { formatSchema } from "./format-schema";
import { readCohort } from "./read-cohort";
import { readCohortFor } from "./read-table";
import { scratchFile } from "./testing/scratch";

/** Sixty people. Each column repeats its list of cells, and `undefined` removes one. */
function table(changes = {}, delimiter = ",") {
  const columns = Object.entries({
    id: Array.from({ length: 60 }, (_, at) => `0${at}`),
    age: [20, 45, 77],
    sex: ["M", "female"],
    "phq.mood": [0, 1, 3, ""],
    score: [1.5, -2.25, 1234.5],
    housing: ["Rented", "Own home"],
    drugs: ["", "Zoloft 50 mg; lithium", "quetiapine, zolpidem"],
    ...changes,
  }).filter(([, cells]) => cells);
  const data = Array.from({ length: 60 }, (_, at) => columns.map(([, cells]) => cells[at % cells.length]));
  return Papa.unparse({ fields: columns.map(([name]) => name), data }, { delimiter, newline: "\n" });
}

function read(text, schema, ignore) {
  const schemaPath = schema && scratchFile(JSON.stringify(schema), "schema.json");
  return readCohort(scratchFile(text), { schemaPath, ignore });
}

const itemOf = (cohort, id) => cohort.items.find((item) => item.id === id);
const first = (values, count) => [...values.slice(0, count)];
const answers = (cohort, id, count) => first(cohort.columns[cohort.items.indexOf(itemOf(cohort, id))], count);

describe("without a schema", () => {
  test("infers types, and knows built-in items and drug names", async () => {
    const { cohort, inferred } = await read(table({ q1: [0, 1, 3], smokes: ["Y", "no"] }));
    expect(inferred).toBe(true);
    expect(cohort.ids[7]).toBe("07");
    expect(cohort.population).toMatchObject({ minAge: 20, maxAge: 77, public: false });
    expect(itemOf(cohort, "phq.mood")).toMatchObject({ addsTo: "phq9", loinc: "44255-8" });
    expect(itemOf(cohort, "q1").options.map(({ value }) => value)).toEqual([0, 1, 2, 3]);
    expect(itemOf(cohort, "score").type).toBe("number");
    expect(answers(cohort, "phq.mood", 4)).toEqual([0, 1, 3, NaN]);
    for (const id of ["housing", "smokes"]) expect(answers(cohort, id, 2)).toEqual([1, 0]);
    expect(answers(cohort, "sex", 2)).toEqual([0, 1]);
    expect(cohort.drugs[1]).toEqual(["lithium", "sertraline"]);
    expect(first(cohort.classes.SH, 3)).toEqual([0, 0, 1]);
  });

  test("reserved, identifying, diagnosis and constant columns are never inputs", async () => {
    const names = Array.from({ length: 60 }, (_, at) => `Name ${at}`);
    const more = { Race: ["A", "B"], cycle: [1, 2], weight: [1, 2.5], ethnicity: [0, 1], MRN: [5, 6], names };
    const { cohort, notes } = await read(
      table({ ...more, site: [1], phq9: [4, 9], diagnosis: ["MDD", "GAD", ""] }),
    );
    expect(cohort.items.map(({ id }) => id)).toEqual(["age", "sex", "phq.mood", "score", "housing"]);
    expect(notes).toContain('"site" is constant, so it is left out.');
    expect([cohort.race[1], cohort.weights[1], cohort.totals.phq9[1]]).toEqual(["B", 2.5, 9]);
    expect(first(cohort.diagnoses.GAD, 3)).toEqual([0, 1, NaN]);
  });

  test.each([
    ["treated", [0, 1, 1]],
    ["n_meds", [0, 2, 2]],
    ["OnAntidepressant", [0, 1, 0]],
    ["lithium", [0, 1, 0]],
    ["med1", ["", "Zoloft 50 mg", "quetiapine"]],
    ["PatientRace", ["A", "B"]],
    ["row", Array.from({ length: 60 }, (_, at) => at + 1)],
  ])("%s is left out, with a note", async (name, cells) => {
    const { cohort, notes } = await read(table({ [name]: cells }));
    expect(itemOf(cohort, name)).toBeUndefined();
    expect(notes.join()).toContain(`Left out "${name}"`);
  });

  test.each(["treated unfairly", "embrace", "drug1", "meditation"])("%s is an item", async (name) => {
    expect(itemOf((await read(table({ [name]: [0, 1] }))).cohort, name)).toBeDefined();
  });

  test("a table needs no id, age or sex, and its model then serves adults", async () => {
    const text = table({ id: undefined, age: undefined, sex: undefined });
    const { cohort, schema } = await read(text);
    expect(cohort.items.map(({ id }) => id)).toEqual(["phq.mood", "score", "housing"]);
    expect(cohort.population).toMatchObject({ minAge: 18, maxAge: null });
    expect((await read(text, schema)).cohort).toEqual(cohort);
  });

  test("age, drugs and classes are known by their longer names", async () => {
    const drugs = { drugs: undefined, "Current medications": ["", "Zoloft"] };
    const named = await read(table({ age: undefined, "Age (years)": [30, 40], ...drugs }));
    expect([answers(named.cohort, "age", 2), first(named.cohort.classes.AD, 2)]).toEqual([
      [30, 40],
      [0, 1],
    ]);
    const classes = { Antidepressants: [0], Antipsychotic: [0], mood_stabiliser: [1, 0], Sedative: [0] };
    const { cohort } = await read(table({ drugs: undefined, ...classes }));
    expect(first(cohort.classes.MS, 2)).toEqual([1, 0]);
  });

  test("sex as 1 and 2 is male and female, in a table to score too", async () => {
    const text = table({ sex: [1, 2] });
    const { cohort, notes } = await read(text);
    const scored = await readCohortFor(scratchFile(text), cohort.items);
    for (const each of [cohort, scored.cohort]) expect(answers(each, "sex", 2)).toEqual([0, 1]);
    expect(notes.join()).toContain("1 male and 2 female");
  });

  test("says when a column that is taken for drug names has none", async () => {
    const { notes } = await read(table({ drugs: [0, 1], AD: [0, 1], AP: [0], MS: [0], SH: [0] }));
    expect(notes.join()).toContain("no drug of the four classes is there: drugs");
  });

  const numbered = (stem, length, cells = [0, 3]) => ({
    "phq.mood": undefined,
    ...Object.fromEntries(Array.from({ length }, (_, at) => [`${stem}${at + 1}`, cells])),
  });

  test.each(["phq", "PHQ9_", "PHQ-9 Q"])("%s1 to 9 are the PHQ-9's items, and no total", async (stem) => {
    const text = table({ ...numbered(stem, 9), [`${stem}9`]: [1, 2] });
    const { cohort, schema } = await read(text);
    const scored = await readCohortFor(scratchFile(text), cohort.items);
    for (const each of [cohort, scored.cohort, (await read(text, schema)).cohort]) {
      expect([answers(each, "phq.selfHarm", 2), each.totals]).toEqual([[1, 2], {}]);
    }
    await expect(read(table(numbered(stem, 9, [1, 4])))).rejects.toThrow(`column "${stem}1": "4"`);
  });

  test("phq2 beside phq1 is a question, which a schema can name", async () => {
    const text = table(numbered("phq", 9));
    const { cohort } = await read(text, { items: [{ id: "phq.mood", column: "phq2" }] });
    expect([answers(cohort, "phq.mood", 2), cohort.totals]).toEqual([[0, 3], {}]);
    expect(itemOf((await read(table(numbered("phq", 3)))).cohort, "phq2")).toBeDefined();
  });

  test("an unidentified or missing drug is not no prescription", async () => {
    const { cohort, notes } = await read(table({ drugs: ["Qwzx", "sertraline;Qwzx", "NA", "None"] }));
    expect(first(cohort.classes.AD, 4)).toEqual([NaN, 1, NaN, 0]);
    expect(first(cohort.classes.AP, 4)).toEqual([NaN, NaN, NaN, 0]);
    expect(notes.join()).toContain('"qwzx" (30)');
  });

  test("the inferred schema reads the same cohort when passed back", async () => {
    const text = table({
      sex: undefined,
      Gender: ["F", "M", "other"],
      site: [1],
      "dx.gad": [0, 1],
      x: [1, 2],
    });
    const { cohort, schema } = await read(text, undefined, ["x"]);
    const again = await read(text, schema);
    expect(again.cohort).toEqual(cohort);
    expect(again.inferred).toBe(false);
  });
});

test.each([
  ["BOM and CRLF", `\uFEFF${table().replaceAll("\n", "\r\n")}`],
  ["CR", table().replaceAll("\n", "\r")],
  ["tabs", table({}, "\t")],
  ["decimal commas", table({ score: ["1,5", "−2,250", "1.234,5"] }, ";")],
  ["thousands", table({ score: [1.5, -2.25, "1,234.5"] })],
  ["a title", `Clinic export, by age and sex\n,,,,,,\n${table()}`],
  ["empty rows", table().replaceAll("\n", "\n\n,-,,NA,,,\n")],
  ["header spelling", table().replace("id,age,sex,phq.mood", " ID,Age ,SEX,PHQ Mood")],
  ["trailing separators", `${table().replaceAll("\n", ",\n").replace(",\n", "\n")},`],
  ["labels and NA", table({ "phq.mood": ["not at all", " 1.0", "Nearly every day", "#N/A"] })],
  ["word spelling", table({ housing: ["Rented", "Own\u00a0home", "RENTED.", "own  home"] })],
  ["gzip", gzipSync(table()), "cohort.csv.gz"],
])("reads the same with %s", async (_, content, name) => {
  expect(await readCohort(scratchFile(content, name))).toEqual(await read(table()));
});

describe("with a schema", () => {
  test("takes its items, codes, population, diagnoses and drug names", async () => {
    const text = table({
      sex: [1, 2],
      q: [1, 2, 9, 1],
      phq9: [9, 77],
      drugs: undefined,
      m1: ["Qwzx"],
      m2: ["NA", "Zz"],
    });
    const { cohort, schema, notes } = await read(text, {
      population: { description: "our adults", minAge: 21, maxAge: null, outcome: "started" },
      missing: [9, 77],
      diagnoses: ["housing"],
      drugs: ["m1", "m2"],
      drugNames: { qwzx: null, Zz: "zolpidem" },
      clusterLabels: { "Low mood": "Depressive" },
      scales: {
        two: [
          { value: 2, label: "Much" },
          { value: 1, label: "Little" },
        ],
      },
      items: [
        {
          id: "sex",
          options: [
            { value: 1, label: "Male" },
            { value: 2, label: "Female" },
          ],
        },
        { id: "worry", column: "Q", scale: "two", category: "Anxiety", role: "context", loinc: "1-8" },
      ],
    });
    expect(notes).toContain("Left out 20 people outside the population's ages.");
    expect(first(cohort.ids, 3)).toEqual(["01", "02", "04"]);
    expect(answers(cohort, "age", 2)).toEqual([45, 77]);
    expect(answers(cohort, "sex", 2)).toEqual([1, 0]);
    expect(answers(cohort, "worry", 3)).toEqual([2, NaN, 1]);
    expect(itemOf(cohort, "worry")).toMatchObject({ type: "ordinal", options: [{ value: 1 }, { value: 2 }] });
    expect(first(cohort.totals.phq9, 2)).toEqual([NaN, 9]);
    expect(first(cohort.classes.SH, 2)).toEqual([1, 0]);
    expect(first(cohort.diagnoses.Rented, 2)).toEqual([0, 1]);
    expect(schema.clusterLabels).toEqual({ "Low mood": "Depressive" });
  });

  test.each([
    [{ item: [] }, 'Unrecognized key: "item"'],
    [{ version: 2 }, "reads version 1"],
    [{ items: [{ id: "score", type: "text" }] }, "items[0].type"],
    [{ items: [{ id: "score" }, { id: "Score" }] }, "An earlier item has this id"],
    [{ items: [{ id: "score", scale: "five" }] }, 'No scale is named "five"'],
    [{ items: [{ id: "absent" }] }, "no column named absent"],
    [{ items: [{ id: "x", column: "id" }] }, "reserved"],
    [{ items: [{ id: "score", min: 0, max: 5 }] }, '"-2.25" is not a number from 0 to 5'],
    [{ items: [{ id: "phq.mood", type: "number" }] }, "is built in"],
    [
      {
        items: [
          {
            id: "sex",
            options: [
              { value: 0, label: "F" },
              { value: 1, label: "M" },
            ],
          },
        ],
      },
      "does not fit",
    ],
    [{ population: { minAge: 50 } }, "too few people: 20"],
  ])("refuses %j", async (schema, message) => {
    await expect(read(table(), schema)).rejects.toThrow(message);
  });
});

test.each([
  [{ "phq.mood": [0, 4] }, 'row 3, column "phq.mood": "4" is not one of 0 (Not at all)'],
  [{ sex: [0, 1, 2] }, '"2" is not one of 0 (Male), 1 (Female)'],
  [{ age: [30, 999] }, '"999" is not a number from 0 to 120'],
  [{ age: [""] }, "gives nobody's age"],
  [{ score: [1.5, "high"] }, '"high" is not a number'],
  [{ score: ["1,234", 5] }, "could be a decimal or thousands"],
  [{ score: ["1.234", "5,5"] }, "could be a decimal or thousands"],
  [{ q: [0, 1, 2, 99] }, 'row 5, column "q": 99 stands apart'],
  [{ drugs: undefined, AD: [0, 1] }, "lacks AP, MS, SH"],
])("refuses %j", async (changes, message) => {
  await expect(read(table(changes))).rejects.toThrow(message);
});

test("a table to score keeps every row, with absent items unanswered", async () => {
  const { items } = (await read(table())).cohort;
  const path = scratchFile("id,Gender,PHQ-9,housing,note\na,F,12,rented,x\nb,,,,\n");
  const { cohort, notes } = await readCohortFor(path, items);
  expect(cohort.columns.map((values) => [...values])).toEqual([
    [NaN, NaN],
    [1, NaN],
    [NaN, NaN],
    [NaN, NaN],
    [1, NaN],
  ]);
  expect([...cohort.totals.phq9]).toEqual([12, NaN]);
  expect(cohort.classes).toBeNull();
  expect(notes.join()).toMatch(/age, phq.mood, score.*not read: note/);
});

test("a table to score is read as the cohort was, with no schema", async () => {
  const text = table({
    sex: undefined,
    "phq.mood": undefined,
    S: [1, 2, -9],
    Q2: ["Nope", "Lots", "refused"],
    phq9: [-9, 9],
    w: [2.5],
  });
  const sexes = [
    { value: 1, label: "Male" },
    { value: 2, label: "Female" },
  ];
  const moods = ["Nope", "Some", "Most", "Lots"].map((label, value) => ({ value, label }));
  const { cohort } = await read(text, {
    missing: [-9, "refused"],
    items: [
      { id: "sex", column: "S", options: sexes },
      { id: "phq.mood", column: "Q2", options: moods },
      { id: "home", column: "housing" },
    ],
  });
  const scored = (await readCohortFor(scratchFile(text), cohort.items, { weight: "w" })).cohort;
  expect([answers(scored, "sex", 3), answers(scored, "phq.mood", 3)]).toEqual([
    [0, 1, NaN],
    [0, 3, NaN],
  ]);
  expect([scored.columns, scored.totals, scored.weights[0]]).toEqual([cohort.columns, cohort.totals, 2.5]);
});

test("diagnoses take the site's names, and a control has none", async () => {
  const text = table({ diagnosis: ["SCHZ", "Control", ""] });
  const { cohort } = await read(text, { diagnosisNames: { schz: "Schizophrenia" } });
  expect(Object.keys(cohort.diagnoses)).toEqual(["Schizophrenia"]);
  expect(first(cohort.diagnoses.Schizophrenia, 3)).toEqual([1, 0, NaN]);
  const screens = [{ name: "Panic", score: "PDS", items: ["housing"], cutoff: 1 }];
  await expect(read(text, { screens })).rejects.toThrow('"Panic" adds up "housing"');
});

test("a clinic's own export needs no schema, and the one printed reads it alike", async () => {
  const text = table({
    id: undefined,
    drugs: undefined,
    "Patient ID": ["007", "008"],
    "Primary diagnosis": ["MDD", "none"],
    "Medication 1": ["Zoloft", ""],
    "Medication 2": ["", "", "lithium"],
    "PDS 1": ["Often", "never", "Rarely"],
    "PDS 2": ["Rarely", "Often", "never"],
    "PDS 3": ["Nearly every day", "Not at all"],
    "PDS 4": ["2 - Worse", "1 - Better"],
  });
  const { cohort, schema } = await read(text);
  expect(Object.keys(cohort.diagnoses)).toEqual(["MDD"]);
  expect(cohort.drugs.slice(0, 3)).toEqual([["sertraline"], [], ["lithium", "sertraline"]]);
  expect(itemOf(cohort, "PDS 1")).toMatchObject({
    type: "ordinal",
    category: "PDS",
    source: { wordsOnly: true },
  });
  expect([1, 3, 4].map((at) => answers(cohort, `PDS ${at}`, 3))).toEqual([
    [2, 0, 1],
    [3, 0, 3],
    [2, 1, 2],
  ]);
  expect((await read(text, JSON.parse(formatSchema(schema)))).cohort).toEqual(cohort);
  expect((await readCohortFor(scratchFile(text), cohort.items)).cohort.ids[0]).toBe("007");
});
