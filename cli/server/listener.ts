import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Services } from "../../app/services";
import type { Config } from "../config";
import { createGate, SERVER_LIMITS } from "./gate";
import { setSecurityHeaders } from "./headers";

const LOG_EVERY_MS = 60_000;

/** The HTTP server around the routes. */
export function createListener(
  config: Config,
  log: Services["log"],
  route: (request: IncomingMessage, response: ServerResponse) => Promise<void>,
): Server {
  const gate = createGate(config);
  const quietUntil = new Map<number, number>();

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    setSecurityHeaders(request, response, config);
    const refusal = await gate(request);
    if (refusal === null) return route(request, response);

    const { status, text, retryAfter } = refusal;
    if (retryAfter !== undefined) response.setHeader("retry-after", retryAfter);
    response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(`${text}\n`);
    // A flood must not fill the disk as well.
    if ((quietUntil.get(status) ?? 0) > Date.now()) return;
    quietUntil.set(status, Date.now() + LOG_EVERY_MS);
    log.warn({ status }, "requests refused");
  }

  return createServer(SERVER_LIMITS, (request, response) => {
    answer(request, response).catch(() => {
      log.warn({}, "request failed outside its route");
      response.destroy();
    });
  });
}
