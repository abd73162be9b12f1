import type { IncomingMessage } from "node:http";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { isOwnPost } from "../../lib/fhir/smart/browser";
import type { Config } from "../config";

export type Refusal = { readonly status: number; readonly text: string; readonly retryAfter?: number };

const KB = 1024;
const MAX_URL_BYTES = 16 * KB;
const MAX_FORM_BYTES = KB * KB;
/** A hook's prefetch holds most of a chart. */
const MAX_HOOK_BYTES = 32 * KB * KB;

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

/** A body of unknown length is held until it ends, so that no route starts on one that is too large. */
function bodyFits(request: IncomingMessage, maxBytes: number): boolean | Promise<boolean> {
  const { "content-length": length = 0, "transfer-encoding": encoding } = request.headers;
  if (encoding === undefined) return Number(length) <= maxBytes;
  // Counted as the parser delivers it: `Request` refuses a stream that anyone has read from.
  const push = request.push.bind(request);
  let bytes = 0;
  return new Promise((resolve) => {
    request.push = (chunk: Buffer | null) => {
      bytes += chunk?.length ?? 0;
      if (chunk === null || bytes <= maxBytes) push(chunk);
      if (chunk === null || bytes > maxBytes) resolve(bytes <= maxBytes);
      return true;
    };
  });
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

  /** Call it in the `request` event itself, before any of the body is delivered. */
  return async (request: IncomingMessage): Promise<Refusal | null> => {
    if ((request.url ?? "").length > MAX_URL_BYTES)
      return { status: 414, text: "The address is over 16 KB." };
    const path = pathOf(request);
    // An EHR's server calls these with a signed token. They read no cookie, so there is nothing to forge.
    const isHook = /^\/cds-services(\/|$)/.test(path);
    const maxBytes = isHook ? MAX_HOOK_BYTES : MAX_FORM_BYTES;
    const fits = bodyFits(request, maxBytes);

    const retryAfter = await secondsToWait(clientAddress(request, proxies), path);
    if (retryAfter !== null) {
      return { status: 429, text: `Too many requests. Try again in ${retryAfter} seconds.`, retryAfter };
    }
    if (!isHook && isForged(request)) return { status: 403, text: "Send this from the app's own page." };
    return (await fits) ? null : { status: 413, text: `The request is over ${maxBytes / KB / KB} MB.` };
  };
}
