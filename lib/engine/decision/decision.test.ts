import fc from "fast-check";
import { expect, test } from "vitest";
import { writeNote } from "../report/note";
import { ago, assessed, drug, icd, phq9 } from "../testing/charts";
import { coversRisk, decisionSchema, startingDecision } from "./decision";
import { problemsIn, readDecision } from "./form";
import { writeEntries, writeFiledNote } from "./note";
import { anyForm } from "./testing/forms";

const SEEDED = { seed: 6, numRuns: 200 };
const read = (query) => readDecision(new URLSearchParams(query));
const positive = assessed({ sittings: [phq9(14, 1, 2)] });
const well = assessed();

test("nothing is preselected, and trials come from the chart with no invented date or reason", () => {
  const medications = [
    drug("sertraline", { status: "stopped", start: "2024-01-10", end: "2024-03", dailyMg: 100 }),
    drug("bupropion", { status: "stopped", start: "2023-02-01" }),
    drug("venlafaxine", { start: ago(30) }),
  ];
  expect(startingDecision(positive)).toEqual(read(""));
  expect(startingDecision(assessed({ medications })).trials).toEqual([
    { drug: "sertraline", dose: "100 mg/day", duration: "from Jan 10, 2024 until Mar 2024", whyStopped: "" },
    { drug: "bupropion", dose: "", duration: "from Feb 1, 2023", whyStopped: "" },
  ]);
});

test("the form is read into version 1, without empty rows or unknown choices", () => {
  const query =
    "AD=start&SH=stop&AP=triple&steps=referral&steps=x&reason=+a%0D%0Ab%00+&drug=&drug=lithium&dose=+&dose=600";
  expect(read(query)).toEqual({
    version: 1,
    drugs: { AD: "start", AP: null, MS: null, SH: "stop" },
    steps: ["referral"],
    reason: "a\nb",
    trials: [{ drug: "lithium", dose: "600", duration: "", whyStopped: "" }],
    riskLevel: null,
    riskFindings: "",
    safetyPlan: { warningSigns: "", coping: "", contacts: "", means: "", followUp: "" },
  });
});

test.each([
  ["", []],
  ["steps=no-prescription&SH=stop", []],
  ["steps=no-prescription&AD=continue", ["AD"]],
  ["drug=a&dose=&drug=&dose=50", ["drug-1"]],
  [`reason=${"a".repeat(10_000)}`, []],
  [`reason=${"a".repeat(10_001)}&means=${"a".repeat(10_001)}`, ["means", "reason"]],
  [`drug=a&whyStopped=${"a".repeat(501)}`, ["whyStopped-0"]],
  ["drug=a&".repeat(50), []],
  ["drug=a&".repeat(51), ["drug-50"]],
])("form %# has its problems named", (query, fields) => {
  expect(problemsIn(read(query)).map(({ field }) => field)).toEqual(fields);
});

test("the note words each entry, and says what was left out", () => {
  expect(
    writeEntries(read("AD=start&steps=psychotherapy&reason=Asked+for+it&drug=sertraline&whyStopped=nausea")),
  ).toBe(
    [
      "CLINICIAN'S DECISION",
      "- Start antidepressant",
      "- Psychotherapy",
      "- Reason: Asked for it",
      "",
      "EARLIER DRUG TRIALS, AS REVIEWED BY THE CLINICIAN",
      "- sertraline; dose: not recorded here; duration: not recorded here; why stopped: nausea",
    ].join("\n"),
  );
});

test("after a positive item, an empty risk assessment is said to be missing, under the alert", () => {
  const note = writeFiledNote(positive, read(""), "REF");
  expect(note).toContain("not recorded here. This does not mean that there is no risk.");
  expect(note).toContain("SAFETY PLAN\n- Not recorded here.");
  expect(note.match(/^[A-Z' ]+$/gm).slice(0, 4)).toEqual([
    "ALERTS",
    "SUICIDE RISK ASSESSMENT",
    "SAFETY PLAN",
    "CLINICIAN'S DECISION",
  ]);
  expect(writeFiledNote(well, read(""), "REF")).not.toMatch(/RISK ASSESSMENT|SAFETY PLAN/);
});

test("recent suicidal thoughts on the problem list call for a safety plan, though item 9 denies them", () => {
  const charted = assessed({ sittings: [phq9(14)], conditions: [icd("R45851", { date: ago(3) })] });
  expect([charted, well].map((each) => coversRisk(each, read("")))).toEqual([true, false]);
});

test("a safety plan is kept when a later reading of the chart misses the positive item", () => {
  const decision = read("means=Brother+holds+the+pills");
  expect(coversRisk(well, decision)).toBe(true);
  expect(writeFiledNote(well, decision, "REF")).toContain("lethal means: Brother holds the pills");
});

test("any form is stored as read, keeps the whole assessment, and forges no line of the note", () => {
  const flushLeft = (note) =>
    note.split("\n").filter((line) => /^[^ -]/.test(line) && !line.startsWith("EARLIER"));
  const frame = flushLeft(writeFiledNote(positive, read(""), "REF"));
  fc.assert(
    fc.property(anyForm, (form) => {
      const decision = readDecision(form);
      expect(decisionSchema.parse(JSON.parse(JSON.stringify(decision)))).toEqual(decision);
      const note = writeFiledNote(positive, decision, "REF");
      expect(flushLeft(note)).toEqual(frame);
      expect(note).not.toMatch(/(?![\n\t])[\p{Cc}\u202e\u2028]/u);
      expect(note).toContain(decision.reason.replaceAll("\n", "\n    "));
      for (const section of writeNote(positive).split("\n\n")) expect(note).toContain(section);
    }),
    SEEDED,
  );
});
