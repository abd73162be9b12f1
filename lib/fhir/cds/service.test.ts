import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { PATIENT, phqItems, resource, response } from "../chart/testing/resources";
import { toCard } from "./cards";
import { bundle, listen, startHospital, TOKEN } from "./testing/hospital";

const phq9 = (item9, fields) => response(phqItems([1, 1, 1, 1, 1, 1, 1, 1, item9]), fields);
const taking = (text, fields) =>
  resource("MedicationRequest", {
    status: "active",
    intent: "order",
    medicationCodeableConcept: { text },
    ...fields,
  });
const draft = (text, fields) => taking(text, { status: "draft", ...fields });
const pointingTo = (id) => ({
  medicationCodeableConcept: undefined,
  medicationReference: { reference: `Medication/${id}` },
});
const diagnosed = (text) => resource("Condition", { code: { text } });
const summaries = ({ cards }) => cards.map(({ summary }) => summary);

const LORAZEPAM = { resourceType: "Medication", id: "m1", code: { text: "lorazepam" } };
const OTHER_PATIENT = { subject: { reference: "Patient/p2" } };
const FAILURE = { resourceType: "OperationOutcome", issue: [{ severity: "error", code: "exception" }] };
const SELF_HARM = "Thoughts of death or self-harm. Assess suicide risk before the patient leaves.";
const NOT_CHECKED = expect.stringMatching(/^Suicide risk not checked/);
const RESPIRATORY = expect.stringContaining("fatal respiratory depression");

describe("discovery", () => {
  it("lists both hooks, with templates for the site's own codes under a key that changes with them", async () => {
    const templatesWith = async (code) => {
      const codeMap = { codes: [{ system: "urn:local", code, item: "phq.selfHarm" }] };
      const { services } = await (await startHospital([], (ehr) => [{ ...ehr, codeMap }])).discover();
      expect(services.map(({ hook }) => hook)).toEqual(["patient-view", "order-select"]);
      return Object.entries(services[0].prefetch);
    };
    const [first, second] = [await templatesWith("row-1"), await templatesWith("row-2")];
    for (const [, template] of first) expect(template).toContain("{{context.patientId}}");
    expect(first.filter(([key]) => !second.some(([other]) => other === key))).toEqual([
      [expect.stringMatching(/^Observation\w{8}$/), expect.stringContaining("row-1")],
    ]);
  });
});

