import { assess, type Assessment } from "../../engine/assess";
import type { Gap } from "../../engine/chart";
import type { IsoDate } from "../../engine/dates";
import type { DrugCodes } from "../../engine/drugs/dictionary";
import type { Model } from "../../engine/network/model";
import { checkOrder } from "../../engine/order";
import { object } from "../chart/elements";
import { withClient, type Fetch } from "../search/client";
import { fetchChart } from "../search/fetch-chart";
import { LIMITS } from "../search/limits";
import type { Ehr } from "../smart/ehr";
import { readCall, type Call, type Hook, type OrderContext } from "./call";
import { callerCheck, type UsedTokens } from "./caller";
import {
  isFailure,
  orderNotices,
  patientNotices,
  selfHarmUnread,
  toCard,
  unreadSections,
  type Notice,
} from "./cards";
import { draftOrders, readDrafts } from "./drafts";
import { fetchFor, prefetchTemplates, READ_DEADLINE_MS } from "./prefetch";
import { Refusal } from "./refusal";

interface Viewer {
  readonly issuer: string;
  readonly user: string;
  readonly patientId: string;
}

interface Host {
  readonly publicUrl: string;
  readonly ehrs: readonly Ehr[];
  readonly model: Model;
  readonly drugCodes?: DrugCodes;
  readonly store: {
    readonly usedTokens: UsedTokens;
    readonly accessLog: { record(access: Viewer & { modelId: string }): Promise<unknown> };
    readonly assessments: {
      record(
        shown: Viewer & { encounterId: string | null; channel: "cds-hooks" },
        assessment: Assessment,
      ): Promise<unknown>;
    };
  };
  readonly log: { warn(fields: Readonly<Record<string, unknown>>, message: string): void };
  today(): IsoDate;
}

export interface CdsService {
  discover(request: Request): Promise<Response>;
  call(request: Request, id: string): Promise<Response>;
}

interface Outcome {
  readonly assessment: Assessment;
  readonly notices: readonly Notice[];
  readonly gaps: readonly Gap[];
}

const SERVICES: readonly { id: string; hook: Hook; title: string; description: string }[] = [
  {
    id: "patient-safety",
    hook: "patient-view",
    title: "Symptom Atlas: patient safety",
    description:
      "A card for a positive self-harm item, or for a conflict among the patient's drugs and conditions.",
  },
  {
    id: "order-safety",
    hook: "order-select",
    title: "Symptom Atlas: order safety",
    description: "A card for each conflict that the selected drug orders would add.",
  },
];

const CALL_LIMITS = { ...LIMITS, deadlineMs: READ_DEADLINE_MS };
const DRUG_UNREAD: Gap = { section: "medications", kind: "failed", detail: "An ordered drug was not read." };

export function createCdsService(host: Host): CdsService {
  const { publicUrl, model, drugCodes, store, log } = host;
  const { items } = model;
  const baseUrl = `${publicUrl}/cds-services`;
  const checkCaller = callerCheck(host.ehrs, store.usedTokens);

  const readChart = ({ issuer, codeMap }: Ehr, patientId: string, fetch: Fetch) =>
    fetchChart({ baseUrl: issuer, patientId, fetch, codeMap, drugCodes, items }, CALL_LIMITS);

  async function viewPatient(ehr: Ehr, call: Call): Promise<Outcome> {
    const chart = await readChart(ehr, call.context.patientId, fetchFor({ ...ehr, items }, call));
    const assessment = assess(chart, model, host.today());
    const alerts = patientNotices(assessment);
    // With no token and nothing found, the specification asks for 412.
    const unread = call.fhirAuthorization || alerts.length > 0 ? selfHarmUnread(assessment) : [];
    return { assessment, notices: [...alerts, ...unread], gaps: chart.gaps };
  }

  /** `null` when no drug is selected: the hook also fires for labs and imaging. */
  async function selectOrder(ehr: Ehr, call: Call, context: OrderContext): Promise<Outcome | null> {
    const orders = draftOrders(context, ehr.issuer);
    if (orders.selected.length === 0) return null;
    const fetch = fetchFor({ ...ehr, items }, call);
    const [chart, drafts] = await Promise.all([
      readChart(ehr, context.patientId, fetch),
      withClient(fetch, CALL_LIMITS, (get) => readDrafts(orders, ehr.issuer, get, drugCodes)),
    ]);
    const { assessment, alerts } = checkOrder(chart, drafts, model, host.today());
    const gaps = drafts.whole ? chart.gaps : [...chart.gaps, DRUG_UNREAD];
    return { assessment, notices: orderNotices(alerts), gaps };
  }

  /** Before any card leaves, so that none is shown unlogged. */
  async function record({ issuer }: Ehr, { context }: Call, { assessment, notices }: Outcome): Promise<void> {
    const { patientId, userId, encounterId = null } = context;
    const user = userId.startsWith(`${issuer}/`) ? userId.slice(issuer.length + 1) : userId;
    const viewer = { issuer, user, patientId };
    await store.accessLog.record({ ...viewer, modelId: model.id });
    if (notices.length === 0) return;
    const safety = assessment.safety.filter(({ rule }) => notices.some((notice) => notice.rule === rule));
    await store.assessments.record(
      { ...viewer, encounterId, channel: "cds-hooks" },
      { ...assessment, safety },
    );
  }

  async function cardsFor(ehr: Ehr, call: Call) {
    const prefetched = object(call.prefetch?.Patient);
    if (prefetched.resourceType === "Patient" && prefetched.id !== call.context.patientId)
      throw new Refusal(400, "The prefetched Patient is not context.patientId.");

    const outcome = await (call.hook === "order-select"
      ? selectOrder(ehr, call, call.context)
      : viewPatient(ehr, call));
    if (outcome === null) return [];
    const { notices, gaps } = outcome;
    await record(ehr, call, outcome);

    const failures = unreadSections(gaps.filter(isFailure));
    // No cards would claim that there is nothing to say. An alert that was found is worth more than an error.
    if (failures && notices.length === 0) {
      const fix = "Send every prefetch key, or a fhirAuthorization that reads them.";
      throw new Refusal(412, `Not read in full: ${failures}. ${fix}`);
    }
    if (failures) log.warn({ ehr: ehr.name, sections: failures }, "cards from a chart read in part");
    const caveat =
      gaps.length === 0 ? [] : [`Not read in full: ${unreadSections(gaps)}. Other alerts may be missing.`];
    return notices.map((notice) =>
      toCard({ ...notice, paragraphs: [...notice.paragraphs, ...caveat] }, publicUrl),
    );
  }

  async function answer(request: Request, url: string, work: (ehr: Ehr) => object): Promise<Response> {
    let ehr: Ehr | undefined;
    try {
      ehr = await checkCaller(request.headers.get("authorization"), url);
      return Response.json(await Promise.resolve(work(ehr)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      log.warn({ ehr: ehr?.name, status: error.status, cause: error.message }, "CDS Hooks call refused");
      return error.toResponse();
    }
  }

  return {
    discover: (request) =>
      answer(request, baseUrl, (ehr) => ({
        services: SERVICES.map((service) => ({ ...service, prefetch: prefetchTemplates({ ...ehr, items }) })),
      })),
    call: (request, id) =>
      answer(request, `${baseUrl}/${id}`, async (ehr) => {
        const service = SERVICES.find((each) => each.id === id);
        if (!service) throw new Refusal(404, "There is no such service. GET /cds-services lists them.");
        return { cards: await cardsFor(ehr, await readCall(request, service.hook)) };
      }),
  };
}
