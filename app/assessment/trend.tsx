import { scaleLinear, scaleUtc } from "d3-scale";
import type { Assessment } from "../../lib/engine/assess";
import { formatDate, type IsoDate } from "../../lib/engine/dates";
import { timelineOf, type Period, type Point, type Timeline } from "./timeline";

// Horizontal positions are percentages and there is no viewBox, so the text keeps its size at any width.

const PLOT_HEIGHT = 112;
const LANE_HEIGHT = 27;
const AXIS_HEIGHT = 20;
const LABELED_POINTS = 8;

/** The instruments drawn as lines. The short screens have their own scales, and get a lane each. */
const LINES: Readonly<Partial<Record<string, { color: string; dash?: string; labelOffset: number }>>> = {
  phq9: { color: "text-brand", labelOffset: -7 },
  gad7: { color: "text-second", dash: "4 3", labelOffset: 14 },
};

const y = scaleLinear([0, 27], [PLOT_HEIGHT - 6, 12]);

type Across = (day: IsoDate) => number;

function at(position: number): string {
  return `${position.toFixed(1)}%`;
}

export function Trend({ assessment }: { assessment: Assessment }) {
  const timeline = timelineOf(assessment);
  if (!timeline) return null;

  const time = scaleUtc([new Date(timeline.from), new Date(timeline.to)], [2, 98]).clamp(true);
  const x: Across = (day) => time(new Date(day));
  const lines = timeline.series.filter(([{ score }]) => score.instrument in LINES);
  const screens = timeline.series.filter(
    (points) => !lines.includes(points) && (points.length > 1 || lines.length === 0),
  );
  const laneTop = (lane: number) => (lines.length > 0 ? PLOT_HEIGHT + 4 : 0) + lane * LANE_HEIGHT;
  const bottom = laneTop(screens.length + timeline.drugs.length);

  return (
    <figure className="border-line border-t pt-2 text-[11px]">
      <figcaption className="text-muted flex flex-wrap gap-x-3 text-xs">
        {lines.map(([{ score }]) => (
          <span key={score.instrument} className={`font-medium ${LINES[score.instrument]?.color ?? ""}`}>
            <svg aria-hidden width={18} height={8} className="mr-1 inline">
              <line
                x2={18}
                y1={4}
                y2={4}
                stroke="currentColor"
                strokeWidth={2}
                strokeDasharray={LINES[score.instrument]?.dash}
              />
            </svg>
            {score.name}
          </span>
        ))}
        {lines.flat().some(({ score }) => score.selfHarm.kind === "positive") && (
          <span className="text-danger">● item 9 positive</span>
        )}
      </figcaption>
      <div className="pl-5">
        <svg
          role="img"
          aria-label={describe(timeline)}
          width="100%"
          height={bottom + AXIS_HEIGHT}
          className="overflow-visible"
        >
          {lines.length > 0 &&
            [0, 10, 20].map((total) => (
              <g key={total}>
                <line x2="100%" y1={y(total)} y2={y(total)} className="stroke-line" />
                <text x={-6} y={y(total) + 4} textAnchor="end" className="fill-muted">
                  {total}
                </text>
              </g>
            ))}
          {lines.map((points) => (
            <ScoreLine key={points[0].score.instrument} points={points} x={x} />
          ))}
          {screens.map((points, lane) => (
            <ScreenLane key={lane} points={points} x={x} top={laneTop(lane)} />
          ))}
          {timeline.drugs.map(({ name, periods }, lane) => (
            <DrugLane key={name} name={name} periods={periods} x={x} top={laneTop(screens.length + lane)} />
          ))}
          <line x2="100%" y1={bottom + 3} y2={bottom + 3} className="stroke-muted" />
          <g className="fill-muted" transform={`translate(0 ${bottom + 17})`}>
            <text>{formatDate(timeline.from)}</text>
            <text x="50%" textAnchor="middle">
              {formatDate(time.invert(50).toISOString())}
            </text>
            <text x="100%" textAnchor="end">
              Today
            </text>
          </g>
        </svg>
      </div>
    </figure>
  );
}

function ScoreLine({ points, x }: { points: Timeline["series"][number]; x: Across }) {
  const style = LINES[points[0].score.instrument];
  return (
    <g className={style?.color} fill="currentColor">
      {points.map(({ day, score }, index) => {
        const next = points[index + 1];
        const crowded = next !== undefined && (points.length > LABELED_POINTS || x(next.day) - x(day) < 5);
        const selfHarm = score.selfHarm.kind === "positive";
        return (
          <g key={index}>
            {next && (
              <line
                x1={at(x(day))}
                y1={y(score.total)}
                x2={at(x(next.day))}
                y2={y(next.score.total)}
                stroke="currentColor"
                strokeWidth={2}
                strokeDasharray={style?.dash}
              />
            )}
            <circle
              cx={at(x(day))}
              cy={y(score.total)}
              r={selfHarm ? 4.5 : 3}
              className={selfHarm ? "fill-danger" : undefined}
            />
            {!crowded && (
              <text
                x={at(x(day))}
                y={y(score.total) + (style?.labelOffset ?? 0)}
                textAnchor="middle"
                className="stroke-white stroke-3 font-semibold [paint-order:stroke]"
              >
                {score.total}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}

function ScreenLane({ points, x, top }: { points: readonly [Point, ...Point[]]; x: Across; top: number }) {
  return (
    <g>
      <text y={top + 11} className="fill-muted">
        {points[0].score.name}
      </text>
      {points.map(({ day, score }, index) => (
        <text key={index} x={at(x(day))} y={top + 24} textAnchor="middle" className="fill-ink font-semibold">
          {score.total}
        </text>
      ))}
    </g>
  );
}

function drugLabel(name: string, periods: readonly Period[]): string {
  const doses = periods.flatMap(({ dailyMg }, index) =>
    dailyMg === null || dailyMg === periods[index - 1]?.dailyMg ? [] : dailyMg,
  );
  const openEnded = periods.at(-1)?.to === null ? ", stop date not recorded" : "";
  return `${name}${doses.length > 0 ? ` ${doses.slice(-3).join(" → ")} mg` : ""}${openEnded}`;
}

function DrugLane({
  name,
  periods,
  x,
  top,
}: {
  name: string;
  periods: readonly Period[];
  x: Across;
  top: number;
}) {
  const start = x(periods[0]?.from ?? "");
  return (
    <g>
      <text
        x={start > 45 ? "98%" : at(start)}
        y={top + 12}
        textAnchor={start > 45 ? "end" : "start"}
        className="fill-ink"
      >
        {drugLabel(name, periods)}
      </text>
      {periods.map(({ from, to, current }, index) => (
        <rect
          key={index}
          x={at(x(from))}
          y={top + 16}
          width={at(Math.max(1.5, x(to ?? from) - x(from)))}
          height={8}
          rx={2}
          className={`stroke-white ${current ? "fill-ink/80" : "fill-muted/60"}`}
        />
      ))}
    </g>
  );
}

function describe({ series, drugs }: Timeline): string {
  const scores = series.map(
    (points) => `${points[0].score.name}: ${points.map(({ score }) => score.total).join(", ")}`,
  );
  const courses = drugs.map(
    ({ name, periods }) => `${drugLabel(name, periods)}, from ${formatDate(periods[0]?.from ?? null)}`,
  );
  return `Trend, oldest first. ${[...scores, ...courses].join(". ")}.`;
}
