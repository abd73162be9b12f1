import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { INSTRUMENTS, ITEMS } from "./definitions";
import { scoreAll } from "./score";

function sitting(instrument, values, fields = {}) {
  const listed = values.flatMap((value, index) =>
    value === null ? [] : [[INSTRUMENTS[instrument].items[index].id, value]],
  );
  const answers = { ...Object.fromEntries(listed), ...fields.answers };
  const rest = { form: "standard", date: null, draft: false, statedTotal: null, conflicts: [], sources: [] };
  return { instrument, ...rest, ...fields, answers };
}

const score = (instrument, values, fields = {}, sex = null) =>
  scoreAll([sitting(instrument, values, fields)], sex)[0];

describe("totals", () => {
  it.each([
    ["phq9", { 0: "Minimal", 4: "Minimal", 5: "Mild", 9: "Mild", 10: "Moderate", 14: "Moderate" }],
    ["phq9", { 15: "Moderately severe", 19: "Moderately severe", 20: "Severe", 27: "Severe" }],
    ["gad7", { 4: "Minimal", 5: "Mild", 10: "Moderate", 15: "Severe", 21: "Severe" }],
    ["phq2", { 2: "Negative screen", 3: "Positive screen" }],
    ["gad2", { 2: "Negative screen", 3: "Positive screen" }],
    ["pcptsd5", { 2: "Negative screen", 3: "Positive screen" }],
    ["epds", { 14: null }],
  ])("bands the %s at its edges", (instrument, bands) => {
    for (const [total, band] of Object.entries(bands)) {
      expect(score(instrument, [], { statedTotal: Number(total) })).toMatchObject({ band, basis: "stated" });
    }
  });

  it("prorates up to two missing items, and never fills item 9", () => {
    expect(score("phq9", [2, 2, 2, 1, 1, 1, 1, null, null])).toMatchObject({
      total: 13,
      basis: "prorated",
      selfHarm: { kind: "unknown" },
    });
    expect(score("gad7", [3, 3, 2, 2, 2])).toMatchObject({ total: 17, basis: "prorated" });
    expect(score("phq9", [3, 3, 3, 3, 3, 3])).toMatchObject({
      total: null,
      basis: "none",
      band: null,
      positive: null,
    });
    expect(score("phq2", [3]).total).toBeNull();
  });

  it("never sums the difficulty item or the trauma gate", () => {
    expect(score("phq9", [1, 1, 1, 1, 1, 1, 1, 1, 0], { answers: { "phq.difficulty": 3 } }).total).toBe(8);
    expect(score("pcptsd5", [1, 1, 0, 0, 0], { answers: { "ptsd.trauma": 1 } }).total).toBe(2);
  });

  it("totals 0 when a form ends at its gate, and prorates no AUDIT-C", () => {
    expect(score("auditc", [0]).total).toBe(0);
    expect(score("pcptsd5", [], { answers: { "ptsd.trauma": 0 } }).total).toBe(0);
    expect(score("auditc", [2, 2]).total).toBeNull();
    expect(score("auditc", [0, 2, 3]).total).toBe(5);
  });

  it("holds only men to the higher AUDIT-C cut-off", () => {
    const positives = ["male", "female", null].map((sex) => score("auditc", [1, 1, 1], {}, sex).positive);
    expect(positives).toEqual([false, true, true]);
  });

  it.each([
    [[1, 1, 1, 1, 1, 1, 1, 1, 0], 12, 12, "stated"],
    [[1, 1, 1, 1, 1, 1, 1, 1, 0], 3, 8, "summed"],
    [[3, 3, 3], 2, 9, "summed"],
  ])("takes the worse of items %j and a stated %i", (values, statedTotal, total, basis) => {
    const conflicts = [expect.stringContaining(`stated total is ${statedTotal}`)];
    expect(score("phq9", values, { statedTotal })).toMatchObject({ total, basis, conflicts });
  });
});

describe("self-harm", () => {
  const implied = { kind: "positive", evidence: expect.stringContaining("implied") };

  it("is implied by a total that the other items cannot reach", () => {
    expect(score("phq9", [], { statedTotal: 24 }).selfHarm).toEqual({ kind: "unknown" });
    expect(score("phq9", [], { statedTotal: 25 }).selfHarm).toEqual(implied);
    expect(score("phq9", [], { statedTotal: 25, answers: { "phq.selfHarm": 0 } }).selfHarm).toEqual(implied);
    expect(score("phq9", [1, 1, 1, 1, 1, 1, 1, 1], { statedTotal: 10 }).selfHarm).toEqual(implied);
    expect(score("epds", [], { statedTotal: 28 }).selfHarm).toEqual(implied);
  });

  it("is not implied by a total that its source prorated", () => {
    expect(score("phq9", [1, 1, 1, 1, 1, 1, 1, 1], { statedTotal: 9 }).selfHarm.kind).toBe("unknown");
  });

  it("is positive on MDS presence with a frequency of 0", () => {
    const answers = { "phq.selfHarm": 0, "phq.selfHarmPresent": 1 };
    expect(score("phq9", [], { form: "mds", answers })).toMatchObject({
      name: "PHQ-9 (MDS)",
      selfHarm: { kind: "positive" },
    });
  });

  it.each([
    [{ "cssrs.wishDead": 1, "cssrs.thoughts": 0 }, "positive"],
    [{ "cssrs.wishDead": 0, "cssrs.thoughts": 0, "cssrs.risk": 1 }, "negative"],
    [{ "cssrs.wishDead": 0, "cssrs.thoughts": 0, "cssrs.behavior": 1 }, "positive"],
    [{ "cssrs.risk": 1 }, "positive"],
    [{ "cssrs.wishDead": 0 }, "unknown"],
  ])("reads a C-SSRS of %j as %s", (answers, kind) => {
    expect(score("cssrs", [], { answers })).toMatchObject({ total: null, selfHarm: { kind } });
  });
});

it("lists the newest first and keeps drafts marked", () => {
  const dates = [null, "2025-01-01", "2026-01-01"];
  const scores = scoreAll(
    dates.map((date) => sitting("phq2", [1, 1], { date, draft: date === null })),
    null,
  );
  expect(scores.map(({ date, draft }) => [date, draft])).toEqual([
    ["2026-01-01", false],
    ["2025-01-01", false],
    [null, true],
  ]);
});

it("gives no score off the scale, whatever the values", () => {
  const value = fc.oneof({ weight: 5, arbitrary: fc.integer({ min: -1, max: 4 }) }, fc.double(), fc.nat(40));
  const values = fc.array(fc.option(value), { minLength: 9, maxLength: 9 });
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.values(INSTRUMENTS)),
      values,
      fc.option(value),
      (form, all, statedTotal) => {
        const { total, answers } = score(form.id, all.slice(0, form.items.length), { statedTotal });
        expect(total === null || (Number.isInteger(total) && total >= 0 && total <= form.max)).toBe(true);
        for (const [id, answer] of Object.entries(answers))
          expect(ITEMS.get(id).options[answer]).toBeDefined();
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});
