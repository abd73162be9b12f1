import { describe, expect, it } from "vitest";
import { range, sum } from "../math/matrix";
import { scoreCohort } from "../network/score";
import { evaluate } from "./evaluate";
import { parseEvaluation } from "./evaluation";
import { cohort, model, OPTIONS, training } from "./testing/study";

const evaluation = evaluate(cohort, model, { ...OPTIONS, training });
const [{ groups }] = evaluation.answerSets;
const { hybrid, cluster, network, alwaysNone, alwaysAD } = groups[0].methods;
const everyone = range(cohort.ids.length);
const isTreated = (row) => Object.values(cohort.classes).some((column) => column[row] === 1);
const treated = everyone.filter(isTreated);
const near = (number) => expect.closeTo(number, 3);

it("scores the shares that `score` gives", () => {
  const shares = [...scoreCohort(cohort, model)].map(({ score }) => score.shares);
  const losses = everyone.map((row) => (1 - shares[row][0] - isTreated(row)) ** 2);
  expect(hybrid.brierAny.value).toEqual(near(sum(losses) / losses.length));
  const sedatives = treated.map((row) => (shares[row][4] - cohort.classes.SH[row]) ** 2);
  expect(hybrid.brierSH.value).toEqual(near(sum(sedatives) / treated.length));
});

it("gives the constant baselines what their rates imply", () => {
  const onAD = sum(cohort.classes.AD);
  expect(alwaysNone.aurocAny.value).toBe(0.5);
  expect(alwaysNone.top2.value).toEqual(near(1 - treated.length / everyone.length));
  expect(alwaysAD.top1.value).toEqual(near(onAD / everyone.length));
  expect(alwaysAD.top2Treated.value).toEqual(near(onAD / treated.length));
  expect([alwaysAD.recallAD.value, alwaysAD.recallSH.value, alwaysAD.classesRecommended.value]).toEqual([
    1, 0, 1,
  ]);
});

it("finds the planted signal with every method, and pairs each with the hybrid", () => {
  for (const { aurocAny, aurocAP } of [hybrid, cluster, network]) {
    expect(Math.min(aurocAny.low, aurocAP.low)).toBeGreaterThan(0.6);
  }
  const { value, low, high, difference } = network.aurocAny;
  expect(difference.value).toEqual(near(value - hybrid.aurocAny.value));
  expect(difference.high - difference.low).toBeLessThan(high - low);
});

it("repeats each set of answers without use of care", () => {
  const [all, without] = evaluation.answerSets;
  expect([all.label, without.label]).toEqual(["All 15 items", "All 15 items, without use of care"]);
  expect(all.items.filter((id) => !without.items.includes(id))).toEqual(["visits"]);
  expect(without.groups[0].methods.hybrid.aurocAny.value).toBeLessThan(hybrid.aurocAny.value);
});

it("puts everyone in one group of each kind", () => {
  const of = (kind) => groups.filter(({ by }) => by === kind);
  for (const kind of ["age", "sex", "race"]) expect(sum(of(kind).map(({ people }) => people))).toBe(900);
  expect(of("race").map(({ people }) => people)).toEqual([447, 224, 5, 224]);
});

it("estimates nothing for five people, or for a class that nobody takes", () => {
  const rare = groups.find(({ people }) => people === 5);
  expect(new Set(Object.values(rare.methods).flatMap(Object.values))).toEqual(new Set([null]));

  const classes = { ...cohort.classes, MS: cohort.classes.MS.map(() => 0) };
  const [{ methods, calibration }] = evaluate({ ...cohort, classes }, model, OPTIONS).answerSets[0].groups;
  const { aurocMS, brierMS, recallMS, aurocClasses, aurocAP } = methods.hybrid;
  expect([aurocMS, brierMS, recallMS, aurocClasses, calibration.MS]).toEqual(Array(5).fill(null));
  expect(aurocAP.value).toBeGreaterThan(0.6);
});

it("is the same on every run, and through its file", () => {
  const again = evaluate(cohort, model, { ...OPTIONS, training });
  expect(parseEvaluation(JSON.parse(JSON.stringify(again)))).toEqual(evaluation);
});

describe("weights and unknown labels", () => {
  const weights = Float64Array.from(everyone, (row) => (isTreated(row) ? 3 : 1));
  const noneRate = (result) => result.answerSets[0].groups[0].methods.alwaysNone.top1.value;

  it("weighs only when asked", () => {
    expect(noneRate(evaluate({ ...cohort, weights }, model, OPTIONS))).toBe(alwaysNone.top1.value);
    expect(noneRate(evaluate({ ...cohort, weights }, model, { ...OPTIONS, weight: "w" }))).toEqual(
      near((900 - treated.length) / sum(weights)),
    );
  });

  it("never counts an unknown prescription as none", () => {
    const classes = {
      ...cohort.classes,
      SH: cohort.classes.SH.map((taken, row) => (row < 100 ? NaN : taken)),
    };
    const result = evaluate({ ...cohort, classes }, model, OPTIONS);
    expect([result.cohort.leftOut, result.answerSets[0].groups[0].people]).toEqual([100, 800]);
  });

  it.each([
    [{ weights: null }, { weight: "w" }, "no column named w"],
    [{ weights: weights.with(4, NaN) }, { weight: "w" }, '"w" is empty for id 2-4'],
    [{ classes: null }, {}, "nobody whose prescriptions are known"],
    [{}, { items: [["visits"]] }, "can rank nobody"],
    [{}, { training: cohort }, "would be unfair"],
    [{}, { standsFor: { ...model, items: model.items.slice(1) } }, "cannot stand in"],
  ])("refuses bad input %#", (change, options, message) => {
    expect(() => evaluate({ ...cohort, ...change }, model, { ...OPTIONS, ...options })).toThrow(message);
  });
});

it.each([
  [0, cohort, { training }],
  [null, cohort, {}],
  [1200, training, {}],
  [1200, training, { training }],
])("finds that %s of the people tested were in training", (seen, tested, options) => {
  const items = [model.items.flatMap(({ id, role }) => (role === "symptom" ? id : []))];
  expect(evaluate(tested, model, { ...OPTIONS, items, ...options }).cohort.seenInTraining).toBe(seen);
});
