import { FAULTS } from "../faults";
import type { OutsideServer } from "../outside-server";
import { PATHS, type Site } from "../site";
import { renderDocument, Sheet } from "./document";
import type { Identity } from "./identity";

/** Her chart has something in every section, so any fault takes something away. */
const FULLEST_CHART = "interactions";

export function faultListPage(
  site: Site,
  patients: readonly Identity[],
  { url, seen }: OutsideServer,
): string {
  return renderDocument(
    "Faults",
    <Sheet mode={site.mode}>
      <div className="heading">
        <div>
          <h1>Faults</h1>
          <p className="muted">Open a chart with one thing going wrong. The fault lasts for that launch.</p>
        </div>
      </div>
      <form action={PATHS.patients} className="faults">
        <label>
          Patient{" "}
          <select name="id" defaultValue={FULLEST_CHART}>
            {patients.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <table>
          <thead>
            <tr>
              <th scope="col">Fault</th>
              <th scope="col">What the EHR does</th>
            </tr>
          </thead>
          <tbody>
            {Object.entries(FAULTS).map(([name, { title, effect }]) => (
              <tr key={name}>
                <th scope="row">
                  <button name="fault" value={name}>
                    {title}
                  </button>
                </th>
                <td className="shows">{effect}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </form>
      <p className="muted">
        The outside server is at {url}. Requests received: {seen.requests}. With a token: {seen.tokens}.
      </p>
    </Sheet>,
  );
}
