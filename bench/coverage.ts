// How often the ranking's 95% intervals hold the true chances, in a simulation where those are known.
//
//   npx tsx bench/coverage.ts
import { range } from "../lib/engine/math/matrix";
import { type Random, randomSource } from "../lib/engine/math/random";
import { OUTCOMES } from "../lib/engine/network/counts";
import { hybridEstimator } from "../lib/engine/network/hybrid";
import { fitHybrid } from "../lib/engine/network/training/fit-hybrid";
import { People } from "../lib/engine/network/training/people";
import { valueReader } from "../lib/engine/network/variables";
import { drawCohort, drawPerson, PHQ, totalOf, truthFor } from "./coverage/world";

const PROBES = 200;
const CELL_SIZE = 20;
const TRAININGS = [
  { people: 500, cohorts: 30 },
  { people: 3000, cohorts: 12 },
  { people: 20_000, cohorts: 8 },
];
/** Eight cohorts measure a coverage to within a few points, so only a clear shortfall fails. */
const LEAST = 90;

const SETS: Record<string, (at: number, random: Random) => boolean> = {
  "PHQ-9 total": () => false,
  "PHQ-9": (at) => at < PHQ.to,
  "PHQ-9, two items skipped": (at) => at < PHQ.to - 2,
  "23 items": (at) => at < 23,
  "60 items, a fifth skipped": (at, random) => at < PHQ.to || random() >= 0.2,
  "60 items": () => true,
};

const random = randomSource(99);
const unseen = range(PROBES).map(() => drawPerson(random));
const probes = Object.entries(SETS).map(([name, isGiven]) => ({
  name,
  people: unseen.map((answers) => {
    const given = answers.map((answer, at) => (at < PHQ.from || isGiven(at, random) ? answer : NaN));
    const total = Number.isNaN(given[PHQ.from]) ? totalOf(answers) : null;
    const row = {
      columns: given.map((answer) => Float32Array.of(answer)),
      totals: { phq9: Float32Array.of(total ?? NaN) },
    };
    return { row, truth: truthFor(given, total, random) };
  }),
}));

for (const { people, cohorts } of TRAININGS) {
  const models = range(cohorts).map((seed) => {
    const cohort = drawCohort(people, randomSource(seed + 1));
    const trainees = new People(cohort, range(people));
    const counts = trainees.countsOf(range(people));
    const estimate = hybridEstimator({ hybrid: fitHybrid(trainees, CELL_SIZE), counts });
    return { estimate, read: valueReader(cohort.items) };
  });
  const rows = probes.map(({ name, people: probed }) => {
    const results = models.flatMap(({ estimate, read }) =>
      probed.map(({ row, truth }) => ({ truth, estimates: estimate(read.ofRow(row, 0)) })),
    );
    const rates = OUTCOMES.map((name, outcome) => {
      const covered = results.filter(({ truth, estimates }) => {
        const [low, high] = estimates[outcome]?.interval ?? [NaN, NaN];
        const chance = truth[outcome] ?? NaN;
        return low <= chance && chance <= high;
      });
      return [name, Math.round((100 * covered.length) / results.length)] as const;
    });
    if (rates.some(([, rate]) => rate < LEAST)) process.exitCode = 1;
    return [name, Object.fromEntries(rates)] as const;
  });
  console.log(`Coverage in percent, over ${cohorts} cohorts of ${people} people:`);
  console.table(Object.fromEntries(rows));
}
