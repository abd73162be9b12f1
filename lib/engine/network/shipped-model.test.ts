import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { logit } from "../math/logit";
import { range, sum } from "../math/matrix";
import { explain } from "./explain";
import { parseModel } from "./model";
import { rank } from "./rank";

const text = readFileSync(new URL("../../../models/nhanes.json", import.meta.url), "utf8");
const model = parseModel(JSON.parse(text));
const PHQ = model.items.filter(({ addsTo }) => addsTo === "phq9").map(({ id }) => id);
const SEEDED = { seed: 1, numRuns: 400 };

const person = (rest) => ({ age: 45, sex: "female", answers: {}, totals: {}, ...rest });
const phq = (scores) => Object.fromEntries(scores.map((score, i) => [PHQ[i], score]));
const ranked = (rest) => rank(person(rest), model).ranking;
const scores = (min, max) => fc.array(fc.integer({ min, max }), { minLength: 9, maxLength: 9 });
const demographics = fc.record({
  age: fc.integer({ min: 18, max: 105 }),
  sex: fc.constantFrom("female", "male", null),
});

it("is small, public and made of groups of at least 20 people", () => {
  const { cells, clusters, communities } = model.network;
  expect(text.length).toBeLessThan(1_000_000);
  expect(model).toMatchObject({ people: 31_191, holdsPersonalData: false, population: { public: true } });
  expect(
    Math.min(...[...cells, ...clusters, ...communities].map(({ people }) => people)),
  ).toBeGreaterThanOrEqual(20);
  expect(Math.min(...model.hybrid.cells.map(({ counts }) => counts[0]))).toBeGreaterThanOrEqual(20);
  expect(sum(cells.map(({ people }) => people))).toBe(model.people);
});

it("speaks of self-harm only where most people report it", () => {
  const { clusters, communities, features } = model.network;
  const variable = model.items.findIndex(({ id }) => id === "phq.selfHarm");
  const j = features.findIndex((feature) => feature.variable === variable);
  const speaking = [...clusters, ...communities].filter(
    ({ label, keyItems }) => /harm/.test(label) || keyItems.some((key) => key.variable === variable),
  );
  expect(speaking.length).toBeGreaterThan(0);
  for (const { center } of speaking)
    expect(features[j].mean + center[j] * features[j].scale).toBeGreaterThan(0.9);
});

it("describes each severe cluster by several key items, in few words", () => {
  const severe = model.network.clusters.filter(({ label }) => /^(Many|Several)/.test(label));
  expect(severe.length).toBeGreaterThan(1);
  for (const { keyItems } of severe) {
    expect(keyItems.length).toBeGreaterThan(2);
    for (const { typical } of keyItems)
      expect(typical).toMatch(/^(At least (several days|somewhat difficult)|More than half the days)$/);
  }
});

describe("what is enough", () => {
  it.each([
    ["nine items", { answers: phq([1, 1, 1, 1, 1, 1, 1, 1, 0]) }, "items"],
    ["seven items and no sex", { answers: phq([1, 1, 1, 1, 1, 1, 1]), sex: null }, "items"],
    ["a total", { totals: { phq9: 0 } }, "total"],
    ["a total and a PHQ-2", { totals: { phq9: 12 }, answers: phq([2, 2]) }, "total"],
  ])("ranks %s", (_, rest, basis) => {
    expect(ranked(rest).basis).toBe(basis);
    expect(ranked(rest).keyItems.length > 0).toBe(basis === "items");
  });

  it.each([
    ["six items", { answers: phq([1, 1, 1, 1, 1, 1]) }, /at least 7 of its 9 questions. Only 6/],
    ["a PHQ-2", { answers: phq([2, 2]), totals: { phq2: 4 } }, /PHQ-9 total/],
    ["an impossible total", { totals: { phq9: 28 } }, /None are answered/],
    ["no age", { totals: { phq9: 10 }, age: null }, /age/],
    ["a minor", { totals: { phq9: 10 }, age: 17 }, /ages 18 and over, and the patient is 17/],
  ])("declines %s", (_, rest, reason) => {
    expect(rank(person(rest), model).reason).toMatch(reason);
  });

  it("ranks someone of 97 as the survey's top code of 80", () => {
    expect(ranked({ totals: { phq9: 10 }, age: 97 }).options).toEqual(
      ranked({ totals: { phq9: 10 }, age: 80 }).options,
    );
  });
});

