import type { ReactNode } from "react";
import type { Model } from "../../../lib/engine/network/model";
import { count } from "../../../lib/engine/report/wording";
import { DotMap, isSparse, type Layer } from "../charts/dot-map";

export const FAINT = "#d3dbe0";

export function mapNote({ network: { cells }, people }: Model): string {
  const each =
    cells.length === people
      ? "is one person"
      : `pools about ${count(people / cells.length)} people who answered alike`;
  return `Each of the ${count(cells.length)} dots ${each}. UMAP puts similar dots close together; its axes and long distances mean nothing.`;
}

export function MapLayout({
  label,
  layers,
  children,
}: {
  label: string;
  layers: readonly Layer[];
  children: ReactNode;
}) {
  return (
    <div
      className={`grid items-start gap-x-5 gap-y-3 ${isSparse(layers) ? "md:grid-cols-2 lg:grid-cols-[2fr_3fr]" : "md:grid-cols-[3fr_2fr]"}`}
    >
      <DotMap label={label} layers={layers} />
      <div className="min-w-0 space-y-3">{children}</div>
    </div>
  );
}
