import { renderToStaticMarkup } from "react-dom/server";
import { APP_FRAME, OrderForm, PatientAdvice } from "../cds/cards";
import type { Advice } from "../cds/client";
import type { Mode } from "../modes/mode";
import type { Card, Note, Summary } from "./chart-summary";
import { Bar, renderDocument } from "./document";
import type { Identity } from "./identity";

interface ChartPage {
  readonly mode: Mode;
  readonly patient: Identity;
  readonly query: URLSearchParams;
  /** What is unusual about this launch: its user and its faults. */
  readonly remarks: readonly string[];
  readonly launchUrl: string;
  /** With a summary, the app sits in a sidebar beside it; without one, the app has the full width. */
  readonly summary: Summary | undefined;
}

const ADVICE_SLOT = <template id="advice" />;

/** The page up to the place of its advice, and the rest. The first part starts the app, so it is sent without waiting. */
export function chartPage({ mode, patient, query, remarks, launchUrl, summary }: ChartPage): string[] {
  const inLayout = (layout: string) => {
    const others = [...query].filter(([name]) => name !== "layout");
    return `?${new URLSearchParams([["layout", layout], ...others]).toString()}`;
  };
  return renderDocument(
    patient.name,
    <div className="chart">
      <Bar mode={mode}>
        <h1>{patient.name}</h1>
        {remarks.length > 0 && <p className="remarks">{remarks.join(" · ")}</p>}
        <nav className="switch" aria-label="Layout">
          <a href={inLayout("full")} aria-current={summary ? undefined : "page"}>
            Full width
          </a>
          <a href={inLayout("sidebar")} aria-current={summary ? "page" : undefined}>
            Sidebar
          </a>
        </nav>
      </Bar>
      <main>
        <iframe title="Symptom Atlas" name={APP_FRAME} src={launchUrl} allow="clipboard-write" />
        {summary && (
          <section className="summary" aria-label="Chart summary" tabIndex={0}>
            <div className="cards">
              {summary.cards.map((card) => (
                <ListCard key={card.title} {...card} />
              ))}
              <Notes notes={summary.notes} />
              <p className="card muted pending">Checking for advisories…</p>
              {ADVICE_SLOT}
            </div>
          </section>
        )}
      </main>
    </div>,
  ).split(renderToStaticMarkup(ADVICE_SLOT));
}

export function adviceMarkup(
  patientId: string,
  query: URLSearchParams,
  onView: Advice,
  onOrder?: Advice,
): string {
  return renderToStaticMarkup(
    <>
      <PatientAdvice patientId={patientId} advice={onView} />
      <OrderForm patientId={patientId} query={query} advice={onOrder} />
    </>,
  );
}

function ListCard({ title, rows }: Card) {
  return (
    <div className="card">
      <h2>{title}</h2>
      <ul>
        {rows.length === 0 && <li className="muted">Nothing recorded</li>}
        {rows.map(([label, detail], index) => (
          <li key={index}>
            <span>{label}</span> <span className="muted">{detail ?? "—"}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Notes({ notes }: { notes: readonly Note[] }) {
  return (
    <section className="card notes" aria-label="Notes">
      <h2>Notes</h2>
      {notes.length === 0 && <p className="muted">None filed when this page loaded</p>}
      {notes.map(({ title, byline, text }, index) => (
        <details key={index} open={index === 0}>
          <summary>
            {title} <span className="muted">{byline}</span>
          </summary>
          <pre>{text}</pre>
        </details>
      ))}
    </section>
  );
}
