import type { ReactNode } from "react";

export interface Table {
  readonly columns: readonly string[];
  /** Each starts with its heading. */
  readonly rows: readonly (readonly string[])[];
  /** How many columns hold words and not numbers. */
  readonly wordColumns?: number;
}

interface Props {
  readonly title: string;
  /** What the chart shows of this model, in a sentence. */
  readonly reading: string;
  /** How to read it. */
  readonly note: string;
  readonly table: Table;
  readonly children: ReactNode;
}

export function Figure({ title, reading, note, table, children }: Props) {
  return (
    <section aria-label={title} className="card flex flex-col gap-3">
      <div className="space-y-1">
        <h2 className="card-title">{title}</h2>
        <p className="text-base leading-snug font-medium">{reading}</p>
      </div>
      {children}
      <p className="text-muted mt-auto text-xs">{note}</p>
      <details className="border-line -mt-1 border-t pt-1.5 print:hidden">
        <summary className="text-brand py-1 text-xs font-medium">
          Show as a table<span className="sr-only">: {title}</span>
        </summary>
        <DataTable title={title} table={table} />
      </details>
    </section>
  );
}

/** Stands in for a figure that this model cannot draw. */
export function Lacking({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="card flex flex-col gap-2">
      <h2 className="card-title">{title}</h2>
      <Absence>{children}</Absence>
    </section>
  );
}

export function Absence({ children }: { children: ReactNode }) {
  return (
    <p className="border-line text-muted grid flex-1 place-content-center rounded-md border border-dashed px-4 py-6 text-center">
      {children}
    </p>
  );
}

function DataTable({ title, table: { columns, rows, wordColumns = 1 } }: { title: string; table: Table }) {
  const align = (column: number) => (column < wordColumns ? "text-left" : undefined);
  return (
    // It may scroll sideways, which a keyboard can do only to something that it can focus.
    <div role="group" aria-label={`${title}, as a table`} tabIndex={0} className="mt-1 overflow-x-auto">
      <table className="w-full text-right text-xs wrap-normal tabular-nums [&_:is(th,td)]:px-1.5 [&_:is(th,td)]:py-1">
        <thead className="text-muted align-bottom">
          <tr>
            {columns.map((name, column) => (
              <th key={column} scope="col" className={align(column)}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-line border-line divide-y border-t [&_th]:min-w-36 [&_th]:text-left [&_th]:font-medium">
          {rows.map(([heading, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{heading}</th>
              {cells.map((cell, at) => (
                <td key={at} className={align(at + 1)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
