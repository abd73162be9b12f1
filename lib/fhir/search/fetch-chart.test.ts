import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  answered,
  loinc,
  observation,
  PATIENT,
  phqItems,
  phqObservations,
  resource,
  response,
} from "../chart/testing/resources";
import { fetchChart } from "./fetch-chart";
import { LIMITS } from "./limits";

const page = (resources, next?) => ({
  resourceType: "Bundle",
  entry: resources.map((one) => ({ resource: one })),
  link: next ? [{ relation: "next", url: next }] : [],
});
const condition = (text) => resource("Condition", { code: { text } });
const order = (reference, display?) =>
  resource("MedicationRequest", { status: "active", medicationReference: { reference, display } });
const status =
  (code, headers = {}) =>
  ({ reply }) =>
    void reply.writeHead(code, headers).end("Secret");

/** An EHR that answers as `routes` say, by path under its base, and otherwise has nothing. */
async function startEhr(routes) {
  const requests = [];
  const server = createServer(async (request, reply) => {
    const url = new URL(request.url, baseUrl);
    const path = url.pathname.replace(/^\/fhir\/?/, "");
    requests.push({ path, url });
    const calls = requests.filter((earlier) => earlier.path === path).length;
    const route =
      { "Patient/p1": PATIENT, MedicationStatement: status(404), ...routes }[path] ??
      (path.includes("/") ? status(404) : page([]));
    const body = typeof route === "function" ? await route({ url, reply, calls, baseUrl }) : route;
    if (body !== undefined) reply.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}/fhir`;
  return { baseUrl, requests };
}

async function read(routes, { limits = {}, ...options } = {}) {
  const { baseUrl, requests } = await startEhr(routes);
  const send = (url, init) => fetch(url, { ...init, redirect: "manual" });
  const chart = await fetchChart(
    { baseUrl: `${baseUrl}/`, patientId: "p1", fetch: send, ...options },
    { ...LIMITS, ...limits },
  );
  return { chart, requests, count: (path) => requests.filter((request) => request.path === path).length };
}

describe("requests", () => {
  it("reads a chart with referenced drugs, a form and a panel member in two rounds", async () => {
    const id = "e".repeat(130);
    const [member] = phqObservations([2]);
    const { baseUrl, requests } = await startEhr({
      MedicationRequest: ({ baseUrl }) =>
        page([order(`Medication/${id}`), order(`${baseUrl}/Medication/${id}`)]),
      [`Medication/${id}`]: { resourceType: "Medication", id, code: { text: "Zoloft" } },
      QuestionnaireResponse: page([
        response([answered("a", 9)], { questionnaire: "https://forms.example/7" }),
      ]),
      Questionnaire: page([
        {
          resourceType: "Questionnaire",
          url: "https://forms.example/7",
          item: [{ linkId: "a", code: loinc("70274-6").coding }],
        },
      ]),
      Observation: page([
        observation("44249-1", { id: "panel", hasMember: [{ reference: `Observation/${member.id}` }] }),
      ]),
      [`Observation/${member.id}`]: member,
    });
    // Each reply is held until no request is in flight, so a request's round is plain to see.
    let [rounds, inFlight] = [0, 0];
    const held = [];
    const inRounds = async (url, init) => {
      inFlight++;
      const body = await fetch(url, init).then(async (reply) => new Response(await reply.text(), reply));
      await new Promise((release) => {
        held.push(release);
        if (--inFlight > 0) return;
        rounds++;
        for (const waiting of held.splice(0)) waiting();
      });
      return body;
    };
    const chart = await fetchChart({ baseUrl, patientId: "p1", fetch: inRounds });

    expect(rounds).toBe(2);
    expect(requests.filter(({ path }) => path.startsWith("Medication/"))).toHaveLength(1);
    expect(chart).toMatchObject({
      patient: { id: "p1" },
      medications: [{ ingredients: ["sertraline"] }, { ingredients: ["sertraline"] }],
      sittings: [{ statedTotal: 9 }, { answers: { "phq.interest": 2 } }],
      gaps: [],
    });
  });

  const drugs = Array.from({ length: 150 }, (_, n) => ({
    resourceType: "Medication",
    id: `m${n}`,
    code: { text: "Zoloft" },
  }));
  it.each([
    [
      "searches by id",
      ({ url }) => page(drugs.filter(({ id }) => url.searchParams.get("_id").split(",").includes(id))),
      0,
    ],
    ["returns only some", page(drugs.slice(0, 100)), 50],
    ["refuses to", status(400), 150],
  ])("gets many drugs from a server that %s", async (_, Medication, reads) => {
    const { chart, requests, count } = await read({
      MedicationRequest: page(drugs.map(({ id }) => order(`Medication/${id}`))),
      Medication,
      ...Object.fromEntries(drugs.map((drug) => [`Medication/${drug.id}`, drug])),
    });
    expect(chart.medications.filter(({ identified }) => identified)).toHaveLength(150);
    expect([chart.gaps, count("Medication")]).toEqual([[], 1]);
    expect(requests.filter(({ path }) => path.startsWith("Medication/"))).toHaveLength(reads);
  });

  it("asks for nothing that it already has", async () => {
    const members = phqObservations([1, 1]);
    const panel = observation("55757-9", {
      hasMember: members.map(({ id }) => ({ reference: `Observation/${id}` })),
    });
    const { requests } = await read({
      Observation: ({ url }) => page(url.searchParams.has("category") ? [panel] : members),
      QuestionnaireResponse: page([
        response([...phqItems([1, 1]), answered("note", { valueString: "Better" })], {
          questionnaire: "Questionnaire/q",
        }),
      ]),
      MedicationRequest: page([order("Medication/m"), { resourceType: "Medication", id: "m" }]),
    });
    expect(requests.map(({ path }) => path).filter((path) => /\/|^Questionnaire$/.test(path))).toEqual([
      "Patient/p1",
    ]);
  });

  it("sends each Observation search a category or codes, in a query that IIS accepts", async () => {
    const codes = Array.from({ length: 100 }, (_, n) => ({
      system: "urn:oid:1.2.840.114350.1.13",
      code: `${n}`,
      to: "phq9.total",
    }));
    const { requests } = await read({}, { codeMap: { codes } });
    const queries = requests.filter(({ path }) => path === "Observation").map(({ url }) => url);
    for (const { search, searchParams } of queries) {
      expect(searchParams.has("category") || searchParams.has("code")).toBe(true);
      expect(search.length).toBeLessThan(2048);
    }
    expect(queries.flatMap(({ searchParams }) => searchParams.get("code")?.split(","))).toEqual(
      expect.arrayContaining([
        "http://loinc.org|44260-8",
        "http://loinc.org|98979-8",
        "urn:oid:1.2.840.114350.1.13|99",
      ]),
    );
  });

  it("follows pages, by absolute or relative link", async () => {
    const { chart } = await read({
      Condition: ({ calls, baseUrl }) =>
        page([condition(`c${calls}`)], calls === 1 ? "Condition?p=2" : `${baseUrl}?_getpages=3`),
      "": page([condition("c3")]),
    });
    expect([chart.conditions.length, chart.gaps]).toEqual([3, []]);
  });

  it("sends nothing to another server, whatever a link, redirect or reference says", async () => {
    const other = await startEhr({});
    const { chart, requests } = await read({
      Condition: page([], `${other.baseUrl}/Condition`),
      AllergyIntolerance: status(302, { location: other.baseUrl }),
      QuestionnaireResponse: page([
        response([answered("a", 1)], { questionnaire: `${other.baseUrl}/Questionnaire/q` }),
      ]),
      MedicationRequest: page([
        order(`${other.baseUrl}/Medication/m`, "lithium"),
        order("Medication/.."),
        { resourceType: "Medication", id: "m", code: { text: "sertraline" } },
      ]),
    });
    expect(other.requests).toEqual([]);
    expect(requests.filter(({ path }) => path === "")).toEqual([]);
    expect(chart.medications.flatMap(({ ingredients }) => ingredients)).toEqual(["lithium"]);
    expect(chart.gaps.map(({ section, kind }) => `${section} ${kind}`)).toEqual([
      "allergies failed",
      "conditions truncated",
    ]);
  });
});

describe("faults", () => {
  const kept = condition("Epilepsy");
  const outcome = (severity, code) => ({
    resourceType: "OperationOutcome",
    issue: [{ severity, details: { coding: [{ code }], text: "Secret" } }],
  });
  const secondPage = (route) => (call) => (call.calls === 1 ? page([kept], "Condition?p=2") : route(call));

  it.each([
    ["401", secondPage(status(401)), "denied"],
    ["403", secondPage(status(403)), "denied"],
    ["404", secondPage(status(404)), "failed"],
    ["a lasting 500", secondPage(status(500)), "failed"],
    ["a long Retry-After", secondPage(status(429, { "retry-after": "3600" })), "failed"],
    ["a sign-in page", secondPage(() => "<html>Secret"), "unreadable"],
    ["an outcome for a Bundle", secondPage(() => outcome("error", "1")), "failed"],
    ["an oversized page", secondPage(() => "x".repeat(200_000)), "truncated"],
    ["a loop", page([kept], "Condition?p=2"), "truncated"],
    ["endless pages", ({ calls }) => page([kept], `Condition?p=${calls}`), "truncated"],
    ["a link beside the base", page([kept], "/fhir-admin/Condition"), "truncated"],
    ["a link that climbs out", page([kept], "/fhir/%2e%2e/Condition"), "truncated"],
    ["a total above the entries", { ...page([kept]), total: 40 }, "truncated"],
    ["Epic's 4119", page([kept, outcome("information", "4119")]), "withheld"],
    ["Epic's 59204", page([kept, outcome("warning", "59204")]), "withheld"],
    ["an error among the results", page([kept, outcome("error", "1")]), "failed"],
    ["an entry that is no resource", page([kept, "Secret"]), "unreadable"],
    [
      "another patient's record",
      page([kept, { ...condition("Secret"), subject: { reference: "Patient/p2" } }]),
      "unreadable",
    ],
  ])("keeps what it read and leaves a gap after %s", async (_, Condition, kind) => {
    const { chart } = await read({ Condition }, { limits: { pagesPerSearch: 5, bytesPerResponse: 100_000 } });
    expect(chart).toMatchObject({
      patient: { id: "p1" },
      conditions: [{ text: "Epilepsy" }],
      gaps: [{ section: "conditions", kind }],
    });
    expect(JSON.stringify(chart)).not.toContain("Secret");
  });

  it.each([
    ["503", status(503)],
    ["429", status(429, { "retry-after": "0" })],
    ["a dropped connection", ({ reply }) => void reply.destroy()],
    ["a body cut short", ({ reply }) => void reply.writeHead(200).write("{", () => reply.destroy())],
  ])("retries after %s", async (_, fault) => {
    const { chart, count } = await read({
      Condition: (call) => (call.calls === 1 ? fault(call) : page([kept])),
    });
    expect([chart.conditions.length, chart.gaps, count("Condition")]).toEqual([1, [], 2]);
  });

  it.each(["4101", "4122"])("takes Epic's notice %s as harmless", async (code) => {
    expect((await read({ Condition: page([outcome("warning", code)]) })).chart.gaps).toEqual([]);
  });

  const serving = (...types) => ({ rest: [{ resource: types.map((type) => ({ type })) }] });
  it.each([
    ["has no such type", serving("MedicationRequest"), []],
    ["has the type", serving("MedicationRequest", "MedicationStatement"), ["denied"]],
    ["lists no types", serving(), ["denied"]],
    ["does not say", status(403), ["denied"]],
  ])("judges a denied MedicationStatement search on a server that %s", async (_, metadata, kinds) => {
    const { chart } = await read({ MedicationStatement: status(403), metadata });
    expect(chart.gaps.map(({ kind }) => kind)).toEqual(kinds);
  });

  it.each([
    ["is about something else", [answered("a", { valueBoolean: true }, "Have you traveled abroad?")], []],
    ["is a whole PHQ-9 with an extra", [...phqItems(Array(9).fill(0)), answered("a", 1)], []],
    ["has no wording", [answered("a", 1)], ["denied"]],
    ["has an instrument's wording", [answered("a", 1, "Little interest in doing things")], ["denied"]],
    ["lacks an item and has an extra", [...phqItems(Array(8).fill(0)), answered("a", 1)], ["denied"]],
  ])("judges a denied Questionnaire whose response %s", async (_, items, kinds) => {
    const { chart } = await read({
      QuestionnaireResponse: page([response(items, { questionnaire: "Questionnaire/q" })]),
      "Questionnaire/q": status(403),
    });
    expect(chart.gaps.map(({ kind }) => kind)).toEqual(kinds);
  });

  it("gives up at the deadline on a body that stalls, or a fetch that ignores the signal", async () => {
    const stalled = await read(
      { Condition: ({ reply }) => void reply.write("{") },
      { limits: { deadlineMs: 1000 } },
    );
    expect(stalled.chart.gaps).toContainEqual({
      section: "conditions",
      kind: "failed",
      detail: "The Condition search took too long.",
    });
    const { chart } = await read({}, { fetch: () => new Promise(() => {}), limits: { deadlineMs: 20 } });
    expect(new Set(chart.gaps.map(({ section }) => section)).size).toBe(6);
  });

  it("shows no patient when the EHR returns another", async () => {
    const { chart } = await read({ "Patient/p1": { ...PATIENT, id: "p2" } });
    expect(chart).toMatchObject({ patient: null, gaps: [{ section: "patient", kind: "failed" }] });
  });

  it("falls back on a drug's display when its Medication is denied or over the limit", async () => {
    const orders = ["a", "b", "c"].map((id) => order(`Medication/${id}`, "Prozac"));
    const routes = {
      MedicationRequest: page(orders),
      "Medication/a": status(403),
      "Medication/b": status(403),
    };
    const { chart, count } = await read(routes, { limits: { references: 2, requestsAtOnce: 2 } });
    expect(chart.medications.flatMap(({ ingredients }) => ingredients)).toEqual(Array(3).fill("fluoxetine"));
    expect([chart.gaps.map(({ kind }) => kind), count("Medication/c")]).toEqual([["denied", "truncated"], 0]);
  });
});
