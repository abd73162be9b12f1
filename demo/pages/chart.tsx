import type { Card } from "./chart-summary";
import { Bar, renderDocument } from "./document";
import type { Identity } from "./identity";

/** With a summary, the app sits in a sidebar beside it; without one, the app has the full width. */
export function chartPage(
  { name }: Identity,
  launchUrl: string,
  summary: readonly Card[] | undefined,
): string {
  return renderDocument(
    name,
    <div className="chart">
      <Bar>
        <h1>{name}</h1>
        <nav className="switch" aria-label="Layout">
          <a href="?layout=full" aria-current={summary ? undefined : "page"}>
            Full width
          </a>
          <a href="?layout=sidebar" aria-current={summary ? "page" : undefined}>
            Sidebar
          </a>
        </nav>
      </Bar>
      <main>
        {summary && <Summary cards={summary} />}
        <iframe title="Symptom Atlas" src={launchUrl} allow="clipboard-write" />
      </main>
    </div>,
  );
}

function Summary({ cards }: { cards: readonly Card[] }) {
  return (
    <section className="summary" aria-label="Chart summary" tabIndex={0}>
      <div className="cards">
        {cards.map(({ title, rows }) => (
          <div key={title} className="card">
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
        ))}
      </div>
    </section>
  );
}
