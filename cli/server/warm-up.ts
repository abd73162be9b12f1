import { get, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { assess } from "../../lib/engine/assess";
import type { Model } from "../../lib/engine/network/model";
import { writeNote } from "../../lib/engine/report/note";
import { readChart } from "../../lib/fhir/chart/read-chart";
import { today } from "../today";

const BLANK_CHART = [
  { resourceType: "Patient", birthDate: "1980" },
  { resourceType: "Observation", code: { coding: [{ code: "44261-6" }] }, valueInteger: 0 },
  { resourceType: "MedicationRequest", medicationCodeableConcept: { text: "sertraline" } },
];

/** Does the work that only the first launch needs, so that no clinician waits for it. */
export async function warmUp(server: Server, model: Model): Promise<void> {
  writeNote(assess(readChart(BLANK_CHART, { items: model.items }), model, today()));
  const { address: host, port } = server.address() as AddressInfo;
  // No session has this handle, but Next loads the page and React to say so.
  await new Promise((resolve) => {
    get({ host, port, path: "/chart/0", agent: false }, (response) =>
      response.resume().on("end", resolve),
    ).on("error", resolve);
  });
}
