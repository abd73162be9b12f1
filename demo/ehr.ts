import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError } from "../lib/engine/input-error";
import { createFhirServer } from "./fhir/server";
import { openRecords } from "./fhir/records";
import { type Handler, send, until } from "./http";
import { createOAuthServer, generateSigningKey } from "./oauth/server";
import { createPages } from "./pages/routes";
import { CLIENT_ID, PATHS, type Site } from "./site";

/** Times are from `performance.now()`. */
export interface RequestEvent {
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
  /** Holds each FHIR and token answer until this long after its request arrived. */
  readonly latencyMs?: number;
  /** The most entries in a page, whatever `_count` asks for. */
  readonly pageSize?: number;
  readonly onRequest?: (event: RequestEvent) => void;
}

export interface DemoEhr {
  readonly url: string;
  readonly fhirUrl: string;
  readonly clientId: string;
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";

export async function startDemoEhr(options: DemoEhrOptions): Promise<DemoEhr> {
  const { port, resources, latencyMs = 0, pageSize = 200, onRequest } = options;
  const [signingKey, records] = await Promise.all([generateSigningKey(), openRecords(resources)]);

  const server = createServer().listen(port, LOOPBACK);
  await once(server, "listening").catch((cause: unknown) => {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new InputError(`The demo EHR can't use port ${port} (${reason}). Choose another with --ehr-port.`);
  });

  const { origin: url, host } = new URL(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}`);
  const site: Site = { url, fhirUrl: url + PATHS.fhir, appUrl: options.appUrl.replace(/\/$/, "") };
  const oauth = createOAuthServer(site, signingKey);
  const fhir = createFhirServer(site, records, oauth, pageSize);
  const pages = createPages(site, records, oauth);

  function handlerFor(path: string, kind: RequestEvent["kind"]): Handler {
    if (kind === "fhir") return fhir;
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
    clientId: CLIENT_ID,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function kindOf(path: string): RequestEvent["kind"] {
  if (path === PATHS.token) return "token";
  return `${path}/`.startsWith(`${PATHS.fhir}/`) ? "fhir" : "other";
}
