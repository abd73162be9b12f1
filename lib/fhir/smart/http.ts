const MAX_JSON_BYTES = 1_000_000;

/** Every call to an EHR. A redirect is handed back, never followed: it could carry a credential away. */
export function callEhr(url: string | URL, init: RequestInit, timeoutMs: number): Promise<Response> {
  // Node 20 collects an `AbortSignal.timeout` that only `AbortSignal.any` refers to, and it then never
  // fires. This timer holds both our signal and the caller's.
  const deadline = new AbortController();
  const signals = init.signal ? [deadline.signal, init.signal] : [deadline.signal];
  setTimeout(() => {
    if (signals.some((signal) => signal.aborted)) return;
    deadline.abort(new DOMException("The EHR did not answer in time.", "TimeoutError"));
  }, timeoutMs).unref();
  return fetch(url, { ...init, signal: AbortSignal.any(signals), redirect: "manual", cache: "no-store" });
}

type JsonReply =
  | { readonly kind: "ok"; readonly body: unknown }
  | { readonly kind: "refused" }
  /** Nothing was decided, so a later try may work. */
  | { readonly kind: "unreachable" };

/** A call to the authorization server. Errors are dropped unread, since their text may quote a credential. */
export async function requestJson(
  url: string,
  timeoutMs: number,
  form?: { readonly body: URLSearchParams; readonly headers: Record<string, string> },
): Promise<JsonReply> {
  try {
    const headers = { accept: "application/json", ...form?.headers };
    const response = await callEhr(
      url,
      { method: form ? "POST" : "GET", body: form?.body, headers },
      timeoutMs,
    );
    if (response.ok) return { kind: "ok", body: await readJson(response) };
    await response.body?.cancel();
    const transient = response.status >= 500 || response.status === 408 || response.status === 429;
    return { kind: transient ? "unreachable" : "refused" };
  } catch {
    return { kind: "unreachable" };
  }
}

/** Undefined if the body is not JSON, as when a sign-in page answers every path. A `RangeError` if too large. */
export async function readJson({ body }: Request | Response, maxBytes = MAX_JSON_BYTES): Promise<unknown> {
  const text = await new Response(body?.pipeThrough(sizeLimit(maxBytes))).text();
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function sizeLimit(maxBytes: number): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, stream) {
      bytes += chunk.length;
      if (bytes > maxBytes) throw new RangeError("The body is too large.");
      stream.enqueue(chunk);
    },
  });
}
