import type { CdsClient } from "../cds/client";
import { FAULTS, isFaultName } from "../faults";
import { CLINICIAN, type Records, USERS } from "../fhir/records";
import { type Exchange, type Handler, headersFor, segmentsAfter, send } from "../http";
import { launchOf, type OAuthServer } from "../oauth/server";
import type { OutsideServer } from "../outside-server";
import { launchUrl, PATHS, type Site } from "../site";
import { adviceMarkup, chartPage } from "./chart";
import { summarize, userName } from "./chart-summary";
import { faultListPage } from "./fault-list";
import { identify } from "./identity";
import { patientListPage, pickerPage } from "./patient-list";
import { problemPage } from "./problem";

interface Parts {
  readonly oauth: OAuthServer;
  readonly cds: CdsClient;
  readonly outside: OutsideServer;
}

export function createPages(
  site: Site,
  { charts, orphans }: Records,
  { oauth, cds, outside }: Parts,
): Handler {
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-src ${site.url} ${new URL(site.appUrl).origin}`;
  const everyone = () => Array.from(charts.values(), ({ patient }) => identify(patient));

  function show({ response }: Exchange, status: number, html: string): void {
    send(response, status, "text/html", html);
  }

  function showNotFound(exchange: Exchange): void {
    show(exchange, 404, problemPage("Not found", "The demo EHR has no such page, patient, user or fault."));
  }

  async function showChart(exchange: Exchange): Promise<void> {
    const { url, response } = exchange;
    const query = url.searchParams;
    // A form cannot put the id in the path.
    const id = query.get("id") ?? segmentsAfter(PATHS.patients, url).join("/");
    const chart = charts.get(id);
    const user = USERS[Number(query.get("user") ?? 1) - 1];
    const faults = query.getAll("fault");
    if (!chart || !user || !faults.every(isFaultName)) {
      showNotFound(exchange);
      return;
    }

    const summary = query.get("layout") === "sidebar" ? await summarize(chart) : undefined;
    const [start, end] = chartPage({
      mode: site.mode,
      patient: identify(chart.patient),
      query,
      remarks: [
        ...(user === CLINICIAN ? [] : [`User: ${userName(user)}`]),
        ...faults.map((name) => `Fault: ${FAULTS[name].title}`),
      ],
      launchUrl: launchUrl(site, oauth.newHandle(launchOf(chart, user.id, faults))),
      summary,
    });
    response.writeHead(200, headersFor("text/html")).write(start);
    if (summary) {
      const drug = query.get("order")?.trim();
      const [onView, onOrder] = await Promise.all([cds.ask(id), drug ? cds.ask(id, drug) : undefined]);
      response.write(adviceMarkup(id, query, onView, onOrder));
    }
    response.end(end);
  }

  async function showPicker(exchange: Exchange): Promise<void> {
    const patientId = exchange.url.searchParams.get("patient");
    if (!(await oauth.isPicking(exchange))) {
      show(exchange, 400, problemPage("This launch has ended", "Start the standalone launch again."));
    } else if (patientId === null) show(exchange, 200, pickerPage(site, everyone()));
    else if (charts.has(patientId)) await oauth.pick(exchange, patientId);
    else showNotFound(exchange);
  }

  return async (exchange) => {
    const { pathname } = exchange.url;
    exchange.response.setHeader("Content-Security-Policy", policy);
    if (pathname === "/") show(exchange, 200, patientListPage(site, everyone(), orphans));
    else if (pathname === PATHS.faults) show(exchange, 200, faultListPage(site, everyone(), outside));
    else if (`${pathname}/`.startsWith(`${PATHS.patients}/`)) await showChart(exchange);
    else if (pathname.startsWith(`${PATHS.picker}/`)) await showPicker(exchange);
    else showNotFound(exchange);
  };
}
