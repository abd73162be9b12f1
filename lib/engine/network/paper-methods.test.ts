import { describe, expect, it } from "vitest";
import { paperRankings, rankingOf, recommendedClasses, widen } from "./paper-methods";
import { answering, TINY } from "./testing/tiny-model";

describe("the paper's rankings for one person", () => {
  it("counts the cluster, and widens the network until it holds 20 treated people", () => {
    const { cluster, network } = paperRankings(answering({ a: 0, b: 0, c: 0, d: 0 }), TINY);
    expect(cluster).toEqual({
      options: [
        { option: "none", share: 0.95, people: 300 },
        { option: "AD", share: 12 / 15, people: 15 },
        { option: "SH", share: 3 / 15, people: 15 },
        { option: "MS", share: 2 / 15, people: 15 },
        { option: "AP", share: 1 / 15, people: 15 },
      ],
      recommended: ["AD"],
    });
    expect(network.options[0]).toEqual({ option: "none", share: 0.85, people: 400 });
    expect(network.recommended).toEqual(["AD", "SH"]);
  });

  it("stops at one cell that holds enough", () => {
    const { network } = paperRankings(answering({ a: 1, b: 1, c: 1 }), TINY);
    expect(network.options[1]).toEqual({ option: "SH", share: 27 / 45, people: 45 });
    expect(network.recommended).toEqual(["SH", "AD"]);
  });

  it("declines whom the hybrid declines", () => {
    expect(paperRankings(answering({}), TINY)).toBeNull();
  });

  it("gives no class where nobody is treated", () => {
    expect(rankingOf([30, 0, 0, 0, 0, 0])).toEqual({
      options: [{ option: "none", share: 1, people: 30 }],
      recommended: [],
    });
  });
});

describe("widening", () => {
  const tenTreated = () => [50, 10, 10, 0, 0, 0];

  it("keeps every node as near as the last", () => {
    expect(widen([2, 1, 3, 2], tenTreated)).toEqual({ counts: [150, 30, 30, 0, 0, 0], reach: 2 });
  });

  it("takes everyone when there are too few", () => {
    expect(widen([1], tenTreated)).toEqual({ counts: tenTreated(), reach: Infinity });
  });
});

it.each([
  [
    [0.7, 0.1, 0.24, 0.25],
    ["AD", "SH"],
  ],
  [
    [0.2, 0.1, 0.1, 0.2],
    ["AD", "SH"],
  ],
  [
    [0.3, 0.6, 0, 0],
    ["AP", "AD"],
  ],
  [[0, 0, 0, 0], []],
])("recommends from %j the classes %j", (shares, classes) => {
  expect(recommendedClasses(shares)).toEqual(classes);
});
