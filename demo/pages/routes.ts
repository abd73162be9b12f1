import { isFaultName } from "../faults";
import { type Records, USERS } from "../fhir/records";
import { type Exchange, type Handler, segmentsAfter, send } from "../http";
import { launchOf, type OAuthServer } from "../oauth/server";
import { launchUrl, PATHS, type Site } from "../site";
import { chartPage } from "./chart";
import { summarize } from "./chart-summary";
import { identify } from "./identity";
import { patientListPage, pickerPage } from "./patient-list";
import { problemPage } from "./problem";

export function createPages(site: Site, { charts, orphans }: Records, oauth: OAuthServer): Handler {
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-src ${site.url} ${new URL(site.appUrl).origin}`;
  const everyone = () => Array.from(charts.values(), ({ patient }) => identify(patient));

  function show({ response }: Exchange, status: number, html: string): void {
    response.setHeader("Content-Security-Policy", policy);
    send(response, status, "text/html", html);
  }

  function showNotFound(exchange: Exchange): void {
    show(exchange, 404, problemPage("Not found", "The demo EHR has no such page, patient, user or fault."));
  }

  async function showChart(exchange: Exchange): Promise<void> {
    const chart = charts.get(segmentsAfter(PATHS.patients, exchange.url).join("/"));
    const query = exchange.url.searchParams;
    const user = USERS[Number(query.get("user") ?? 1) - 1];
    const faults = query.getAll("fault");
    if (!chart || !user || !faults.every(isFaultName)) {
      showNotFound(exchange);
      return;
    }
    const summary =
      exchange.url.searchParams.get("layout") === "sidebar" ? await summarize(chart) : undefined;
    const launch = launchUrl(site, oauth.newHandle(launchOf(chart, user.id, faults)));
    show(exchange, 200, chartPage(identify(chart.patient), launch, summary));
  }

  async function showPicker(exchange: Exchange): Promise<void> {
    const patientId = exchange.url.searchParams.get("patient");
    if (!(await oauth.isPicking(exchange))) {
      show(exchange, 400, problemPage("This launch has ended", "Start the standalone launch again."));
    } else if (patientId === null) show(exchange, 200, pickerPage(everyone()));
    else if (charts.has(patientId)) await oauth.pick(exchange, patientId);
    else showNotFound(exchange);
  }

  return async (exchange) => {
    const { pathname } = exchange.url;
    if (pathname === "/") show(exchange, 200, patientListPage(site, everyone(), orphans));
    else if (pathname.startsWith(`${PATHS.patients}/`)) await showChart(exchange);
    else if (pathname.startsWith(`${PATHS.picker}/`)) await showPicker(exchange);
    else showNotFound(exchange);
  };
}