describe("patient-view", () => {
  it("answers from a full prefetch alone, most urgent first, and logs what it showed", async () => {
    const chart = [
      phq9(2),
      diagnosed("Bipolar disorder"),
      ...["sertraline", "oxycodone", "lorazepam"].map((name) => taking(name)),
    ];
    const { app, fhir, fhirUrl, store, prefetch, view } = await startHospital(chart);
    const context = { userId: `${fhirUrl}/Practitioner/u1`, encounterId: "e1" };
    const { cards } = await view({ prefetch: await prefetch(), fhirAuthorization: TOKEN, context });

    expect(cards[0]).toEqual({
      uuid: expect.stringMatching(/^[\da-f-]{36}$/),
      summary: SELF_HARM,
      detail: "PHQ-9 item 9 scored 2 (Mar 4, 2026).",
      indicator: "critical",
      source: { label: "Symptom Atlas" },
      links: [{ label: "Open Symptom Atlas", url: `${app.url}/launch`, type: "smart" }],
    });
    expect(cards.map(({ indicator }) => indicator)).toEqual(["critical", "critical", "warning"]);
    expect(fhir.requests).toEqual([]);
    expect(await store.assessments.listFor(fhirUrl, "p1")).toMatchObject([
      { channel: "cds-hooks", user: "Practitioner/u1", encounterId: "e1", firedRules: ["S1", "S2", "S4"] },
    ]);
  });

  it.each([
    ["an empty chart", []],
    ["one SSRI", [phq9(0), taking("sertraline")]],
    ["a caution about a drug not taken", [phq9(0), diagnosed("Epilepsy")]],
    ["psychosis with no conflict", [phq9(0), diagnosed("Schizophrenia"), taking("risperidone")]],
  ])("has no card for %s", async (_, chart) => {
    const { store, fhirUrl, prefetch, view } = await startHospital(chart);
    expect(await view({ prefetch: await prefetch() })).toEqual({ status: 200, cards: [] });
    expect(await store.assessments.listFor(fhirUrl, "p1")).toEqual([]);
  });

  it("takes suicidal thoughts on the problem list for critical too", async () => {
    const { prefetch, view } = await startHospital([phq9(0), diagnosed("Suicidal ideation")]);
    expect((await view({ prefetch: await prefetch() })).cards).toMatchObject([
      { indicator: "critical", summary: expect.stringMatching(/^Recent suicidal thoughts/) },
    ]);
  });

  it("takes null for no data", async () => {
    const { prefetch, view } = await startHospital();
    const nulls = Object.fromEntries(Object.keys(await prefetch()).map((key) => [key, null]));
    expect(await view({ prefetch: { ...nulls, Patient: PATIENT } })).toEqual({ status: 200, cards: [] });
  });

  it.each([
    ["left out", undefined],
    ["an OperationOutcome", FAILURE],
    ["no resource", "oops"],
  ])(
    "reads a key that is %s with the token, and answers 412 without one",
    async (_, QuestionnaireResponse) => {
      const { fhir, prefetch, view } = await startHospital([phq9(1)]);
      const partial = await prefetch({ QuestionnaireResponse });
      expect(await view({ prefetch: partial })).toEqual({
        status: 412,
        cause: expect.stringContaining("questionnaires"),
      });
      expect(summaries(await view({ prefetch: partial, fhirAuthorization: TOKEN }))).toEqual([SELF_HARM]);
      expect(fhir.requests.map(({ headers }) => headers.get("authorization"))).toEqual([
        "Bearer the-access-token",
      ]);
    },
  );

  it("follows a prefetched bundle's next page", async () => {
    const { fhirUrl, prefetch, view } = await startHospital([phq9(1)]);
    const link = [{ relation: "next", url: `${fhirUrl}/QuestionnaireResponse?page=2` }];
    const paged = await prefetch({ QuestionnaireResponse: bundle([], { link }) });
    expect(summaries(await view({ prefetch: paged, fhirAuthorization: TOKEN }))).toEqual([SELF_HARM]);
    expect((await view({ prefetch: paged })).status).toBe(412);
  });

  it("sends the token nowhere but the configured base, whatever fhirServer, a link or a redirect says", async () => {
    const elsewhere = await listen(() => Response.json(bundle([])));
    const { ehr, prefetch, view } = await startHospital([phq9(1)]);
    const call = { fhirServer: elsewhere.url, fhirAuthorization: TOKEN };
    expect(summaries(await view(call))).toEqual([SELF_HARM]);

    const QuestionnaireResponse = bundle([], { link: [{ relation: "next", url: elsewhere.url }] });
    expect(summaries(await view({ ...call, prefetch: await prefetch({ QuestionnaireResponse }) }))).toEqual([
      NOT_CHECKED,
    ]);
    ehr.intercept = () => Response.redirect(elsewhere.url);
    expect(summaries(await view(call))).toEqual([NOT_CHECKED]);
    expect(elsewhere.requests).toEqual([]);
  });

  it.each([
    ["refuses", () => new Response("", { status: 403 })],
    ["never answers", () => new Promise(() => undefined)],
  ])(
    "says so on a card when the EHR %s the questionnaires",
    async (_, fault) => {
      const { ehr, view } = await startHospital([phq9(1)]);
      ehr.intercept = ({ pathname }) => (pathname.endsWith("QuestionnaireResponse") ? fault() : undefined);
      expect(summaries(await view({ fhirAuthorization: TOKEN }))).toEqual([NOT_CHECKED]);
    },
    15_000,
  );

  it("shows a positive item 9 from a chart read in part, and names the rest", async () => {
    const { logged, view } = await startHospital();
    const { cards } = await view({ prefetch: { QuestionnaireResponse: bundle([phq9(3)]) } });
    expect(cards).toMatchObject([
      { summary: SELF_HARM, detail: expect.stringMatching(/Not read in full.*medications/) },
    ]);
    expect(JSON.stringify(logged)).not.toMatch(/p1|u1/);
  });

  it("takes Epic's 404 for MedicationStatement as normal, and any other failure as 412", async () => {
    const { ehr, view } = await startHospital([phq9(0)]);
    for (const [type, status] of [
      ["MedicationStatement", 200],
      ["MedicationRequest", 412],
    ]) {
      ehr.intercept = ({ pathname }) =>
        pathname.endsWith(type) ? new Response("", { status: 404 }) : undefined;
      expect((await view({ fhirAuthorization: TOKEN })).status).toBe(status);
    }
  });

  it.each(["4119", "59204"])("takes Epic's notice %s on every search for no failure", async (code) => {
    const issue = [{ severity: "warning", code: "processing", details: { coding: [{ code }] } }];
    const notice = { resourceType: "OperationOutcome", issue };
    const { ehr, logged, view, order } = await startHospital();
    const call = { fhirAuthorization: TOKEN };
    const answerWith = (...responses) => {
      ehr.intercept = ({ pathname, search }) =>
        search
          ? Response.json(bundle([notice, ...(pathname.endsWith("Response") ? responses : [])]))
          : undefined;
    };

    answerWith(phq9(0));
    expect(await view(call)).toEqual({ status: 200, cards: [] });
    expect(await order([draft("sertraline")], call)).toEqual({ status: 200, cards: [] });
    answerWith(phq9(1));
    expect((await view(call)).cards).toMatchObject([
      { summary: SELF_HARM, detail: expect.stringContaining("Other alerts may be missing") },
    ]);
    expect(logged).toEqual([]);
  });

  it("never speaks from another patient's records", async () => {
    const { prefetch, view } = await startHospital([phq9(3, OTHER_PATIENT)]);
    expect((await view({ prefetch: await prefetch() })).status).toBe(412);
    expect(summaries(await view({ fhirAuthorization: TOKEN }))).toEqual([NOT_CHECKED]);
    expect((await view({ prefetch: await prefetch({ Patient: { ...PATIENT, id: "p2" } }) })).status).toBe(
      400,
    );
  });

  it("shows no card that it could not log", async () => {
    const { store, prefetch, view } = await startHospital([phq9(3)]);
    store.accessLog.record = () => Promise.reject(new Error("The disk is full."));
    expect((await view({ prefetch: await prefetch() })).status).toBe(500);
  });
});

