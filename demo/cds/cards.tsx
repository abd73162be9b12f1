import { CDS_PATHS, type Advice, type CdsCard } from "./client";

/** The `name` of the frame that a card's link launches the app in. */
export const APP_FRAME = "app";

export const CDS_STYLES = `
.advice { display: grid; gap: 8px; align-content: start; }
.advice h2 { margin: 0; font-size: 15px; }
.advice-card { display: grid; gap: 4px; padding: 10px 12px; border-left: 4px solid var(--link); border-radius: 4px; background: #eef5fc; overflow-wrap: anywhere; }
.advice-card.warning { border-color: #b26a00; background: #fff6e0; }
.advice-card.critical { border-color: #b42318; background: #fdeceb; }
.advice-card h3 { margin: 0; font-size: 15px; }
.advice-card p { font-size: 14px; }
.advice-card footer { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 16px; font-size: 13px; line-height: 24px; }
.order { display: flex; gap: 8px; }
.order input { flex: 1; min-width: 0; padding: 7px 10px; border: 1px solid #7d8896; border-radius: 6px; font: inherit; }
.order button { color: var(--link); font: inherit; font-weight: 550; cursor: pointer; }
`;

const URGENCY = { info: "Information", warning: "Warning", critical: "Critical" } as const;

interface Props {
  readonly patientId: string;
  readonly advice: Advice;
}

/** The answer to `patient-view`. */
export function PatientAdvice(props: Props) {
  return (
    <section className="card advice" aria-label="Advisories">
      <h2>Advisories</h2>
      <Cards {...props} none="No advisory for this patient." />
    </section>
  );
}

/** Reloads the page with `?order=<drug>`, keeping the parameters in `query`, and shows the answer to `order-select`. */
export function OrderForm(props: { patientId: string; query: URLSearchParams; advice: Advice | undefined }) {
  const { patientId, query, advice } = props;
  return (
    <section className="card advice" aria-label="Order a drug">
      <h2>Order a drug</h2>
      <form className="order">
        {[...query].map(
          ([name, value], index) =>
            name !== "order" && <input key={index} type="hidden" name={name} value={value} />,
        )}
        <input
          name="order"
          aria-label="Drug"
          placeholder="For example, bupropion"
          defaultValue={query.get("order") ?? ""}
          maxLength={200}
          required
        />
        <button className="button">Check</button>
      </form>
      {advice ? (
        <Cards patientId={patientId} advice={advice} none="No advisory for this order." />
      ) : (
        <p className="muted">Checks a draft. Nothing is ordered.</p>
      )}
    </section>
  );
}

function Cards({ patientId, advice, none }: Props & { none: string }) {
  if (advice.kind === "unavailable") return <p>Not checked: Symptom Atlas did not answer.</p>;
  if (advice.kind === "lacked-data") return <p>Not checked: Symptom Atlas could not read the whole chart.</p>;
  if (advice.cards.length === 0) return <p className="muted">{none}</p>;
  return advice.cards.map((card, index) => <Card key={index} patientId={patientId} card={card} />);
}

function Card({ patientId, card }: { patientId: string; card: CdsCard }) {
  const { summary, detail, indicator, source, links } = card;
  const launch = (url: string) =>
    `${CDS_PATHS.launch}?${new URLSearchParams({ patient: patientId, url }).toString()}`;
  return (
    <article className={`advice-card ${indicator}`}>
      <h3>{summary}</h3>
      {detail?.split("\n\n").map((paragraph, index) => (
        // The app's cards use two parts of Markdown: paragraphs and backslash escapes.
        <p key={index}>{paragraph.replace(/\\(.)/g, "$1")}</p>
      ))}
      <footer>
        <span className="muted">
          {URGENCY[indicator]} · {source.label}
        </span>
        {links
          .filter(({ type }) => type === "smart")
          .map(({ label, url }) => (
            <a key={url} href={launch(url)} target={APP_FRAME}>
              {label}
            </a>
          ))}
      </footer>
    </article>
  );
}
