/* eslint-disable @typescript-eslint/no-non-null-assertion -- Numeric code, indexed within its own bounds. */
import { DRUG_CLASSES } from "../../lib/engine/drugs/classes";
import { sigmoid } from "../../lib/engine/math/logit";
import { range, sum } from "../../lib/engine/math/matrix";
import { pick, type Random, randomSource } from "../../lib/engine/math/random";
import type { Cohort, Item } from "../../lib/engine/network/cohort";

/** A simulated person: age, sex, then 58 answers, of which the first nine are a PHQ-9. NaN is absent. */
export type Answers = readonly number[];

export const PHQ = { from: 2, to: 11 };
const WIDTH = 60;
const COMPLETIONS = 2000;

/** People differ in distress and in frailty, and given those their answers are independent. */
const STATES = [0.34, 0.27, 0.18, 0.11, 0.06, 0.03, 0.01].flatMap((share, distress) =>
  [0.55, 0.3, 0.15].map((part, frailty) => ({ share: share * part, distress, frailty })),
);

const setUp = randomSource(1000);
const QUESTIONS = range(WIDTH).map((at) => {
  const isMood = at <= PHQ.to;
  const levels = isMood || at % 4 === 0 ? 4 : 2;
  const floor = -3 + setUp();
  const [distress, frailty] = isMood ? [0.7 + 0.4 * setUp(), 0.1] : [0.3 * setUp(), 1.2 * setUp()];
  const chances = STATES.map((state) => {
    const height = floor + distress * state.distress + frailty * state.frailty;
    const reaching = [1, ...range(levels - 1).map((step) => sigmoid(height - 1.3 * step)), 0];
    return range(levels).map((level) => reaching[level]! - reaching[level + 1]!);
  });
  // Most answers matter a little, and the last two of the first 23, like use of care, a lot.
  const effects = range(5).map((outcome) => {
    if (outcome === 0 && (at === 21 || at === 22)) return 1.5;
    return (setUp() - (outcome === 0 ? 0.4 : 0.5)) * (isMood ? 0.15 : 0.4);
  });
  return { levels, chances, effects };
});

const ITEMS: Item[] = QUESTIONS.map(({ levels }, at) => {
  const id = ["age", "sex"][at] ?? `q${at}`;
  return {
    id,
    label: id,
    text: id,
    category: "Other",
    role: at >= PHQ.from && at <= PHQ.to ? "symptom" : "context",
    type: id === "age" ? "number" : id === "sex" ? "nominal" : "ordinal",
    options: range(id === "age" ? 0 : levels).map((value) => ({ value, label: String(value) })),
    ...(at >= PHQ.from && at < PHQ.to && { addsTo: "phq9" }),
  };
});

export function totalOf(answers: Answers): number {
  return sum(answers.slice(PHQ.from, PHQ.to));
}

export function drawPerson(random: Random): Answers {
  const state = pick(
    STATES.map(({ share }) => share),
    random,
  );
  const answers = QUESTIONS.slice(PHQ.from).map(({ chances }) => pick(chances[state]!, random));
  return [18 + Math.floor(63 * random()), Math.round(random()), ...answers];
}

/** Any drug, then each class among the treated. Someone treated with no other class takes an antidepressant. */
function chancesOf(answers: Answers): number[] {
  const age = (answers[0]! - 50) / 18;
  const bases = [-3.1 + 0.35 * age - 0.2 * age ** 2 + 0.4 * Math.sqrt(totalOf(answers)), 0, -2.2, -2.5, -0.5];
  const [any, ad, ...others] = bases.map((base, outcome) => {
    for (let at = 1; at < WIDTH; at++) base += QUESTIONS[at]!.effects[outcome]! * answers[at]!;
    return sigmoid(base);
  });
  const alone = others.reduce((none, chance) => none * (1 - chance), 1);
  return [any!, alone + (1 - alone) * ad!, ...others];
}

/** The true chances of someone with these answers and this total, averaged over all that they did not say. */
export function truthFor(given: Answers, total: number | null, random: Random): number[] {
  const likely = STATES.map(({ share }, state) =>
    given.reduce(
      (chance, answer, at) => chance * (at < PHQ.from ? 1 : (QUESTIONS[at]!.chances[state]![answer] ?? 1)),
      share,
    ),
  );
  const sums = [0, 0, 0, 0, 0];
  for (let kept = 0; kept < COMPLETIONS;) {
    const state = pick(likely, random);
    const complete = (answer: number, at: number) =>
      Number.isNaN(answer) ? pick(QUESTIONS[at]!.chances[state]!, random) : answer;
    const first = given.slice(0, PHQ.to).map(complete);
    if (total !== null && totalOf(first) !== total) continue;
    const chances = chancesOf(given.map((answer, at) => first[at] ?? complete(answer, at)));
    chances.forEach((chance, outcome) => (sums[outcome]! += chances[0]! * (outcome === 0 ? 1 : chance)));
    kept++;
  }
  return sums.map((value, outcome) => value / (outcome === 0 ? COMPLETIONS : sums[0]!));
}

/** People to train on, with 3% of their answers missing. */
export function drawCohort(people: number, random: Random): Cohort {
  const rows = range(people).map(() => drawPerson(random));
  const taken = rows.map((answers) => {
    const [any, ad, ...chances] = chancesOf(answers);
    if (random() >= any!) return [0, 0, 0, 0];
    const others = chances.map((chance) => Number(random() < chance));
    const alone = chances.reduce((none, chance) => none * (1 - chance), 1);
    return [Number(!others.includes(1) || random() < (ad! - alone) / (1 - alone)), ...others];
  });
  return {
    population: { description: "simulated", minAge: 18, maxAge: null, outcome: "taking", public: true },
    items: ITEMS,
    ids: range(people).map(String),
    columns: ITEMS.map((_, at) =>
      Float32Array.from(rows, (answers) => (at >= PHQ.from && random() < 0.03 ? NaN : answers[at]!)),
    ),
    totals: {},
    classes: Object.fromEntries(
      DRUG_CLASSES.map((name, i) => [name, Float32Array.from(taken, (classes) => classes[i]!)]),
    ) as Cohort["classes"],
    drugs: null,
    diagnoses: {},
    race: null,
    weights: null,
  };
}