describe("order-select", () => {
  it("reports and logs only what the selection adds", async () => {
    const { store, fhirUrl, prefetch, order } = await startHospital([
      phq9(2),
      taking("oxycodone"),
      diagnosed("Epilepsy"),
    ]);
    const drafts = [draft("Ativan 1 mg tablet", { intent: "proposal" }), draft("bupropion")];
    expect((await order(drafts, { prefetch: await prefetch() })).cards).toMatchObject([
      {
        summary: expect.stringMatching(/^Lorazepam: Risk of fatal/),
        detail: "Draft order for lorazepam. Takes oxycodone.",
        indicator: "critical",
      },
    ]);
    expect(await store.assessments.listFor(fhirUrl, "p1")).toMatchObject([{ firedRules: ["S4"] }]);
  });

  it("finds a referenced drug in the session, in the prefetch or on the server", async () => {
    const opioid = taking("oxycodone");
    const { prefetch, order } = await startHospital([opioid, LORAZEPAM]);
    const referring = draft("", pointingTo("m1"));
    const included = await prefetch({ MedicationRequest: bundle([opioid, LORAZEPAM]) });
    for (const answer of [
      await order([referring, LORAZEPAM], { prefetch: await prefetch() }),
      await order([referring], { prefetch: included }),
      await order([referring], { fhirAuthorization: TOKEN }),
    ])
      expect(summaries(answer)).toEqual([RESPIRATORY]);
    expect((await order([referring], { prefetch: await prefetch() })).status).toBe(412);
  });

  it("reads nothing when no drug is selected, and takes an order not to give for no order", async () => {
    const { fhir, prefetch, order } = await startHospital([taking("oxycodone")]);
    const lab = resource("ServiceRequest", { status: "draft" });
    expect((await order([lab, draft("lorazepam")], { fhirAuthorization: TOKEN })).cards).toEqual([]);
    expect(fhir.requests).toEqual([]);
    expect(
      (await order([draft("lorazepam", { doNotPerform: true })], { prefetch: await prefetch() })).cards,
    ).toEqual([]);
  });

  it("refuses a draft for another patient, and a selection that is not there", async () => {
    const { order } = await startHospital();
    expect((await order([draft("lorazepam"), draft("lithium", OTHER_PATIENT)])).cause).toContain(
      "another patient",
    );
    const context = { selections: ["MedicationRequest/absent"] };
    expect((await order([draft("lorazepam")], { context })).cause).toContain("selection");
  });
});

it("names what is wrong with a malformed call", async () => {
  const { post, view } = await startHospital();
  for (const [answer, status, cause] of [
    [await post("patient-safety", "{"), 400, "not JSON"],
    [await post("patient-safety", "[]"), 400, "body"],
    [await post("unknown", {}), 404, "no such service"],
    [await view({ hook: "order-sign" }), 400, "hook"],
    [await view({ context: { patientId: ".." } }), 400, "context.patientId"],
    [await view({ context: { patientId: "p1&patient=p2" } }), 400, "context.patientId"],
    [await view({ fhirAuthorization: { access_token: "two\nlines" } }), 400, "access_token"],
  ])
    expect(answer).toEqual({ status, cause: expect.stringContaining(cause) });
});

it("refuses a call of over 32 MB", async () => {
  const { post } = await startHospital();
  expect(await post("patient-safety", " ".repeat(32 * 2 ** 20 + 1))).toEqual({
    status: 413,
    cause: expect.stringContaining("32 MB"),
  });
});

describe("a card's text", () => {
  const card = (text) => toCard({ rule: "S15", indicator: "warning", summary: text, paragraphs: [text] }, "");

  it("stays text in Markdown", () => {
    expect(card("1. ![x](http://a.test) <b>\n# www.a.test a@b.test").detail).toBe(
      String.raw`1\. !\[x\](http\://a.test) \<b\> \# www\.a.test a\@b.test`,
    );
  });

  it("has a summary under 140 characters, and loses nothing", () => {
    fc.assert(
      fc.property(fc.string({ unit: "grapheme", minLength: 1, maxLength: 200, size: "max" }), (text) => {
        const { summary, detail } = card(`Lead ${text} end`);
        expect(summary.length).toBeLessThan(140);
        expect(summary.isWellFormed()).toBe(true);
        expect(detail.replace(/\\./g, "")).not.toMatch(/[[<*`]/);
        expect(detail.split("\n\n")[0]).toMatch(/^Lead .*end$/);
      }),
      { seed: 1 },
    );
  });
});
