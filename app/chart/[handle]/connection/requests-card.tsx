import type { ConnectionCheck, Requests } from "../../../../lib/fhir/search/check-connection";

export function RequestsCard({ requests, strangers }: Pick<ConnectionCheck, "requests" | "strangers">) {
  return (
    <section aria-labelledby="requests" className="card space-y-1.5">
      <h2 id="requests" className="card-title">
        Searches and reads
      </h2>
      {strangers > 0 && (
        <p className="text-danger font-medium">
          Records of another patient that came back and were left out: {strangers}.
        </p>
      )}
      <table className="w-full">
        <thead className="text-muted text-xs">
          <tr>
            <th className="text-left font-medium">Request and result</th>
            {["Pages", "Records", "Time"].map((heading) => (
              <th key={heading} className="pl-2 text-right font-medium md:w-24">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {requests.map((row) => (
            <Row key={`${row.type} ${row.label}`} row={row} />
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Row({ row }: { row: Requests }) {
  const { type, label, requests, pages, records, ms, faults, notices, harmless } = row;
  const reasons = faults.map(({ reason }) => reason).join("; ");
  return (
    <tr className="border-line border-t align-baseline">
      <th scope="row" className="gap-x-3 py-1 text-left font-normal md:grid md:grid-cols-2">
        <span className="block">
          <span className="font-medium">{type}</span>{" "}
          <span className="text-muted">
            {label === "search" || label === "read" ? label : `by ${label}`}
            {requests > 1 && ` × ${requests}`}
          </span>
        </span>
        <span className={`block ${harmless ? "text-muted" : "text-caution font-medium"}`}>
          {faults.length === 0 ? "OK" : `It ${reasons}.${harmless ? " This is normal." : ""}`}
          {notices.length > 0 && <span className="block text-xs">Notices: {notices.join("; ")}</span>}
        </span>
      </th>
      {[pages, pages === 0 ? "–" : records, `${Math.round(ms)} ms`].map((figure, column) => (
        <td key={column} className="pl-2 text-right whitespace-nowrap tabular-nums">
          {figure}
        </td>
      ))}
    </tr>
  );
}
