import { scaleLinear } from "d3-scale";
import type { Plot } from "../../lib/engine/evaluation/card/blocks";

const [WIDTH, HEIGHT] = [240, 288];
const [LEFT, RIGHT, TOP, BOTTOM] = [48, 224, 32, 208];
const TITLE_LENGTH = 34;

// The plot is also written as a file, where the stylesheet's colors do not reach.
const [INK, MUTED, LINE] = ["#16232b", "#52616b", "#d9e0e4"];
const [BRAND, SECOND] = ["#0f5c6e", "#7a4bb0"];

const percent = (share: number) => `${Math.round(100 * share)}%`;
const shortened = (text: string) =>
  text.length > TITLE_LENGTH ? `${text.slice(0, TITLE_LENGTH - 1)}…` : text;

function described({ title, series }: Plot): string {
  const points = series.map(
    ({ label, bins }) =>
      `${label}, predicted then observed: ${bins.map((bin) => `${percent(bin.predicted)} ${percent(bin.observed)}`).join(", ")}.`,
  );
  return `${title}. ${points.join(" ") || "Not estimable."}`;
}

export function CalibrationPlot({ plot }: { plot: Plot }) {
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      width={WIDTH}
      height={HEIGHT}
      role="img"
      fontFamily="Segoe UI, Roboto, Helvetica Neue, Arial, sans-serif"
      fontSize={11}
      fill={MUTED}
    >
      <title>{described(plot)}</title>
      <rect width={WIDTH} height={HEIGHT} fill="white" />
      <text x={4} y={17} fontSize={12} fontWeight={600} fill={INK}>
        {shortened(plot.title)}
      </text>
      <rect x={LEFT} y={TOP} width={RIGHT - LEFT} height={BOTTOM - TOP} fill="none" stroke={LINE} />
      {plot.series.length > 0 ? (
        <Curves series={plot.series} />
      ) : (
        <text x={(LEFT + RIGHT) / 2} y={(TOP + BOTTOM) / 2} textAnchor="middle">
          Not estimable: too few people
        </text>
      )}
    </svg>
  );
}

function Curves({ series }: Pick<Plot, "series">) {
  const shares = series.flatMap(({ bins }) =>
    bins.flatMap(({ predicted, observed }) => [predicted, observed]),
  );
  const x = scaleLinear()
    .domain([0, Math.max(...shares)])
    .nice(4)
    .rangeRound([LEFT, RIGHT]);
  const y = x.copy().rangeRound([BOTTOM, TOP]);
  return (
    <>
      {x.ticks(4).map((tick) => (
        <g key={tick}>
          <path d={`M${x(tick)} ${TOP}V${BOTTOM}M${LEFT} ${y(tick)}H${RIGHT}`} stroke={LINE} />
          <text x={x(tick)} y={BOTTOM + 14} textAnchor="middle">
            {percent(tick)}
          </text>
          <text x={LEFT - 5} y={y(tick) + 4} textAnchor="end">
            {percent(tick)}
          </text>
        </g>
      ))}
      <text x={(LEFT + RIGHT) / 2} y={BOTTOM + 29} textAnchor="middle">
        Predicted
      </text>
      <text transform={`translate(12 ${(TOP + BOTTOM) / 2}) rotate(-90)`} textAnchor="middle">
        Observed
      </text>
      <path d={`M${LEFT} ${BOTTOM}L${RIGHT} ${TOP}`} stroke={MUTED} strokeDasharray="3 3" />
      {series.map(({ label, bins }, index) => {
        const isFullest = index === series.length - 1;
        const color = isFullest ? BRAND : SECOND;
        const points = bins.map(({ predicted, observed }) => [x(predicted), y(observed)]);
        const key = BOTTOM + 47 + 15 * index;
        return (
          <g key={label}>
            <polyline points={points.join(" ")} fill="none" stroke={color} strokeWidth={1.5} />
            <g stroke={color} strokeWidth={1.5} fill={isFullest ? color : "white"}>
              {[...points, [LEFT + 3, key]].map(([cx, cy], point) => (
                <circle key={point} cx={cx} cy={cy} r={2.5} />
              ))}
            </g>
            <text x={LEFT + 12} y={key + 4}>
              {label}
            </text>
          </g>
        );
      })}
    </>
  );
}
