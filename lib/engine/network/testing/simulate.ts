import { DRUG_CLASSES } from "../../drugs/classes";
import { sigmoid } from "../../math/logit";
import { range } from "../../math/matrix";
import { randomSource } from "../../math/random";
import type { Cohort, Item } from "../cohort";
import { parseModel } from "../model";
import { train } from "../training/train";

const FREQUENCY = ["Never", "Sometimes", "Often", "Always"].map((label, value) => ({ value, label }));

export function item(id: string, rest: Partial<Item> = {}): Item {
  return {
    id,
    label: id,
    text: id,
    category: "Other",
    role: "symptom",
    type: "ordinal",
    options: FREQUENCY,
    ...rest,
  };
}

export const AGE = item("age", { role: "context", type: "number", options: [] });
export const SEX = item("sex", {
  role: "context",
  type: "nominal",
  options: ["Male", "Female"].map((label, value) => ({ value, label })),
});

export const TOPICS = ["Worry", "Voices", "Craving"];

/**
 * Four planted profiles: one with no symptoms, and one high on each topic's four items. Prescriptions follow
 * known chances, which come back as `truth`: any drug, then each class among the treated.
 */
export function simulate(people: number, { seed = 1, missing = 0 } = {}) {
  const random = randomSource(seed);
  const symptoms = TOPICS.flatMap((topic) =>
    range(4).map((i) => item(`${topic} ${i + 1}`, { category: topic })),
  );
  const items = [AGE, SEX, ...symptoms, item("visits", { role: "context" })];

  const rows = range(people).map(() => {
    const profile = Math.floor(random() * 4);
    const answers = symptoms.map((_, i) => (profile === 1 + (i >> 2) ? 2 : 0) + Number(random() < 0.3));
    const [age, sex, visits] = [
      18 + Math.floor(random() * 60),
      Math.round(random()),
      Math.floor(random() * 4),
    ];
    const [worry, voices, craving] = range(3).map((t) =>
      answers.slice(4 * t, 4 * t + 4).reduce((a, b) => a + b),
    );
    const any = sigmoid(-2.6 + 0.15 * worry + 0.2 * voices + 0.02 * (age - 48) + 0.4 * visits);
    const [ap, ms, sh] = [-2.5 + 0.3 * voices, -2 + 0.05 * voices, -1.5 + 0.15 * craving].map(sigmoid);
    const others = [ap, ms, sh].map((chance) => Number(random() < chance));
    // Someone who is treated and takes no other class takes an antidepressant.
    const taken = [Number(!others.includes(1) || random() < 0.5), ...others];
    return {
      profile,
      values: [age, sex, ...[...answers, visits].map((answer) => (random() < missing ? NaN : answer))],
      classes: random() < any ? taken : [0, 0, 0, 0],
      truth: [any, 0.5 + 0.5 * (1 - ap) * (1 - ms) * (1 - sh), ap, ms, sh],
    };
  });

  const cohort: Cohort = {
    population: { description: "simulated people", minAge: 18, maxAge: 90, outcome: "taking", public: true },
    items,
    ids: range(people).map(String),
    columns: items.map((_, variable) => Float32Array.from(rows, ({ values }) => values[variable])),
    totals: {},
    classes: Object.fromEntries(
      DRUG_CLASSES.map((name, i) => [name, Float32Array.from(rows, ({ classes }) => classes[i])]),
    ),
    drugs: null,
    diagnoses: {},
    race: null,
    weights: null,
  };
  return { cohort, rows };
}

/** A model as it comes back from its file. */
export function trained(cohort: Cohort, options = {}) {
  return parseModel(JSON.parse(JSON.stringify({ ...train(cohort, options), id: "test" })));
}

export function respondentOf({ items, columns }: Cohort, row: number) {
  const known = items
    .map(({ id }, variable) => [id, columns[variable][row]])
    .filter(([, v]) => !Number.isNaN(v));
  const { age, sex, ...answers } = Object.fromEntries(known);
  return { age, sex: sex === 1 ? "female" : "male", answers, totals: {} };
}
