import { InputError } from "../lib/engine/input-error";
import type { CodeMap } from "../lib/fhir/chart/code-map";
import { CDS_PATHS, type CdsClient, cdsHooksOf, createCdsClient } from "./cds/client";
import { type FiledNote, filedNotes } from "./fhir/notes";
import { createFhirServer } from "./fhir/server";
import { openRecords } from "./fhir/records";
import { type Handler, listen, send, until } from "./http";
import { type ModeName, MODES } from "./modes";
import type { Backend, Client } from "./oauth/client";
import { createOAuthServer, generateSigningKey, launchOf } from "./oauth/server";
import { type OutsideServer, startOutsideServer } from "./outside-server";
import { createPages } from "./pages/routes";
import { CLIENT_ID, PATHS, type Site } from "./site";

/** Times are from `performance.now()`. */
interface RequestEvent {
  readonly method: string;
  readonly path: string;
  readonly kind: "fhir" | "token" | "other";
  readonly receivedAt: number;
  readonly answeredAt: number;
}

export interface DemoEhrOptions {
  /** 0 takes any free port. */
  readonly port: number;
  readonly appUrl: string;
  /** FHIR resources and Bundles. Anything else is left out. */
  readonly resources: readonly unknown[];
  readonly mode?: ModeName;
  readonly client?: Client;
  /** Registers a backend client, and so turns on Bulk Data export. */
  readonly backend?: Backend;
  /** Holds each FHIR and token answer until this long after its request arrived. */
  readonly latencyMs?: number;
  /** The most entries in a page, whatever `_count` asks for. */
  readonly pageSize?: number;
  readonly onRequest?: (event: RequestEvent) => void;
}

export interface DemoEhr {
  readonly url: string;
  readonly fhirUrl: string;
  readonly appUrl: string;
  readonly clientId: string;
  /** What a site would configure for this mode's local codes. */
  readonly codeMap: CodeMap;
  /** What a site would configure to accept this EHR's CDS Hooks calls. */
  readonly cdsHooks: { readonly issuer: string; readonly jwksUrls: string[]; readonly audience?: string };
  readonly cds: CdsClient;
  /** What the outside server has received. */
  readonly outside: OutsideServer["seen"];
  /** The notes that have been filed in a patient's chart, oldest first. */
  notes(patientId: string): Promise<FiledNote[]>;
  /** Ends every access token ahead of its time. They can be renewed. */
  expireTokens(): void;
  /** Ends every access and refresh token, as when an administrator withdraws the app. */
  revokeTokens(): void;
  close(): Promise<void>;
}

export async function startDemoEhr(options: DemoEhrOptions): Promise<DemoEhr> {
  const {
    port,
    resources,
    latencyMs = 0,
    pageSize = 200,
    client = { method: "public" },
    onRequest,
  } = options;
  const mode = MODES[options.mode ?? "standard"];
  const [signingKey, records] = await Promise.all([generateSigningKey(), openRecords(resources, mode)]);

  const { server, url, close } = await listen(port).catch((cause: unknown) => {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new InputError(`The demo EHR can't use port ${port} (${reason}). Choose another with --ehr-port.`);
  });
  const outside = await startOutsideServer();

  const { host } = new URL(url);
  const site: Site = {
    url,
    fhirUrl: url + PATHS.fhir,
    appUrl: options.appUrl.replace(/\/$/, ""),
    mode,
    client,
    backend: options.backend,
  };
  const oauth = createOAuthServer(site, records, signingKey);
  const fhir = createFhirServer(site, records, oauth, { maxPageSize: pageSize, outsideUrl: outside.url });
  const launchFor = (patientId: string) => launchOf(records.charts.get(patientId));
  const cds = createCdsClient(site, {
    newToken: (patientId) => oauth.hookToken(launchFor(patientId)),
    newLaunch: (patientId) => oauth.newHandle(launchFor(patientId)),
  });
  const pages = createPages(site, records, { oauth, cds, outside });

  function handlerFor(path: string, kind: RequestEvent["kind"]): Handler {
    if (kind === "fhir") return fhir;
    if (path.startsWith(`${CDS_PATHS.base}/`)) return cds.handle;
    return path.startsWith(`${PATHS.oauth}/`) || path === PATHS.openidConfiguration ? oauth.handle : pages;
  }

  server.on("request", (request, response) => {
    const receivedAt = performance.now();
    const target = URL.parse(request.url ?? "", url);
    // Anyone who reaches this server is signed in, so a page that rebinds its own name to loopback must not.
    if (request.headers.host !== host || target?.origin !== url) {
      send(response, 421, "text/plain", `The demo EHR answers only at ${url}\n`);
      return;
    }

    const path = target.pathname;
    const kind = kindOf(path);
    response.on("finish", () => {
      onRequest?.({ method: request.method ?? "GET", path, kind, receivedAt, answeredAt: performance.now() });
    });
    const due = () => until(kind === "other" ? receivedAt : receivedAt + latencyMs);
    handlerFor(
      path,
      kind,
    )({ request, response, url: target, due }).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else if (error instanceof URIError) send(response, 400, "text/plain", "The address is malformed.\n");
      else send(response, 500, "text/plain", `The demo EHR failed: ${String(error)}\n`);
    });
  });

  return {
    url,
    fhirUrl: site.fhirUrl,
    appUrl: site.appUrl,
    clientId: CLIENT_ID,
    codeMap: mode.codeMap,
    cdsHooks: cdsHooksOf(site),
    cds,
    outside: outside.seen,
    async notes(patientId) {
      const chart = records.charts.get(patientId);
      return chart ? filedNotes(chart) : [];
    },
    expireTokens: () => oauth.expireAll(),
    revokeTokens: () => oauth.revokeAll(),
    async close() {
      await Promise.all([close(), outside.close()]);
    },
  };
}

function kindOf(path: string): RequestEvent["kind"] {
  if (path === PATHS.token) return "token";
  return `${path}/`.startsWith(`${PATHS.fhir}/`) ? "fhir" : "other";
}
