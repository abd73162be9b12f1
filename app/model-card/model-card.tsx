import type { Block } from "../../lib/engine/evaluation/card/blocks";
import { cardOf } from "../../lib/engine/evaluation/card/card";
import type { Evaluation } from "../../lib/engine/evaluation/evaluation";
import type { Table } from "../../lib/engine/evaluation/tables";
import type { Model } from "../../lib/engine/network/model";
import { CalibrationPlot } from "./calibration-plot";

const anchor = (title: string) => title.toLowerCase().replaceAll(" ", "-");

export function ModelCard({ model, evaluation }: { model: Model; evaluation: Evaluation | null }) {
  const { title, summary, sections } = cardOf(model, evaluation);
  return (
    <>
      <h1 className="text-xl font-semibold">{title}</h1>
      <div className="card">
        <Blocks blocks={summary} />
      </div>
      <nav aria-label="Sections" className="flex flex-wrap gap-1.5 print:hidden">
        {sections.map(({ title }) => (
          <a key={title} className="button" href={`#${anchor(title)}`}>
            {title}
          </a>
        ))}
      </nav>
      {sections.map(({ title, attributes }) => (
        <section key={title} aria-labelledby={anchor(title)} className="card break-inside-auto">
          <h2 id={anchor(title)} className="card-title">
            {title}
          </h2>
          <div className="divide-line divide-y">
            {attributes.map(({ name, blocks }) => (
              <div
                key={name}
                className="gap-x-6 space-y-1 py-2.5 last:pb-0 lg:grid lg:grid-cols-[13rem_minmax(0,1fr)]"
              >
                <h3 className="font-semibold">{name}</h3>
                <Blocks blocks={blocks} />
              </div>
            ))}
          </div>
        </section>
      ))}
    </>
  );
}

function Blocks({ blocks }: { blocks: readonly Block[] }) {
  return (
    <div className="space-y-3">
      {blocks.map((block, index) =>
        typeof block === "string" ? (
          <p key={index} className="max-w-3xl">
            {block}
          </p>
        ) : "table" in block ? (
          <Figures key={index} table={block.table} />
        ) : (
          <figure key={index} className="pt-2">
            <figcaption className="font-semibold">{block.caption}</figcaption>
            <div className="flex flex-wrap *:h-auto *:break-inside-avoid max-sm:*:w-1/2 max-sm:*:min-w-44">
              {block.plots.map((plot) => (
                <CalibrationPlot key={plot.id} plot={plot} />
              ))}
            </div>
          </figure>
        ),
      )}
    </div>
  );
}

function Figures({ table: { caption, head, rows } }: { table: Table }) {
  return (
    <div className="pt-2">
      <p aria-hidden className="font-semibold">
        {caption}
      </p>
      <div role="group" aria-label={caption} tabIndex={0} className="overflow-x-auto print:overflow-visible">
        <table aria-label={caption} className={`text-left tabular-nums ${head.length > 3 ? "w-full" : ""}`}>
          <thead className="text-muted text-xs">
            <tr>
              {head.map((name) => (
                <th key={name} scope="col" className="py-1 pr-2 sm:pr-4 align-bottom font-medium">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([heading, ...cells], row) => (
              <tr key={row} className="border-line border-t align-top">
                <th scope="row" className="py-1 pr-2 sm:min-w-32 sm:pr-4 font-normal">
                  {heading}
                </th>
                {cells.map((cell, column) => {
                  const [value, interval] = cell.split("\n");
                  return (
                    <td key={column} className="py-1 pr-2 sm:pr-4">
                      {value}{" "}
                      {interval && (
                        <span className="text-muted text-xs max-lg:block sm:whitespace-nowrap">
                          {interval}
                        </span>
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
