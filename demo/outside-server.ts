import { listen } from "./http";

/** Another origin, to which some faults try to lead the app. */
export interface OutsideServer {
  readonly url: string;
  /** How many requests have come, and how many of them had an Authorization header. */
  readonly seen: { readonly requests: number; readonly tokens: number };
  close(): Promise<void>;
}

export async function startOutsideServer(): Promise<OutsideServer> {
  const { server, url, close } = await listen(0);
  const seen = { requests: 0, tokens: 0 };
  server.on("request", ({ headers }, response) => {
    seen.requests += 1;
    if (headers.authorization !== undefined) seen.tokens += 1;
    response.writeHead(404).end();
  });
  return { url, seen, close };
}