describe("a PHQ-9 alone", () => {
  const labelsOf = (who, answers) => [
    ranked({ ...who, answers: phq(answers) }).cluster.label,
    ranked({ ...who, totals: { phq9: sum(answers) } }).cluster.label,
  ];

  it("puts a severe score among many symptoms", () => {
    const severe = scores(1, 3).filter((answers) => sum(answers) >= 20);
    fc.assert(
      fc.property(demographics, severe, (who, answers) =>
        labelsOf(who, answers).every((l) => /^Many/.test(l)),
      ),
      SEEDED,
    );
  });

  it("puts a score of 1 among few", () => {
    const one = fc.nat(8).map((at) => range(9).map((i) => Number(i === at)));
    fc.assert(
      fc.property(demographics, one, (who, answers) => labelsOf(who, answers).every((l) => /^Few/.test(l))),
      SEEDED,
    );
  });

  it("never calls 10 or more few, nor names self-harm to someone who denied it", () => {
    fc.assert(
      fc.property(demographics, scores(0, 3), (who, answers) => {
        const { cluster, keyItems } = ranked({ ...who, answers: phq(answers.with(8, 0)) });
        expect(cluster.label).not.toMatch(sum(answers.slice(0, 8)) >= 10 ? /^Few|harm/ : /harm/);
        expect(keyItems.filter(({ answer }) => answer !== null).length).toBeGreaterThan(keyItems.length / 2);
      }),
      SEEDED,
    );
  });

  it("finds treatment likelier as the total rises", () => {
    const none = [0, 3, 6, 10, 15, 20].map((phq9) => ranked({ totals: { phq9 } }).options[0].share);
    expect(none).toEqual(none.toSorted((a, b) => b - a));
  });

  it("is surer of the cluster, and no less sure of the shares, than its total", () => {
    const sittings = fc.sample(scores(0, 2), SEEDED);
    const width = ({ options }) => sum(options.map(({ interval: [low, high] }) => logit(high) - logit(low)));
    const [byItems, byTotal] = [(a) => ({ answers: phq(a) }), (a) => ({ totals: { phq9: sum(a) } })].map(
      (given) => sittings.map((answers) => ranked(given(answers))),
    );
    const certainty = ({ cluster }) => cluster.certainty;
    expect(sum(byItems.map(certainty))).toBeGreaterThan(sum(byTotal.map(certainty)));
    expect(sum(byItems.map(width))).toBeLessThanOrEqual(sum(byTotal.map(width)));
  });
});

describe("the answers that moved the ranking most", () => {
  const answers = phq([2, 2, 3, 2, 1, 1, 2, 0, 0]);
  const sharesOf = (rest) => Object.fromEntries(ranked(rest).options.map((o) => [o.option, o.share]));

  it("gives each option's change from the ranking without that answer", () => {
    const seen = { answers: { ...answers, "care.mentalHealth": 1 } };
    const [strongest] = explain(person(seen), model);
    expect(strongest).toMatchObject({ id: "care.mentalHealth", answer: "Yes" });
    expect(strongest.changes.none).toBeLessThan(-0.2);
    for (const [option, share] of Object.entries(sharesOf({ answers })))
      expect(strongest.changes[option]).toBeCloseTo(sharesOf(seen)[option] - share, 9);
  });

  it("weighs a questionnaire as a whole, whether its items or its total were given", () => {
    for (const given of [{ answers }, { totals: { phq9: 13 } }]) {
      const [strongest] = explain(person(given), model);
      expect(strongest).toMatchObject({ label: "PHQ-9", answer: "Total of 13" });
      expect(strongest.changes.none).toBeLessThan(-0.1);
    }
  });

  it("names only what was answered, and nothing for someone who is declined", () => {
    const named = explain(person({ totals: { phq9: 13 }, sex: null, age: 19.5 }), model);
    expect(named.map(({ answer }) => answer).sort()).toEqual(["19", "Total of 13"]);
    expect(explain(person({}), model)).toEqual([]);
  });
});

it("gives sound numbers for any pattern of answers", () => {
  const answerTo = ({ options }) =>
    options.length > 0 ? fc.constantFrom(...options.map(({ value }) => value)) : fc.double();
  const answers = fc.record(Object.fromEntries(model.items.map((item) => [item.id, answerTo(item)])), {
    requiredKeys: [],
  });
  fc.assert(
    fc.property(demographics, answers, fc.nat(27), (who, given, phq9) => {
      const { options, cluster, position } = ranked({ ...who, answers: given, totals: { phq9 } });
      for (const { share, interval, people } of options) {
        expect(0 < interval[0] && interval[0] < share && share < interval[1] && interval[1] < 1).toBe(true);
        expect(people).toBeGreaterThanOrEqual(100);
      }
      expect(cluster.certainty + (cluster.runnerUp?.certainty ?? 0)).toBeLessThanOrEqual(1 + 1e-9);
      expect(
        model.network.cells.some(
          ({ x, y, cluster: id }) => x === position.x && y === position.y && id === cluster.id,
        ),
      ).toBe(true);
    }),
    SEEDED,
  );
});
