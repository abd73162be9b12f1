import type { Resource } from "@medplum/fhirtypes";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { today } from "../cli/today";
import * as make from "../demo/patients";
import { startSite } from "../e2e/site";
import { addDays } from "../lib/engine/dates";
import { randomChart } from "./charts";
import { quantile, type Figure } from "./figure";

const PATIENT = "large";
const OBSERVATIONS = 5000;
/** A panel, nine items and a total. */
const PANEL_SIZE = 11;
const ORDERS = 500;
const PAGE_SIZE = 200;
const LOADS = 20;
const TARGET_MS = 300;

/** The costly kind: every Observation belongs to a questionnaire, and every order refers to a Medication of its own. */
function largeChart(): Resource[] {
  const visits = randomChart(PATIENT, 1, ORDERS, today()).filter(
    ({ resourceType }) => resourceType !== "Observation" && resourceType !== "QuestionnaireResponse",
  );
  const panels = Array.from({ length: Math.floor(OBSERVATIONS / PANEL_SIZE) }, (_, week) => {
    const answers = Array.from({ length: 9 }, (_, item) => (week * 7 + item * (week % 5)) % 4);
    return make.observationPanel(PATIENT, make.PHQ9, addDays(today(), -7 * week), answers);
  });
  const totals = Array.from({ length: OBSERVATIONS % PANEL_SIZE }, (_, week) =>
    make.totalScore(PATIENT, make.GAD7, addDays(today(), -7 * week), 12),
  );
  const conditions = visits.filter(({ resourceType }) => resourceType === "Condition").slice(0, 50);
  return [
    ...visits.filter(({ resourceType }) => resourceType !== "Condition"),
    ...conditions,
    ...panels.flat(),
    ...totals,
  ];
}

function matches(resource: Resource, type: string, query: URLSearchParams): boolean {
  if (resource.resourceType !== type) return false;
  const codes = query.get("code")?.split(",");
  if (resource.resourceType !== "Observation" || codes === undefined) return true;
  return (
    resource.code.coding?.some(({ system = "", code = "" }) => codes.includes(`${system}|${code}`)) ?? false
  );
}

/** An EHR that signs anyone in, and works out each answer only once, so that its own time is next to nothing. */
async function startPrerenderedEhr(resources: readonly Resource[], searchesByIds: boolean) {
  function render({ pathname, searchParams }: URL): unknown {
    const [, type = "", id] = pathname.split("/");
    if (type === ".well-known") {
      const endpoints = { authorization_endpoint: `${url}/authorize`, token_endpoint: `${url}/token` };
      return { ...endpoints, code_challenge_methods_supported: ["S256"] };
    }
    if (type === "token")
      return { access_token: "t", token_type: "Bearer", expires_in: 3600, patient: PATIENT };
    if (id !== undefined) return resources.find((one) => one.resourceType === type && one.id === id);

    const ids = searchParams.get("_id")?.split(",");
    const found = resources.filter(
      (one) => matches(one, type, searchParams) && (!ids || (searchesByIds && ids.includes(one.id ?? ""))),
    );
    const from = Number(searchParams.get("from"));
    searchParams.set("from", String(from + PAGE_SIZE));
    const next = { relation: "next", url: `${url}${pathname}?${searchParams.toString()}` };
    return {
      resourceType: "Bundle",
      entry: found.slice(from, from + PAGE_SIZE).map((resource) => ({ resource })),
      link: from + PAGE_SIZE < found.length ? [next] : [],
    };
  }

  const rendered = new Map<string, Buffer>();
  const server = createServer(({ url: path = "" }, response) => {
    const body = rendered.get(path) ?? Buffer.from(JSON.stringify(render(new URL(path, url))));
    rendered.set(path, body);
    response.setHeader("content-type", "application/json").end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, close: () => server.close().closeAllConnections() };
}

/** Gives a function that loads the patient's page, and returns how long its last byte took. */
async function signIn(appUrl: string, issuer: string): Promise<() => Promise<number>> {
  const launch = await fetch(`${appUrl}/launch?launch=1&iss=${issuer}`, { redirect: "manual" });
  const headers = {
    cookie: launch.headers
      .getSetCookie()
      .map((cookie) => cookie.split(";")[0])
      .join("; "),
  };
  const state = new URL(launch.headers.get("location") ?? "").searchParams.get("state") ?? "";
  const callback = await fetch(`${appUrl}/callback?code=1&state=${state}`, { headers, redirect: "manual" });
  const page = new URL(callback.headers.get("location") ?? "", appUrl);
  return async () => {
    const began = performance.now();
    const html = await (await fetch(page, { headers })).text();
    const ms = performance.now() - began;
    if (!html.includes("PHQ-9") || !html.includes("sertraline")) throw new Error("The page lacks the chart.");
    return ms;
  };
}

/** From the request for the page to its last byte, in the built app. It includes the loopback transfers. */
export async function timeLargeChart(): Promise<Figure[]> {
  const resources = largeChart();
  const figures: Figure[] = [];
  for (const [searchesByIds, drugs] of [
    [true, "drugs searched by id"],
    [false, "drugs read one by one"],
  ] as const) {
    const ehr = await startPrerenderedEhr(resources, searchesByIds);
    const site = await startSite({
      resources: [],
      connection: { issuer: ehr.url, scopes: ["patient/*.rs"] },
    });
    try {
      const load = await signIn(site.appUrl, ehr.url);
      // The EHR renders its answers during this one.
      await load();
      const times = [];
      for (let run = 0; run < LOADS; run++) times.push(await load());
      if (site.output().includes("read in part")) throw new Error("The chart was not read in full.");
      const name = `${OBSERVATIONS} Observations and ${ORDERS} orders to HTML, ${drugs}`;
      figures.push(
        { name: `${name}, median`, ms: quantile(times, 0.5), targetMs: TARGET_MS },
        { name: `${name}, 95th percentile`, ms: quantile(times, 0.95), targetMs: TARGET_MS },
      );
    } finally {
      ehr.close();
      await site.close();
    }
  }
  return figures;
}
