import { range } from "../../math/matrix";
import { parseModel } from "../model";
import { AGE, item } from "./simulate";

const NO_YES = ["No", "Yes"].map((label, value) => ({ value, label }));
const IDS = ["a", "b", "c", "d"];

const features = range(4).map((i) => ({ kind: "ramp", variable: i + 1, low: 0, high: 1, mean: 0, scale: 1 }));
const moments = { mean: [0, 0, 0, 0], covariance: range(4).map((i) => [...range(i).map(() => 0), 1]) };
const well = { people: 300, counts: [300, 15, 12, 1, 2, 3], center: [0, 0, 0, 0] };
const unwell = { people: 100, counts: [100, 45, 18, 9, 4, 27], center: [1, 1, 1, 0.6] };
const key = (variable, beta) => ({ variable, low: 1, high: 1, typical: "Yes", beta });
const groups = [
  { ...well, label: "Well", keyItems: [], categoryScores: [] },
  { ...unwell, label: "Unwell", keyItems: [key(4, 0.9), key(1, 0.5), key(2, 0.3)], categoryScores: [] },
];

/** Four yes-or-no questions, with numbers that can be followed by hand. Only "a" moves the chance of any drug. */
export const TINY = parseModel({
  format: 1,
  id: "tiny",
  population: { description: "four hundred people", minAge: 18, maxAge: 65, outcome: "taking", public: true },
  people: 400,
  holdsPersonalData: false,
  items: [AGE, ...IDS.map((id) => item(id, { options: NO_YES }))],
  counts: [400, 60, 30, 10, 6, 30],
  network: {
    features,
    clusters: groups,
    communities: groups,
    answers: range(4).map((i) => ({
      variable: i + 1,
      levels: [0, 1],
      shares: [
        [0.75, 0.25],
        [0.25, 0.75],
      ],
    })),
    cells: [
      { ...well, cluster: 0, community: 0, x: 0, y: 0.25 },
      { ...unwell, cluster: 1, community: 1, x: 1, y: 0.75 },
    ],
    silhouettes: { clusters: [], communities: [] },
  },
  hybrid: {
    features,
    leads: [],
    moments: { borderline: moments, treated: moments },
    scores: range(5).map((outcome) => ({
      intercept: outcome === 0 ? -3 : 0,
      weights: [outcome === 0 ? 3 : 0, 0, 0, 0],
      calibration: [0, 0, 0, 0, 0],
    })),
    cells: [
      {
        counts: well.counts,
        center: [-3, 0, 0, 0, 0],
        expected: [15, 12, 1, 2, 3],
        variance: [1, 1, 1, 1, 1],
      },
      {
        counts: unwell.counts,
        center: [0, 0, 0, 0, 0],
        expected: [50, 18, 9, 4, 15],
        variance: [0.04, 1, 1, 1, 1],
      },
    ],
  },
});

export const answering = (answers, age = 40) => ({ age, sex: null, answers, totals: {} });
