/* eslint-disable @typescript-eslint/no-non-null-assertion -- Numeric code, indexed within its own bounds. */
import { closeSync, openSync, writeSync } from "node:fs";
import { DRUG_CLASSES } from "../../lib/engine/drugs/classes";
import { sigmoid } from "../../lib/engine/math/logit";
import { range } from "../../lib/engine/math/matrix";
import { pick, type Random, randomSource } from "../../lib/engine/math/random";

const TOPICS = "mood anxiety mania addiction alcohol psychosis trauma harm".split(" ");

/** Like the paper's clusters: a large well group, depression and anxiety by degrees, and four small groups. */
// prettier-ignore
const PROFILES = [
  { share: 0.34, heights: [0, 0, 0, 0, 0, 0, 0, 0] },
  { share: 0.2,  heights: [1, 0, 0, 0, 0, 0, 0, 0] },
  { share: 0.12, heights: [0.3, 1, 0, 0, 0, 0, 0, 0] },
  { share: 0.09, heights: [1, 1, 0, 0, 0, 0, 1, 0] },
  { share: 0.07, heights: [1, 1, 1, 0, 0, 0, 0, 0] },
  { share: 0.04, heights: [0.5, 0.5, 0.5, 0, 0, 1.3, 0, 0] },
  { share: 0.05, heights: [1, 0.5, 0, 0, 0, 0, 0.5, 1.3] },
  { share: 0.05, heights: [0.5, 0, 0, 0, 1.3, 0, 0, 0] },
  { share: 0.04, heights: [0.5, 0, 0, 1.3, 0.5, 0, 0, 0] },
];

/** How far people stray from their profile on each topic. Set so that scikit-learn's k-means scores near 0.76. */
const SPREAD = 0.25;
const MISSING = 0.01;

/** With age and sex, 141 items. One-hot, with one column for a two-way choice, they make 268 features. */
const KINDS = [
  { count: 99, answers: ["0", "1"] },
  { count: 33, answers: ["0", "1", "2", "3"] },
  { count: 7, answers: ["a", "b", "c", "d", "e"] },
];

function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

function questions(random: Random) {
  return KINDS.flatMap(({ count, answers }) => range(count).map(() => answers)).map((answers, index) => ({
    name: `${TOPICS[index % TOPICS.length]!}${index + 1}`,
    topic: index % TOPICS.length,
    answers,
    floor: -2.5 + 1.5 * random(),
    slope: 2 + 1.5 * random(),
  }));
}

function prescriptions(traits: readonly number[], age: number, random: Random): number[] {
  const [mood = 0, anxiety = 0, mania = 0, addiction = 0, , psychosis = 0] = traits;
  if (random() >= sigmoid(-3.4 + mood + 0.6 * anxiety + psychosis + 0.01 * (age - 63))) return [0, 0, 0, 0];
  const others = [-3.8 + 2.2 * psychosis, -2.7 + mania, -2.4 + addiction].map((z) =>
    Number(random() < sigmoid(z)),
  );
  return [Number(!others.includes(1) || random() < 0.5), ...others];
}

/** Writes a simulated cohort of the paper's shape, the same on every run, and gives each row's planted profile. */
export function writeCohort(path: string, people: number): number[] {
  const random = randomSource();
  const items = questions(random);
  const shares = PROFILES.map(({ share }) => share);
  const file = openSync(path, "w");
  const write = (cells: (string | number)[]) => writeSync(file, `${cells.join()}\n`);

  write(["id", "age", "sex", ...items.map(({ name }) => name), ...DRUG_CLASSES]);
  const planted = range(people).map((id) => {
    const profile = pick(shares, random);
    const traits = PROFILES[profile]!.heights.map((height) => height + SPREAD * normal(random));
    const age = 46 + Math.floor(35 * random());
    const answers = items.map(({ topic, answers, floor, slope }) => {
      const draw = random();
      const height = floor + slope * traits[topic]! + Math.log(draw / (1 - draw));
      return random() < MISSING ? "" : answers[Math.min(Math.max(Math.ceil(height), 0), answers.length - 1)]!;
    });
    write([id, age, Number(random() < 0.57), ...answers, ...prescriptions(traits, age, random)]);
    return profile;
  });
  closeSync(file);
  return planted;
}
