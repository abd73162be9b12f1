import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { parseConfig } from "../config";
import { createListener } from "./listener";

const MB = 1024 * 1024;
const OWN = { "sec-fetch-site": "same-origin" };
const EHR = {
  name: "Test",
  issuer: "https://ehr.test/r4",
  clientId: "atlas",
  authentication: { method: "public" },
  frameAncestors: ["https://ehr.test"],
};

/** The real server, around a route that reads its body as Next does and answers with the length. */
async function start(settings = {}, serverSettings = {}) {
  const file = { publicUrl: "https://atlas.test", database: "unused", ehrs: [EHR], ...settings };
  const config = parseConfig(file, { SYMPTOM_ATLAS_SECRET: "s".repeat(32) });
  const [routed, logged] = [[], []];
  const server = createListener(config, { warn: (fields) => logged.push(fields) }, async (body, response) => {
    routed.push(body.url);
    const read = await new Response(body).text().catch(() => "");
    response.end(String(read.length));
  });
  await once(Object.assign(server, serverSettings).listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());

  async function send(path, { body, unfinished, ...options } = {}) {
    const sent = request({ host: "127.0.0.1", port: server.address().port, path, ...options });
    if (unfinished) sent.write(body);
    else sent.end(body);
    const [response] = await once(sent, "response");
    sent.on("error", () => undefined);
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }
  async function statuses(paths, options) {
    const all = [];
    for (const path of paths) all.push((await send(path, options)).status);
    return all;
  }
  return { send, statuses, routed, logged };
}

describe("headers", () => {
  test("keep a page out of caches, other sites' frames and plain http", async () => {
    const { headers } = await (await start()).send("/chart/abc");
    expect(headers).toMatchObject({
      "cache-control": "no-store",
      "strict-transport-security": "max-age=31536000",
    });
    expect(headers["content-security-policy"]).toMatch(/frame-ancestors https:\/\/ehr\.test$/);
    expect(headers["content-security-policy"]).not.toMatch(/unsafe-(inline|eval)/);
  });

  test("leave HSTS off a loopback address, and each chart page at the idle limit", async () => {
    const { send } = await start({ publicUrl: "http://localhost:3000", sessionLimits: { idleMinutes: 2 } });
    expect((await send("/chart/abc/any")).headers.refresh).toBe("120; url=/problem/idle");
    const { headers } = await send("/problem/idle");
    expect([headers.refresh, headers["strict-transport-security"]]).toEqual([undefined, undefined]);
  });
});

test.each([
  ["POST", "/any/route", { "sec-fetch-site": "cross-site" }, 403],
  ["POST", "/any/route", { "sec-fetch-site": "same-site", origin: "https://atlas.test" }, 403],
  ["POST", "/any/route", { origin: "https://ehr.test" }, 403],
  ["POST", "/any/route", {}, 403],
  ["DELETE", "/any/route", {}, 403],
  ["POST", "/cds-services/%2e%2e/chart/abc", {}, 403],
  ["POST", "/cds-services-other", {}, 403],
  ["POST", "/any/route", OWN, 200],
  ["POST", "/any/route", { origin: "https://atlas.test" }, 200],
  ["POST", "/cds-services/hook", {}, 200],
])("only the app's own pages may post: %s %s %j", async (method, path, headers, status) => {
  const { send, routed } = await start();
  expect((await send(path, { method, headers })).status).toBe(status);
  expect(routed).toEqual(status === 200 ? [path] : []);
});

describe("size limits", () => {
  test("take a long address and large cookies, and refuse longer ones", async () => {
    const { send, statuses } = await start();
    expect(await statuses([16_384, 16_385].map((size) => "/".padEnd(size, "a")))).toEqual([200, 414]);
    const withCookie = async (size) => (await send("/", { headers: { cookie: "a".repeat(size) } })).status;
    expect([await withCookie(60_000), await withCookie(66_000)]).toEqual([200, 431]);
  });

  test("pass a form whole up to the limit, and refuse a larger one without waiting for it", async () => {
    const { send, routed } = await start();
    const post = (size, options) =>
      send("/chart/abc", { method: "POST", headers: { ...OWN, "content-length": size }, ...options });
    expect((await post(MB, { body: Buffer.alloc(MB, "a") })).text).toBe(String(MB));
    expect((await post(MB + 1, { body: "a", unfinished: true })).status).toBe(413);
    expect(routed).toHaveLength(1);
  });

  test("leave a body of unknown length to the hooks, which count it, and refuse it elsewhere", async () => {
    const { statuses } = await start();
    const options = { method: "POST", headers: { ...OWN, "transfer-encoding": "chunked" }, body: "a" };
    const paths = ["/cds-services/hook", "/cds-services/hook/more", "/chart/abc"];
    expect(await statuses(paths, options)).toEqual([200, 411, 411]);
  });

  test("end a request that stalls", async () => {
    const { send } = await start({}, { headersTimeout: 100, requestTimeout: 100 });
    const headers = { ...OWN, "content-length": 2 };
    expect((await send("/", { method: "POST", headers, body: "a", unfinished: true })).status).toBe(408);
  });
});

describe("rate limits", () => {
  test("let a thousand launches from one address through by default", async () => {
    const { statuses } = await start();
    expect(new Set(await statuses(Array(1000).fill("/launch")))).toEqual(new Set([200]));
  });

  test("stop a flood of launches, and leave open charts working", async () => {
    const { send, statuses, logged } = await start({ rateLimits: { launchesPerMinute: 2 } });
    expect(await statuses(["/launch?a", "/launch?b", "/launch?c", "/chart/a"])).toEqual([200, 200, 429, 200]);
    expect(Number((await send("/launch")).headers["retry-after"])).toBeGreaterThan(0);
    expect(logged).toEqual([{ status: 429 }]);
  });

  test("count each chart apart, and every request together", async () => {
    const { statuses } = await start({ rateLimits: { chartRequestsPerMinute: 1, requestsPerMinute: 3 } });
    expect(await statuses(["/chart/a", "/chart/a/more", "/chart/b", "/"])).toEqual([200, 429, 200, 429]);
  });

  test.each([
    [0, [200, 429, 429]],
    [1, [200, 200, 429]],
  ])("believe X-Forwarded-For only as far as %i proxies wrote it", async (proxies, expected) => {
    const { send } = await start({ proxies, rateLimits: { requestsPerMinute: 1 } });
    const all = [];
    for (const hops of ["192.0.2.1:50001", "192.0.2.2", "192.0.2.3, 192.0.2.1:50002"]) {
      all.push((await send("/", { headers: { "x-forwarded-for": hops } })).status);
    }
    expect(all).toEqual(expected);
  });
});
