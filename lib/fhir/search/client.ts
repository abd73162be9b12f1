import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Gap } from "../../engine/chart";
import { isObject, type Element } from "../chart/elements";
import type { Limits } from "./limits";

/** Adds the access token, and follows no redirect. */
export type Fetch = (url: string, init: { signal: AbortSignal }) => Promise<Response>;

export interface Fault {
  readonly kind: Gap["kind"];
  /** Ends a sentence that begins "The Condition search". It quotes nothing that the EHR sent. */
  readonly reason: string;
  readonly status?: number;
}

export type Reply = { readonly resource: Element; readonly fault?: never } | { readonly fault: Fault };

export type Get = (url: string) => Promise<Reply>;

/** The waits before each retry, when the EHR names none. */
const RETRY_DELAYS_MS = [100, 400];
const TRANSIENT = new Set([408, 429, 500, 502, 503, 504]);

const TIMED_OUT: Reply = { fault: { kind: "failed", reason: "took too long" } };
const TOO_LARGE: Reply = { fault: { kind: "truncated", reason: "returned more than the size limit" } };

interface Attempt {
  readonly reply: Reply;
  /** Present when another try may do better: the wait that the EHR asks for, or 0. */
  readonly retryInMs?: number;
}

/** Runs `work` with a GET that never throws, and whose calls share one deadline and one size budget. */
export async function withClient<T>(
  fetch: Fetch,
  limits: Limits,
  work: (get: Get) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  const endsAt = performance.now() + limits.deadlineMs;
  const timer = setTimeout(() => controller.abort(), limits.deadlineMs);
  // The given fetch may be waiting on something that ignores the signal, such as a token refresh.
  const expired = new Promise<Reply>((resolve) => signal.addEventListener("abort", () => resolve(TIMED_OUT)));
  const inTurn = turnTaker(limits.requestsAtOnce);
  let bytesLeft = limits.bytesPerChart;

  async function readBody({ body }: Response): Promise<Reply> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of body ?? []) {
      size += chunk.length;
      bytesLeft -= chunk.length;
      if (size > limits.bytesPerResponse || bytesLeft < 0) return TOO_LARGE;
      chunks.push(chunk);
    }
    return parseResource(new TextDecoder().decode(Buffer.concat(chunks)));
  }

  async function attempt(url: string): Promise<Attempt> {
    if (signal.aborted) return { reply: TIMED_OUT };
    try {
      const response = await fetch(url, { signal });
      if (response.ok) return { reply: await readBody(response) };
      await response.body?.cancel();
      return refusal(response);
    } catch {
      return { reply: { fault: { kind: "failed", reason: "could not reach the EHR" } }, retryInMs: 0 };
    }
  }

  async function getWithRetries(url: string): Promise<Reply> {
    for (const delay of RETRY_DELAYS_MS) {
      const { reply, retryInMs } = await attempt(url);
      if (retryInMs === undefined) return reply;
      const wait = Math.max(retryInMs, delay);
      if (performance.now() + wait >= endsAt) return reply;
      await sleep(wait);
    }
    return (await attempt(url)).reply;
  }

  try {
    return await work((url) => Promise.race([expired, inTurn(() => getWithRetries(url))]));
  } finally {
    clearTimeout(timer);
  }
}

function refusal({ status, headers }: Response): Attempt {
  if (status === 401 || status === 403) {
    return { reply: { fault: { kind: "denied", reason: `was denied (HTTP ${status})`, status } } };
  }
  const reply: Reply = { fault: { kind: "failed", reason: `failed (HTTP ${status})`, status } };
  if (!TRANSIENT.has(status)) return { reply };
  const retryAfter = headers.get("retry-after") ?? "";
  const asked = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return { reply, retryInMs: asked || 0 };
}

function parseResource(text: string): Reply {
  try {
    const resource: unknown = JSON.parse(text);
    if (isObject(resource)) return { resource };
  } catch {
    // A gateway's sign-in page, most often.
  }
  return { fault: { kind: "unreadable", reason: "returned something other than FHIR JSON" } };
}

/** Lets `slots` tasks run at once, and the rest in the order they came. */
function turnTaker(slots: number): <T>(task: () => Promise<T>) => Promise<T> {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async (task) => {
    if (running < slots) running++;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await task();
    } finally {
      const next = waiting.shift();
      if (next === undefined) running--;
      else next();
    }
  };
}
