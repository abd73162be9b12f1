import { text } from "node:stream/consumers";
import { createRemoteJWKSet, jwtVerify } from "jose";
import { expect, onTestFinished, test } from "vitest";
import { startDemoEhr } from "../ehr";
import { listen } from "../http";

const PREFETCH = { patient: "Patient/{{context.patientId}}" };
const SERVICES = ["patient-view", "order-select"].map((hook) => ({ hook, id: hook, prefetch: PREFETCH }));

/** An EHR, and a service that keeps the calls it gets and answers each hook with one card. */
async function start(mode, summary = "A card") {
  const calls = [];
  const { server, url: appUrl, close } = await listen(0);
  onTestFinished(close);
  server.on("request", async (request, response) => {
    const jwt = request.headers.authorization.replace("Bearer ", "");
    calls.push({ url: appUrl + request.url, jwt, body: JSON.parse((await text(request)) || "{}") });
    const cards = [{ summary, indicator: "info", source: { label: "Test" } }];
    response.end(JSON.stringify(request.method === "GET" ? { services: SERVICES } : { cards }));
  });
  const ehr = await startDemoEhr({
    port: 0,
    appUrl,
    mode,
    resources: [{ resourceType: "Patient", id: "a" }],
  });
  onTestFinished(() => ehr.close());
  return { ehr, calls };
}

test.each([
  ["standard", "ES384", undefined],
  ["epic", "RS384", { iss: "Demo Hospital TST", aud: "symptom-atlas-cds" }],
  ["cerner", "ES384", undefined],
])("signs every call, discovery included: %s, %s", async (mode, alg, typedIn) => {
  const { ehr, calls } = await start(mode);
  await ehr.cds.ask("a");
  await ehr.cds.ask("a", "sertraline");
  expect(calls.map(({ body }) => body.hook)).toEqual([undefined, "patient-view", "order-select"]);

  const [jku] = ehr.cdsHooks.jwksUrls;
  const ids = new Set();
  for (const { url, jwt } of calls) {
    const { protectedHeader, payload } = await jwtVerify(jwt, createRemoteJWKSet(new URL(jku)));
    expect(protectedHeader).toEqual({ alg, typ: "JWT", kid: expect.any(String), jku });
    expect(payload).toMatchObject(typedIn ?? { iss: ehr.url, aud: url });
    expect(Object.keys(payload).sort()).toEqual(["aud", "exp", "iat", "iss", "jti"]);
    ids.add(payload.jti);
  }
  expect(ids.size).toBe(3);
});

test.each([
  ["standard", "a"],
  ["epic", "a"],
  ["cerner", undefined],
])("prefetches, or does not: %s", async (mode, id) => {
  const { ehr, calls } = await start(mode);
  await ehr.cds.ask("a");
  expect(calls[1].body.prefetch?.patient.id).toBe(id);
});

test.each([
  [139, "cards"],
  [140, "unavailable"],
])("a summary of %i characters gives %s", async (length, kind) => {
  const { ehr } = await start("standard", "x".repeat(length));
  expect((await ehr.cds.ask("a")).kind).toBe(kind);
});
