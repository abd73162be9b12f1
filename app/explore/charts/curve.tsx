import { scaleLinear } from "d3-scale";
import { along } from "./bars";

const HEIGHT = 185;

interface Point {
  readonly x: number;
  readonly y: number;
  /** Rings the point, and is written above it. */
  readonly note?: string | undefined;
}

export function Curve({ label, axis, points }: { label: string; axis: string; points: readonly Point[] }) {
  const ys = points.map(({ y }) => y);
  const down = scaleLinear([Math.min(0, ...ys), Math.max(0.1, ...ys)], [HEIGHT - 36, 22]).nice(3);
  // Settings are evenly spaced, as the steps of a search.
  const across = (at: number) => along(0.17 + (0.75 * at) / Math.max(1, points.length - 1));
  return (
    <svg
      role="img"
      aria-label={label}
      width="100%"
      height={HEIGHT}
      textAnchor="middle"
      className="fill-muted text-[11px]"
    >
      {down.ticks(3).map((tick) => (
        <g key={tick}>
          <line x1={32} x2="100%" y1={down(tick)} y2={down(tick)} className="stroke-line" />
          <text x={26} y={down(tick) + 4} textAnchor="end">
            {tick}
          </text>
        </g>
      ))}
      {points.map(({ x, y, note }, at) => {
        const next = points[at + 1];
        return (
          <g key={x}>
            {next && (
              <line
                x1={across(at)}
                y1={down(y)}
                x2={across(at + 1)}
                y2={down(next.y)}
                strokeWidth={2}
                className="stroke-brand"
              />
            )}
            <circle cx={across(at)} cy={down(y)} r={3} className="fill-brand" />
            {note && (
              <>
                <circle
                  cx={across(at)}
                  cy={down(y)}
                  r={7}
                  strokeWidth={1.5}
                  className="stroke-ink fill-none"
                />
                <text
                  x={across(at)}
                  y={down(y) - 14}
                  strokeWidth={4}
                  paintOrder="stroke"
                  className="fill-ink stroke-white font-semibold"
                >
                  {note}
                </text>
              </>
            )}
            <text x={across(at)} y={HEIGHT - 20}>
              {x}
            </text>
          </g>
        );
      })}
      <text x="54%" y={HEIGHT - 4}>
        {axis}
      </text>
    </svg>
  );
}
