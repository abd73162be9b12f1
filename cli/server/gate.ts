import type { IncomingMessage } from "node:http";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { MAX_CALL_MB } from "../../lib/fhir/cds/call";
import { isOwnPost } from "../../lib/fhir/smart/browser";
import type { Config } from "../config";

type Refusal = { readonly status: number; readonly text: string; readonly retryAfter?: number };

const KB = 1024;
const MAX_URL_BYTES = 16 * KB;
const MAX_FORM_MB = 1;

/** For `createServer`. Node itself answers 431 and 408 past these. */
export const SERVER_LIMITS = {
  maxHeaderSize: 64 * KB,
  headersTimeout: 20_000,
  requestTimeout: 60_000,
  connectionsCheckingInterval: 1000,
  // Longer than the usual proxy's 60 seconds, so that it never reuses a connection as we close it.
  keepAliveTimeout: 75_000,
};

/** With dot segments resolved, as Next routes it. */
export function pathOf({ url = "/" }: IncomingMessage): string {
  return URL.parse(url.startsWith("/") ? `http://app${url}` : url)?.pathname ?? "";
}

/** Node delivers no more of a body than its declared length. */
function refuseOver(maxMb: number, { headers }: IncomingMessage): Refusal | null {
  const fits = Number(headers["content-length"] ?? 0) <= maxMb * KB * KB;
  return fits ? null : { status: 413, text: `The request is over ${maxMb} MB.` };
}

/** Each proxy appends the address that it heard from. What comes before those is the client's own claim. */
function clientAddress({ headers, socket }: IncomingMessage, proxies: number): string {
  const hops = [...(String(headers["x-forwarded-for"] ?? "").match(/[^\s,]+/g) ?? []), socket.remoteAddress];
  // Some proxies add the client's port, which changes with each connection.
  return (hops[Math.max(0, hops.length - 1 - proxies)] ?? "").replace(/^([\d.]+|\[.*\]):\d+$/, "$1");
}

/** Null, or the seconds to wait. */
function perMinute(points: number): (key: string) => Promise<number | null> {
  const limiter = new RateLimiterMemory({ points, duration: 60 });
  return (key) =>
    limiter.consume(key).then(
      () => null,
      (spent: unknown) => Math.ceil((spent as RateLimiterRes).msBeforeNext / 1000),
    );
}

/** What every request passes before any route sees it, so a new route is covered from its first day. */
export function createGate({
  publicUrl,
  proxies,
  rateLimits,
}: Pick<Config, "publicUrl" | "proxies" | "rateLimits">) {
  const requests = perMinute(rateLimits.requestsPerMinute);
  const launches = perMinute(rateLimits.launchesPerMinute);
  const chartRequests = perMinute(rateLimits.chartRequestsPerMinute);

  async function secondsToWait(address: string, path: string): Promise<number | null> {
    const wait = await requests(address);
    if (wait !== null) return wait;
    if (path === "/launch") return launches(address);
    const [chart] = /^\/chart\/[\w-]{1,32}/.exec(path) ?? [];
    return chart ? chartRequests(address + chart) : null;
  }

  function isForged({ method = "", headersDistinct }: IncomingMessage): boolean {
    const headers = { get: (name: string) => headersDistinct[name]?.join() ?? null };
    return !["GET", "HEAD"].includes(method) && !isOwnPost({ method, headers }, publicUrl);
  }

  return async (request: IncomingMessage): Promise<Refusal | null> => {
    if ((request.url ?? "").length > MAX_URL_BYTES)
      return { status: 414, text: "The address is over 16 KB." };
    const path = pathOf(request);
    const retryAfter = await secondsToWait(clientAddress(request, proxies), path);
    if (retryAfter !== null) {
      return { status: 429, text: `Too many requests. Try again in ${retryAfter} seconds.`, retryAfter };
    }
    // An EHR's server calls these with a signed token. They read no cookie, and count a streamed body themselves.
    if (/^\/cds-services(\/[\w-]+)?$/.test(path)) return refuseOver(MAX_CALL_MB, request);
    if (isForged(request)) return { status: 403, text: "Send this from the app's own page." };
    // A browser always states a form's length.
    if (request.headers["transfer-encoding"] !== undefined)
      return { status: 411, text: "The request has no Content-Length. A proxy must pass that header on." };
    return refuseOver(MAX_FORM_MB, request);
  };
}
