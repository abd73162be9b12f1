import { randomUUID } from "node:crypto";
import { getResourceTypes } from "@medplum/core";
import type { Resource, ResourceType } from "@medplum/fhirtypes";
import type { Exchange } from "../http";
import type { Backend } from "../oauth/client";
import { permits } from "../oauth/scopes";
import type { Access } from "../oauth/server";
import type { Site } from "../site";
import { type Answer, refusal, UNAUTHENTICATED, wrongMethod } from "./answer";
import { isShared, type PatientChart, type Records } from "./records";

const KICK_OFF = /^(?:Patient|Group\/([^/]+))\/\$export$/;
const JOB = /^exports\/([^/]+)(?:\/([^/]+))?$/;

const PARAMETERS = ["_type", "_since", "_outputFormat"];
const FORMATS = ["application/fhir+ndjson", "application/ndjson", "ndjson"];
const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

const NO_SUCH_EXPORT = refusal(404, "There is no such export or file.");

interface Job {
  readonly group: string | undefined;
  readonly request: string;
  readonly transactionTime: string;
  readonly readyAt: number;
  /** By resource type. */
  readonly files: ReadonlyMap<string, readonly Resource[]>;
}

export function isExportPath(path: string): boolean {
  return KICK_OFF.test(path) || JOB.test(path);
}

/** https://hl7.org/fhir/uv/bulkdata/export.html, for the one backend client. */
export function createExports({ fhirUrl, mode }: Site, records: Records, backend: Backend) {
  const rules = mode.export;
  const {
    exportSeconds = rules.exportSeconds,
    retryAfterSeconds = rules.retryAfterSeconds,
    requiresAccessToken = true,
  } = backend;
  const retryAfter = { "Retry-After": String(retryAfterSeconds) };
  const exportable = getResourceTypes().filter(
    (type) => !mode.absentTypes.includes(type) && (rules.types?.includes(type) ?? true),
  );
  const everyone = [...records.charts.values()];
  const groups = new Map([
    ["all", everyone],
    ["sample", everyone.slice(0, 3)],
  ]);
  const jobs = new Map<string, Job>();
  const isReady = ({ readyAt }: Job) => Date.now() >= readyAt;

  function objection(parameters: URLSearchParams, types: readonly string[]): string | undefined {
    const unknown = [...parameters.keys()].find((name) => !PARAMETERS.includes(name));
    if (unknown !== undefined) return `An export takes no parameter "${unknown}".`;
    if (rules.refusesRepeatedType && parameters.getAll("_type").length > 1)
      return "Give _type once, with commas between the types.";
    if (!parameters.getAll("_outputFormat").every((format) => FORMATS.includes(format)))
      return "The only _outputFormat is NDJSON.";
    if (!parameters.getAll("_since").every((since) => INSTANT.test(since) && Date.parse(since)))
      return "_since must be an instant, such as 2026-03-10T15:00:00Z.";
    const other = types.find((type) => !exportable.some((one) => one === type));
    return other === undefined ? undefined : `"${other}" cannot be exported.`;
  }

  async function recordsOf(
    charts: readonly PatientChart[],
    resourceType: ResourceType,
    since: string | null,
  ) {
    const repositories = isShared(resourceType) ? [records.shared] : charts.map((one) => one.repository);
    const found = await Promise.all(repositories.map((one) => one.searchResources({ resourceType })));
    const isNew = ({ meta }: Resource) => !since || Date.parse(meta?.lastUpdated ?? "") > Date.parse(since);
    return found.flat().filter(isNew);
  }

  async function kickOff({ request, url }: Exchange, { scopes }: Access, group?: string): Promise<Answer> {
    if (group === undefined && rules.groupOnly) return refusal(404, "Only a Group can be exported.");
    const charts = groups.get(group ?? "all");
    if (!charts) return refusal(404, `The groups are ${[...groups.keys()].join(" and ")}.`);
    if (!/(^|,)\s*respond-async\s*([,;]|$)/i.test(String(request.headers.prefer)))
      return refusal(400, "An export needs the header Prefer: respond-async.");

    const asked = [...new Set(url.searchParams.getAll("_type").flatMap((list) => list.split(",")))];
    const reason = objection(url.searchParams, asked);
    if (reason !== undefined) return refusal(400, reason);
    const isGranted = (type: string) => permits(scopes, "read", type, "system");
    const denied = asked.find((type) => !isGranted(type));
    if (denied !== undefined) return denial(denied);

    const transactionTime = new Date().toISOString();
    const files = new Map<string, readonly Resource[]>();
    for (const type of exportable.filter((one) => asked.length === 0 || asked.includes(one))) {
      const found = isGranted(type) ? await recordsOf(charts, type, url.searchParams.get("_since")) : [];
      if (found.length > 0) files.set(type, found);
    }

    // Nothing is awaited between this check and the job's entry, so two requests at once cannot both pass.
    const blocks = (job: Job) => rules.blocks?.({ running: !isReady(job), sameGroup: job.group === group });
    if ([...jobs.values()].some(blocks))
      return { ...refusal(429, "This client already has an export."), headers: retryAfter };
    const id = randomUUID();
    const readyAt = Date.now() + exportSeconds * 1000;
    jobs.set(id, { group, request: url.href, transactionTime, readyAt, files });
    return { status: 202, headers: { "Content-Location": `${fhirUrl}/exports/${id}` } };
  }

  function status(id: string, job: Job): Answer {
    if (!isReady(job)) return { status: 202, headers: { ...retryAfter, "X-Progress": "in progress" } };
    const { transactionTime, request, files } = job;
    const output = [...files].map(([type, { length }]) => ({
      type,
      url: `${fhirUrl}/exports/${id}/${type}`,
      count: length,
    }));
    return { status: 200, body: { transactionTime, request, requiresAccessToken, output, error: [] } };
  }

  function file(job: Job | undefined, type: string): Answer {
    const lines = job && isReady(job) && job.files.get(type);
    return lines ? { status: 200, lines } : NO_SUCH_EXPORT;
  }

  return async (exchange: Exchange, path: string, access: Access | undefined): Promise<Answer> => {
    const { method = "", headers } = exchange.request;
    const [, id, type] = JOB.exec(path) ?? [];
    const allowed = id !== undefined && type === undefined ? ["GET", "DELETE"] : ["GET"];
    if (!allowed.includes(method)) return wrongMethod(allowed);

    const job = jobs.get(id ?? "");
    // As at a signed storage address, which must never be shown the token.
    if (type !== undefined && !requiresAccessToken)
      return headers.authorization ? refusal(400, "This file takes no token.") : file(job, type);
    if (!access) return UNAUTHENTICATED;
    if (!access.isBackend) return refusal(403, "Only a backend client can export.");

    if (id === undefined) return kickOff(exchange, access, KICK_OFF.exec(path)?.[1]);
    if (!job) return NO_SUCH_EXPORT;
    if (type !== undefined)
      return permits(access.scopes, "read", type, "system") ? file(job, type) : denial(type);
    if (method === "GET") return status(id, job);
    jobs.delete(id);
    return { status: 202 };
  };
}

function denial(type: string): Answer {
  return refusal(403, `No granted scope exports ${type}.`);
}
