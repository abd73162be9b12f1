import { afterAll } from "vitest";
import { listen } from "../http";

/** A sidebar page calls the app's hooks. This answers 503, so that a demo left running on port 3000 is not called. */
export async function absentApp() {
  const { server, url, close } = await listen(0);
  server.on("request", (_request, response) => response.writeHead(503).end());
  afterAll(close);
  return url;
}
