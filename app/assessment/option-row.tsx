import type { Assessment } from "../../lib/engine/assess";
import type { RankedOption } from "../../lib/engine/network/ranking";
import { findingsFor, maniaNotAsked } from "../../lib/engine/report/findings";
import { count, OPTION_NAMES, percent, range } from "../../lib/engine/report/wording";
import type { Option } from "../../lib/engine/safety/rule";
import { METABOLIC_RISK } from "../../lib/engine/safety/rules";

/** Every row is drawn alike: standing above its base rate never highlights a class. */
export function OptionRow({ row, assessment }: { row: RankedOption; assessment: Assessment }) {
  return (
    <li className="break-inside-avoid py-1.5">
      <div className="grid grid-cols-[8.75rem_1fr_2.5rem] items-center gap-x-2">
        <h4 className="font-semibold">{OPTION_NAMES[row.option]}</h4>
        <ShareBar row={row} />
        <b className="text-right text-base leading-none font-semibold tabular-nums">{percent(row.share)}</b>
      </div>
      <p className="text-muted text-xs tabular-nums">
        Interval {range(row)} · {count(row.people)} similar people · base rate {percent(row.baseRate)}
      </p>
      <Cautions option={row.option} assessment={assessment} />
    </li>
  );
}

function ShareBar({ row: { share, interval, baseRate, option } }: { row: RankedOption }) {
  const at = (value: number) => `${(value * 100).toFixed(1)}%`;
  return (
    <svg aria-hidden width="100%" height={16} className="overflow-visible">
      <rect y={3} width="100%" height={10} rx={2} className="fill-page" />
      <rect
        y={3}
        width={at(share)}
        height={10}
        rx={2}
        className={option === "none" ? "fill-muted/40" : "fill-[#74b9c8]"}
      />
      <line x1={at(interval[0])} x2={at(interval[1])} y1={8} y2={8} strokeWidth={2} className="stroke-ink" />
      <line
        x1={at(baseRate)}
        x2={at(baseRate)}
        y2={16}
        strokeWidth={1.5}
        strokeDasharray="2 1.5"
        className="stroke-ink"
      />
    </svg>
  );
}

export function Cautions({ option, assessment }: { option: Option; assessment: Assessment }) {
  const cautions = findingsFor(assessment, "caution", option);
  const notes = [
    ...findingsFor(assessment, "note", option).map(({ message }) => message),
    ...(option === "AD" && maniaNotAsked(assessment)
      ? ["Nobody has asked about past mania. Ask before starting one."]
      : []),
    ...(option === "AP" && !cautions.some(({ rule }) => rule === "S17") ? [METABOLIC_RISK] : []),
  ];
  return (
    <div className="space-y-1 text-xs not-empty:mt-1">
      {cautions.map(({ rule, message, evidence }) => (
        <p
          key={rule + message}
          className="border-caution-line bg-caution-soft text-caution rounded-r border-l-2 px-2 py-0.5"
        >
          {message} <b className="font-semibold">{evidence}.</b>
        </p>
      ))}
      {notes.map((note) => (
        <p key={note} className="border-line border-l-2 px-2">
          {note}
        </p>
      ))}
    </div>
  );
}
