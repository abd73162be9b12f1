import { describe, expect, it } from "vitest";
import { InputError } from "../input-error";
import { sigmoid } from "../math/logit";
import { mapOf } from "./map";
import { parseModel } from "./model";
import { rank } from "./rank";
import { answering, TINY } from "./testing/tiny-model";

describe("a model small enough to follow by hand", () => {
  const { ranking } = rank(answering({ a: 1, b: 0, c: 1, d: 1 }), TINY);

  it("moves the wider estimate by the neighbors' surplus", () => {
    // The score is 0. Of 100 neighbors 50 were expected to be treated, with variance 25, and 45 were.
    const logOdds = (45 - 50) / (25 + 60);
    const margin = 1.96 * Math.sqrt(0.04 + 25 / 85 ** 2);
    expect(ranking.options[0]).toEqual({
      option: "none",
      share: expect.closeTo(sigmoid(-logOdds), 9),
      interval: [
        expect.closeTo(sigmoid(-logOdds - margin), 9),
        expect.closeTo(sigmoid(-logOdds + margin), 9),
      ],
      people: 100,
      baseRate: 0.85,
    });
    // Of the 45 treated, 15 were expected to take a sedative, with variance 10, and 27 did.
    expect(ranking.options[1]).toMatchObject({
      option: "SH",
      share: expect.closeTo(sigmoid(12 / 70), 9),
      people: 45,
      baseRate: 0.5,
    });
  });

  it("widens the interval for each question left out", () => {
    const { share, interval } = ranking.options[0];
    const fewer = rank(answering({ a: 1, b: 0, c: 1 }), TINY).ranking.options[0];
    expect(fewer.share).toBeCloseTo(share, 9);
    expect(fewer.interval[0]).toBeLessThan(interval[0]);
    expect(fewer.interval[1]).toBeGreaterThan(interval[1]);
  });

  it("is certain of the nearest cluster when everything is answered", () => {
    expect(ranking.cluster).toEqual({ id: 1, label: "Unwell", certainty: 1, people: 100, runnerUp: null });
    expect(ranking.position).toEqual({ x: 1, y: 0.75 });
  });

  it("is certain with a gap only where no answer to it could change the cluster", () => {
    expect(rank(answering({ a: 1, b: 1, c: 1 }), TINY).ranking.cluster.certainty).toBe(1);
    expect(rank(answering({ a: 0, b: 0, d: 1 }), TINY).ranking.cluster.certainty).toBe(1);
    expect(rank(answering({ a: 0, b: 1, d: 0 }), TINY).ranking.cluster.certainty).toBeLessThan(1);
  });

  it("is unsure when the absent answer would decide", () => {
    // With two yeses in three, both clusters are equally likely. "Yes" to c, which has even odds, tips it.
    const { cluster } = rank(answering({ a: 1, b: 0, d: 1 }), TINY).ranking;
    expect([cluster.certainty, cluster.runnerUp.certainty]).toEqual([
      expect.closeTo(0.5),
      expect.closeTo(0.5),
    ]);
  });

  it("shows the person's own answers beside the key items, and never an estimate", () => {
    expect(rank(answering({ a: 1, b: 1, c: 1 }), TINY).ranking.keyItems[0]).toMatchObject({
      item: "d",
      answer: null,
      matches: null,
    });
    expect(ranking.keyItems.map(({ item, answer, matches }) => [item, answer, matches])).toEqual([
      ["d", "Yes", true],
      ["a", "Yes", true],
      ["b", "No", false],
    ]);
  });

  it("maps each cluster's label onto one of its nodes", () => {
    expect(mapOf(TINY).clusters[1]).toEqual({ id: 1, label: "Unwell", people: 100, x: 1, y: 0.75 });
  });
});

describe("declining", () => {
  const full = { a: 0, b: 0, c: 0, d: 0 };

  it.each([
    [17, "ineligible"],
    [18, "ranked"],
    [65.9, "ranked"],
    [66, "ineligible"],
    [null, "incomplete"],
  ])("at age %s the result is %s", (age, kind) => {
    expect(rank(answering(full, age), TINY).kind).toBe(kind);
  });

  it("names what is missing, and takes an answer that was never offered as absent", () => {
    expect(rank(answering({ a: 1, b: 1, c: 7 }), TINY)).toEqual({
      kind: "incomplete",
      reason:
        "A ranking needs answers to at least 3 of this model's 4 symptom questions. Only 2 are answered.",
      missing: ["c", "d"],
    });
  });
});

it.each([
  ["not a model file", () => [1, 2]],
  ["has format 2", (model) => ({ ...model, format: 2 })],
  ['damaged at "people"', (model) => ({ ...model, people: "many" })],
  ['damaged at "network.clusters"', (model) => (model.network.clusters[0].center.pop(), model)],
  ['damaged at "hybrid.scores"', (model) => (model.hybrid.scores[0].weights.pop(), model)],
  ['damaged at "hybrid.features"', (model) => ((model.hybrid.features[0].variable = 9), model)],
])("refuses a file with: %s", (message, damage) => {
  const parse = () => parseModel(damage(structuredClone(TINY)));
  expect(parse).toThrow(InputError);
  expect(parse).toThrow(message);
});
