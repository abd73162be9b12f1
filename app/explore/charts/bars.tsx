import { asPercent, type Shown } from "../disclosure";
import type { Named } from "../groups";
import { Name } from "./name";

export const along = (share: number) => `${(100 * share).toFixed(1)}%`;

interface BarProps {
  /** From 0 to 1. */
  readonly length: Shown;
  readonly color?: string | undefined;
  /** Where a line crosses the bar, on the same scale. */
  readonly mark?: number | undefined;
}

export function Bar({ length, color = "#2b7f92", mark }: BarProps) {
  return (
    <svg aria-hidden className="h-2.5 w-full min-w-0 overflow-visible">
      <rect width="100%" height="100%" rx={2} className="fill-page" />
      {length !== null && length > 0 && <rect width={along(length)} height="100%" rx={2} fill={color} />}
      {mark !== undefined && (
        <line x1={along(mark)} x2={along(mark)} y1={-4} y2={14} strokeWidth={1.5} className="stroke-ink" />
      )}
    </svg>
  );
}

interface Props {
  readonly label: string;
  /** A lone column needs no heading. */
  readonly columns?: readonly string[];
  readonly rows: readonly (Named & { readonly shares: readonly Shown[] })[];
  /** A share to mark on every bar. */
  readonly mark?: number | undefined;
}

/** Shares as bars, each beside its number. Where it is narrow, a row's name goes above its bars. */
export function Bars({ label, columns = [], rows, mark }: Props) {
  const isWide = columns.length > 2 || rows.some((row) => row.code !== undefined);
  const line = `grid items-center gap-x-4 gap-y-1 ${isWide ? "@2xl:grid-cols-[2fr_4fr]" : "grid-cols-[2fr_3fr]"}`;
  const cells = "grid auto-cols-fr grid-flow-col gap-x-3";
  return (
    <div role="img" aria-label={`${label}. The table below has the numbers.`} className="@container">
      {columns.length > 0 && (
        <div className={`${line} text-muted pb-1 text-xs leading-tight`}>
          <div className={`${cells} -col-end-1 items-end`}>
            {columns.map((name) => (
              <span key={name} className="min-w-0 wrap-normal @max-sm:text-[11px]">
                {name}
              </span>
            ))}
          </div>
        </div>
      )}
      {rows.map((row, at) => (
        <div key={at} className={`${line} border-line/60 border-t py-1.5`}>
          <Name of={row} />
          <div className={cells}>
            {row.shares.map((share, column) => (
              <div key={column} className="flex min-w-0 items-center gap-1.5 text-xs tabular-nums">
                {share === null || Number.isNaN(share) ? (
                  <i className="text-muted">{asPercent(share)}</i>
                ) : (
                  <>
                    <span className="w-8 shrink-0 text-right whitespace-nowrap">{asPercent(share)}</span>
                    <Bar length={share} color={row.color} mark={mark} />
                  </>
                )}
              </div>
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}
