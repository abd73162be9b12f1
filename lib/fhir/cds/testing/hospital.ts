import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { SignJWT } from "jose";
import { onTestFinished } from "vitest";
import { model } from "../../../engine/testing/charts";
import { openTestStore, scratchDatabase } from "../../../store/testing/scratch";
import { PATIENT } from "../../chart/testing/resources";
import { entryFor } from "../../smart/testing/app";
import { createCdsService } from "../service";

export const ISS = "https://ehr.test";
export const TOKEN = { access_token: "the-access-token" };

export function newKey(alg = "ES384") {
  const { publicKey, privateKey } = alg.startsWith("ES")
    ? generateKeyPairSync("ec", { namedCurve: "P-384" })
    : generateKeyPairSync("rsa", { modulusLength: 2048 });
  const kid = randomUUID();
  return { alg, kid, privateKey, jwk: { ...publicKey.export({ format: "jwk" }), kid } };
}

export const bundle = (resources, rest = {}) => ({
  resourceType: "Bundle",
  entry: resources.map((resource) => ({ resource })),
  ...rest,
});

/** A server on loopback that answers each `Request` with `handle`, and lists what it was asked. */
export async function listen(handle) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const body = method === "POST" ? await buffer(incoming) : undefined;
    const request = new Request(url + incoming.url, { method, headers, body });
    requests.push(request);
    const response = await Promise.resolve(handle(request)).catch(() => new Response("{}", { status: 500 }));
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, requests };
}

/** The service over HTTP with a real store, beside an EHR's key set and FHIR server that the test may change. */
export async function startHospital(resources = [], configure = (ehr) => [ehr]) {
  const ofType = (type) => resources.filter(({ resourceType }) => resourceType === type);
  const ehr = {
    keys: [newKey()],
    /** Takes over a FHIR request by returning a `Response`. */
    intercept: () => undefined,
  };
  const jwks = await listen(() =>
    ehr.keys ? Response.json({ keys: ehr.keys.map(({ jwk }) => jwk) }) : new Response("", { status: 500 }),
  );
  const fhir = await listen((request) => {
    const url = new URL(request.url);
    const [, , type, id] = url.pathname.split("/");
    const found = id ? [PATIENT, ...resources].find((each) => each.id === id) : bundle(ofType(type));
    return ehr.intercept(url) ?? (found ? Response.json(found) : new Response("", { status: 404 }));
  });
  const app = await listen((request) =>
    request.method === "GET"
      ? service.discover(request)
      : service.call(request, request.url.split("/").at(-1)),
  );

  const fhirUrl = `${fhir.url}/fhir`;
  const store = await openTestStore(scratchDatabase());
  const logged = [];
  const service = createCdsService({
    publicUrl: app.url,
    ehrs: configure(entryFor({ fhirUrl }, { cdsHooks: { issuer: ISS, jwksUrls: [jwks.url] } })),
    model,
    store,
    log: { warn: (...line) => logged.push(line) },
    today: () => "2026-03-05",
  });

  function sign(path, { key = ehr.keys[0], header = {}, claims = {} } = {}) {
    const now = Math.floor(Date.now() / 1000);
    return new SignJWT({
      iss: ISS,
      aud: app.url + path,
      iat: now,
      exp: now + 300,
      jti: randomUUID(),
      ...claims,
    })
      .setProtectedHeader({ alg: key.alg, kid: key.kid, typ: "JWT", jku: jwks.url, ...header })
      .sign(key.privateKey);
  }

  async function send(path, jwt, body) {
    const response = await fetch(app.url + path, {
      method: body === undefined ? "GET" : "POST",
      headers: jwt ? { authorization: `Bearer ${jwt}` } : {},
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    const { issue, cards, services } = await response.json();
    return { status: response.status, cause: issue?.[0].diagnostics, cards, services };
  }

  const post = async (id, body) => send(`/cds-services/${id}`, await sign(`/cds-services/${id}`), body);
  const discover = async (options) => send("/cds-services", await sign("/cds-services", options));

  /** Every key that discovery asks for, with `changes` by resource type. */
  async function prefetch(changes = {}) {
    const [{ prefetch: templates }] = (await discover()).services;
    const entries = Object.entries(templates).map(([key, template]) => {
      const [type] = template.split(/[/?]/);
      return [key, type in changes ? changes[type] : type === "Patient" ? PATIENT : bundle(ofType(type))];
    });
    return Object.fromEntries(entries);
  }

  const call = (id, hook, rest, context) =>
    post(id, {
      hook,
      hookInstance: randomUUID(),
      ...rest,
      context: { patientId: "p1", userId: "Practitioner/u1", ...context, ...rest.context },
    });
  const view = (rest = {}) => call("patient-safety", "patient-view", rest);
  const order = (drafts, rest = {}) =>
    call("order-safety", "order-select", rest, {
      draftOrders: bundle(drafts),
      selections: [`${drafts[0].resourceType}/${drafts[0].id}`],
    });

  return { app, ehr, jwks, fhir, fhirUrl, store, logged, sign, send, post, discover, prefetch, view, order };
}
