import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";

export interface Exchange {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly url: URL;
  /** Resolves when the answer may leave. A handler does its work first, so the work hides in the latency. */
  readonly due: () => Promise<void>;
}

export type Handler = (exchange: Exchange) => Promise<void>;

/** A server on loopback. Port 0 takes any that is free. */
export async function listen(port: number) {
  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening");
  return {
    server,
    url: new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}`).origin,
    close: async () => {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

export function headersFor(type: string) {
  return {
    "Content-Type": `${type}; charset=utf-8`,
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
  };
}

export function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { ...headersFor(type), "Content-Length": Buffer.byteLength(body) }).end(body);
}

/** Waits for a `performance.now()` time. It loops because a timer can fire a little early. */
export async function until(time: number): Promise<void> {
  while (performance.now() < time) await setTimeout(time - performance.now());
}

/** The decoded segments of a path that follow `base`. */
export function segmentsAfter(base: string, { pathname }: URL): string[] {
  return pathname.slice(base.length).split("/").filter(Boolean).map(decodeURIComponent);
}
