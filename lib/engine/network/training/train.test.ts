import { describe, expect, it } from "vitest";
import { range, sum } from "../../math/matrix";
import { encode } from "../encode";
import { rank } from "../rank";
import { item, respondentOf, simulate, TOPICS, trained } from "../testing/simulate";
import { valueReader } from "../variables";
import { symptomFeatures } from "./features";
import { fitHybrid } from "./fit-hybrid";
import { hybridEstimator } from "../hybrid";
import { People } from "./people";

const mean = (values) => sum(values) / values.length;
const small = () => simulate(272).cohort;

describe("on planted profiles with gaps in the answers", () => {
  const model = trained(simulate(3000, { missing: 0.1 }).cohort);
  const unseen = simulate(500, { seed: 2 });
  const rankings = unseen.rows.map((_, row) => rank(respondentOf(unseen.cohort, row), model).ranking);

  it("finds each profile, and names it and its key items after its topic", () => {
    expect(model.network.clusters).toHaveLength(4);
    expect(model.network.clusters[0].label).toBe("Few symptoms");
    TOPICS.forEach((topic, index) => {
      const own = rankings.filter((_, row) => unseen.rows[row].profile === index + 1);
      expect(new Set(own.map(({ cluster }) => cluster.id)).size).toBe(1);
      const [{ cluster, keyItems }] = own;
      expect(cluster.label).toMatch(new RegExp(`^${topic} \\d and ${topic} \\d$`, "i"));
      expect(keyItems.map(({ item }) => item).sort()).toEqual([1, 2, 3, 4].map((i) => `${topic} ${i}`));
      expect(keyItems[0].typical).toBe("Often or always");
    });
  });

  it("scores a category by its answers, with a gap never counted as zero", () => {
    const { categoryScores } = model.network.clusters.find(({ label }) => label.startsWith("Worry"));
    // Planted means are 2.3 and 0.3, of 3.
    const expected = [2.3, 0.3, 0.3].map((score) => expect.closeTo(score / 3, 1.5));
    expect(categoryScores.map(({ score }) => score)).toEqual(expected);
  });

  it("comes close to the true chance of treatment", () => {
    const errors = rankings.map(({ options }, row) =>
      Math.abs(1 - options[0].share - unseen.rows[row].truth[0]),
    );
    expect(mean(errors)).toBeLessThan(0.035);
  });

  it("stays calibrated without the context item", () => {
    const errors = unseen.rows.map(({ truth }, row) => {
      const respondent = respondentOf(unseen.cohort, row);
      delete respondent.answers.visits;
      return 1 - rank(respondent, model).ranking.options[0].share - truth[0];
    });
    expect(Math.abs(mean(errors))).toBeLessThan(0.02);
  });
});

it("gives intervals that cover the true chances about 95% of the time", () => {
  const unseen = simulate(100, { seed: 99 });
  const probes = new People(unseen.cohort, range(100));
  const covered = range(12).flatMap((seed) => {
    const people = new People(simulate(800, { seed: seed + 1 }).cohort, range(800));
    const estimate = hybridEstimator({ hybrid: fitHybrid(people, 20), counts: people.countsOf(range(800)) });
    return unseen.rows.flatMap(({ truth }, row) =>
      estimate(probes.valuesOf(row)).map(({ interval: [low, high] }, i) =>
        Number(low <= truth[i] && truth[i] <= high),
      ),
    );
  });
  expect(mean(covered)).toBeGreaterThan(0.92);
  expect(mean(covered)).toBeLessThan(0.99);
});

describe("personal data", () => {
  const cohort = small();
  // Nobody else answers "Always" to everything.
  for (const column of cohort.columns.slice(2)) column[0] = 3;
  const showsOutlier = ({ network }) => {
    const own = encode(valueReader(cohort.items).ofRow(cohort, 0), network.features);
    return network.cells.some(({ center }) => center.every((value, j) => Math.abs(value - own[j]) < 0.5));
  };

  it("is absent by default: every cell and group holds at least 20 people", () => {
    const model = trained(cohort);
    const { cells, clusters, communities } = model.network;
    const sizes = [...cells, ...clusters, ...communities, ...model.hybrid.cells].map(
      ({ counts }) => counts[0],
    );
    expect(Math.min(...sizes)).toBeGreaterThanOrEqual(20);
    expect([model.holdsPersonalData, showsOutlier(model)]).toEqual([false, false]);
  });

  it("is present, and marked, with a cell for each person", () => {
    const model = trained(cohort, { cellSize: 1 });
    expect(model.network.cells).toHaveLength(272);
    expect([model.holdsPersonalData, showsOutlier(model)]).toEqual([true, true]);
  });
});

it("gives a nominal item the weight of one item, however many answers it has", () => {
  const cohort = small();
  const options = range(6).map((value) => ({ value, label: `Place ${value}` }));
  const place = Float32Array.from(cohort.ids, (_, row) => (row < 4 ? row : 4));
  const wider = {
    ...cohort,
    items: [...cohort.items, item("place", { type: "nominal", options })],
    columns: [...cohort.columns, place],
  };
  const people = new People(wider, range(272));
  const features = symptomFeatures(people).filter(({ variable }) => variable === cohort.items.length);
  const { data } = people.encoded(features, range(272));
  expect(sum(data.map((value) => value * value)) / 272).toBeCloseTo(1, 3);
});

it("builds the same model twice", () => {
  expect(trained(small())).toEqual(trained(small()));
});

it("clusters people whose prescriptions are unknown, and does not count them as untreated", () => {
  const cohort = small();
  cohort.classes.AP.fill(NaN, 200);
  const model = trained(cohort);
  expect([model.people, model.counts[0]]).toEqual([272, 200]);
});

it("takes a site's own labels", () => {
  const { clusters } = trained(small(), { clusters: 4, clusterLabels: { "Few symptoms": "Well" } }).network;
  expect(clusters[0].label).toBe("Well");
});

it("trains when nearly everyone gives the same answers", () => {
  const cohort = small();
  for (const column of cohort.columns) column.fill(column[0], 0, 268);
  expect(rank(respondentOf(cohort, 0), trained(cohort)).ranking.cluster.people).toBeGreaterThan(250);
});

it.each([
  ["Too few people: 39", () => trained(simulate(39).cohort)],
  ["Too few people for 30 clusters", () => trained(small(), { clusters: 30 })],
  ["has no prescriptions", () => trained({ ...small(), classes: null })],
  ["No cases of MS (mood stabilizer)", (cohort = small()) => (cohort.classes.MS.fill(0), trained(cohort))],
  ['No cases of "no prescription"', (cohort = small()) => (cohort.classes.AD.fill(1), trained(cohort))],
  ['names "Sad", which no cluster is called', () => trained(small(), { clusterLabels: { Sad: "Low" } })],
])("refuses with: %s", (message, run) => {
  expect(() => run()).toThrow(message);
});
