import { timeAssess, timeAssessCommand } from "./assess";
import { timeCdsHooks } from "./cds";
import { timeConcurrentLaunches } from "./concurrent";
import type { Figure } from "./figure";
import { timeLargeChart } from "./large-chart";
import { timeLaunch } from "./launch";

const SUITES: Record<string, () => Figure[] | Promise<Figure[]>> = {
  launch: timeLaunch,
  assess: timeAssess,
  command: timeAssessCommand,
  "large-chart": timeLargeChart,
  concurrent: timeConcurrentLaunches,
  cds: timeCdsHooks,
};

const chosen = process.argv.slice(2);
const figures: Figure[] = [];
for (const [name, suite] of Object.entries(SUITES)) {
  if (chosen.length === 0 || chosen.includes(name)) figures.push(...(await suite()));
}

const rounded = (value: number) => Number(value.toPrecision(3));
console.table(
  Object.fromEntries(
    figures.map(({ name, ms, targetMs }) => [
      name,
      {
        ms: rounded(ms),
        ...(targetMs && { "target ms": targetMs, "of target": rounded(ms / targetMs), met: ms <= targetMs }),
      },
    ]),
  ),
);
if (figures.some(({ ms, targetMs = Infinity }) => !(ms <= targetMs))) process.exitCode = 1;
