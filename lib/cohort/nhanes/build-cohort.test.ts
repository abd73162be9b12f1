import { expect, test } from "vitest";
import { buildCycle, NHANES_HEADER, parseCycles } from "./build-cohort";
import { PHQ_VARIABLES } from "./questions";

const phq = (code) => Object.fromEntries(PHQ_VARIABLES.map((name) => [name, code]));

/** Tables of one adult, each given as a record or a list of records. */
function source(changes) {
  const tables = {
    DEMO: { RIDAGEYR: 40, RIAGENDR: 2 },
    DPQ: phq(1),
    RXQ_RX: { RXDUSE: 2, RXDDRUG: "" },
    ...changes,
  };
  return {
    place: "here",
    async read(name) {
      if (!tables[name]) return null;
      const records = [tables[name]].flat().map((record) => ({ SEQN: "1e+05", ...record }));
      return { header: Object.keys(records[0]), rows: records.map(Object.values) };
    },
  };
}

async function person(cycle, changes) {
  const { rows } = await buildCycle(source(changes), cycle);
  return rows[0] && Object.fromEntries(NHANES_HEADER.map((name, at) => [name, rows[0][at]]));
}

const NO_LIMITS = { PFQ049: 2, PFQ051: 2, PFQ054: 2, PFQ057: 2, PFQ059: 2 };
const alcohol = (frequency, drinks, heavy) => ({
  "alcohol.frequency": frequency,
  "alcohol.drinks": drinks,
  "alcohol.heavyEver": heavy,
});

test.each([
  ["J", {}, { id: 100000, sex: 1, "phq.selfHarm": 1, "phq.difficulty": NaN }],
  ["J", { DPQ: phq(0) }, { "phq.difficulty": 0 }],
  ["J", { DPQ: phq("5.397605346934028e-79") }, { "phq.mood": 0 }],
  ["J", { ALQ: { ALQ111: 2 } }, alcohol(0, 0, 0)],
  ["J", { ALQ: { ALQ111: 1, ALQ121: 0, ALQ151: 1 } }, alcohol(0, 0, 1)],
  ["J", { ALQ: { ALQ111: 1, ALQ121: 7, ALQ130: 9, ALQ151: 9 } }, alcohol(1, 9, NaN)],
  ["J", { ALQ: { ALQ111: 1, ALQ121: 1, ALQ130: 777, ALQ151: 2 } }, alcohol(4, NaN, 0)],
  ["J", { ALQ: { ALQ111: 9, ALQ121: 99 } }, alcohol(NaN, NaN, NaN)],
  ["D", { ALQ: { ALQ110: 2 } }, alcohol(0, 0, 0)],
  ["D", { ALQ: { ALQ120Q: 7, ALQ120U: 1, ALQ130: 32, ALQ150: 1 } }, alcohol(4, 15, 1)],
  ["G", { ALQ: { ALQ120Q: 999, ALQ120U: 3, ALQ151: 2 } }, alcohol(NaN, NaN, 0)],
  ["H", { SLQ: { SLD010H: 7 } }, { "sleep.hours": 7 }],
  ["H", { SLQ: { SLD010H: 77 } }, { "sleep.hours": NaN }],
  ["J", { SLQ: { SLD012: 8.5 } }, { "sleep.hours": 8.5 }],
  ["J", { SLQ: { SLD012: 14 } }, { "sleep.hours": 12 }],
  ["J", { SMQ: { SMQ020: 2 } }, { "smoking.current": 0 }],
  ["J", { SMQ: { SMQ020: 7 } }, { "smoking.current": NaN }],
  ["J", { SMQ: { SMQ020: 1, SMQ040: 1 } }, { "smoking.current": 2 }],
  ["G", { HUQ: { HUQ050: 5 } }, { "care.visits": 5 }],
  ["J", { HUQ: { HUQ051: 5 } }, { "care.visits": 3 }],
  ["J", { HUQ: { HUQ051: 7 } }, { "care.visits": 5 }],
  ["J", { DUQ: { DUQ200: 2, DUQ240: 2, DUQ370: 2 } }, { "care.rehab": 0 }],
  ["J", { DUQ: { DUQ240: 2, DUQ370: 2 } }, { "care.rehab": NaN, "cannabis.ever": NaN }],
  ["J", { PFQ: NO_LIMITS }, { "limits.social": 0, "limits.emotional": 0 }],
  ["J", { PFQ: { ...NO_LIMITS, PFQ061R: 9 } }, { "limits.social": NaN }],
  ["J", { PFQ: { PFQ061R: 3, PFQ063A: 10, PFQ063B: 14 } }, { "limits.social": 2, "limits.emotional": 1 }],
  ["J", { OCQ: { OCD150: 4, OCQ380: 6 } }, { "work.status": 5 }],
  [
    "J",
    { MCQ: { MCQ160b: 9, MCQ160e: 1, MCQ160g: 2, MCQ160k: 9 } },
    { "illness.heart": 1, "illness.lung": NaN },
  ],
  ["J", { HIQ: { HIQ011: 1, HIQ031D: 17 } }, { "insurance.medicaid": 1, "insurance.private": 0 }],
  ["J", { HIQ: { HIQ011: 1, HIQ031A: 99 } }, { "insurance.medicaid": NaN }],
  ["J", { DEMO: { RIDAGEYR: 19, RIAGENDR: 1, DMDEDUC3: 14 } }, { "school.level": 2 }],
])("cycle %s recodes %j", async (cycle, changes, expected) => {
  expect(await person(cycle, changes)).toMatchObject(expected);
});

