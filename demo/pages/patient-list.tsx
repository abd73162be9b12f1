import { launchUrl, PATHS, type Site } from "../site";
import { renderDocument, Sheet } from "./document";
import type { Identity } from "./identity";

export function patientListPage(site: Site, patients: readonly Identity[], orphans: number): string {
  return renderDocument(
    "Patients",
    <Sheet mode={site.mode}>
      <div className="heading">
        <div>
          <h1>Patients</h1>
          <p className="muted">Open a chart to launch Symptom Atlas inside it.</p>
        </div>
        <p className="actions">
          <a className="button" href={PATHS.faults}>
            Try a fault
          </a>
          <a className="button" href={launchUrl(site)}>
            Standalone launch
          </a>
        </p>
      </div>
      <PatientTable patients={patients} href={(id) => `${PATHS.patients}/${encodeURIComponent(id)}`} />
      {orphans > 0 && (
        <p className="muted">
          Records left out because they name none of these patients: {orphans.toLocaleString("en-US")}.
        </p>
      )}
    </Sheet>,
  );
}

export function pickerPage(site: Site, patients: readonly Identity[]): string {
  return renderDocument(
    "Choose a patient",
    <Sheet mode={site.mode}>
      <div className="heading">
        <div>
          <h1>Choose a patient</h1>
          <p className="muted">Symptom Atlas will be able to read this patient’s chart, and no other.</p>
        </div>
      </div>
      <PatientTable patients={patients} href={(id) => `?patient=${encodeURIComponent(id)}`} />
    </Sheet>,
  );
}

function PatientTable({ patients, href }: { patients: readonly Identity[]; href: (id: string) => string }) {
  return (
    <table>
      <thead>
        <tr>
          {["Name", "Age", "Sex", "MRN", "What the chart shows"].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {patients.map(({ id, name, age, sex, mrn, shows }) => (
          <tr key={id}>
            <th scope="row">
              <a href={href(id)}>{name}</a>
            </th>
            <td>
              <span className="unit">Age </span>
              {age ?? "—"}
            </td>
            <td>{sex ?? "—"}</td>
            <td className="mrn">
              <span className="unit">MRN </span>
              {mrn ?? "—"}
            </td>
            <td className="shows">{shows ?? <span className="muted">Loaded from a file</span>}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