test.each([
  [2, [""], [0, 0, 0, 0], ""],
  [7, [""], [NaN, NaN, NaN, NaN], ""],
  [1, ["PROCHLORPERAZINE", "LISINOPRIL"], [0, 0, 0, 0], ""],
  [1, ["LITHIUM", "FLUOXETINE; OLANZAPINE"], [1, 1, 1, 0], "fluoxetine;lithium;olanzapine"],
  [1, ["ZOLPIDEM", "99999"], [NaN, NaN, NaN, 1], "zolpidem"],
  [1, ["ANTIDEPRESSANTS - UNSPECIFIED"], [NaN, NaN, NaN, NaN], ""],
])("RXDUSE %i with %j", async (RXDUSE, names, [AD, AP, MS, SH], drugs) => {
  const RXQ_RX = names.map((RXDDRUG) => ({ RXDUSE, RXDDRUG }));
  expect(await person("J", { RXQ_RX })).toMatchObject({ AD, AP, MS, SH, drugs });
});

test("leaves out children and anyone who refused a PHQ-9 item", async () => {
  expect(await person("J", { DEMO: { RIDAGEYR: 17, RIAGENDR: 1 } })).toBeUndefined();
  expect(await person("J", { DPQ: { ...phq(0), DPQ090: 7 } })).toBeUndefined();
});

test("names an optional table or variable that is absent", async () => {
  const { notes } = await buildCycle(source({ SMQ: { SMQ020: 1 } }), "J");
  expect(notes).toContain("SLQ_J is not here, so these are blank: sleep.hours, care.sleep.");
  expect(notes).toContain("SMQ_J lacks SMQ040, read as unanswered.");
});

test.each([
  [{ RXQ_RX: null }, "RXQ_RX_J is not here"],
  [{ RXQ_RX: { SEQN: 5, RXDUSE: 2, RXDDRUG: "" } }, "RXQ_RX_J has no row for 1 of"],
  [{ RXQ_RX: { RXDUSE: 1 } }, "RXQ_RX_J lacks RXDDRUG"],
  [{ DPQ: phq("Not at all") }, "numeric codes"],
])("refuses %j", async (changes, message) => {
  await expect(buildCycle(source(changes), "J")).rejects.toThrow(message);
});

test("cycles come once and in order", () => {
  expect(parseCycles(["j", "D", "J"])).toEqual(["D", "J"]);
  expect(() => parseCycles(["D", "L"])).toThrow('"L" is not a cycle');
});
