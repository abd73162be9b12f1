import { generateKeyPairSync, randomUUID } from "node:crypto";
import type { Bundle, MedicationRequest } from "@medplum/fhirtypes";
import { SignJWT } from "jose";
import { z } from "zod";
import { type Handler, send } from "../http";
import { CLIENT_ID, type Site } from "../site";

export const CDS_PATHS = { base: "/cds", jwks: "/cds/jwks", launch: "/cds/launch" } as const;

const TIMEOUT_MS = 8000;
const TOKEN_SECONDS = 300;

const DISCOVERY = z.object({
  services: z.array(
    z.object({ hook: z.string(), id: z.string(), prefetch: z.record(z.string(), z.string()).default({}) }),
  ),
});

const CARD = z.object({
  summary: z.string().max(139),
  detail: z.string().optional(),
  indicator: z.enum(["info", "warning", "critical"]),
  source: z.object({ label: z.string() }),
  links: z.array(z.object({ label: z.string(), url: z.url(), type: z.string() })).default([]),
});

export type CdsCard = z.infer<typeof CARD>;

export type Advice =
  | { readonly kind: "cards"; readonly cards: readonly CdsCard[] }
  /** The service answered 412. */
  | { readonly kind: "lacked-data" }
  | { readonly kind: "unavailable" };

/** What the client needs of the EHR's authorization server. */
interface Grants {
  /** A bearer token that reads this patient's chart, for the signed-in user (`Practitioner/…`). */
  newToken(patientId: string): Promise<{ token: string; scope: string; userId: string }>;
  newLaunch(patientId: string): string;
}

export interface CdsClient {
  /** Serves the paths under `CDS_PATHS.base`: the key set, and the launch behind a card's link. */
  readonly handle: Handler;
  /** A signed call with its prefetch: `order-select` with a drug, and `patient-view` without. */
  prepare(patientId: string, drug?: string): Promise<Request>;
  /** Makes that call. It never throws: a chart must open when its decision support is down. */
  ask(patientId: string, drug?: string): Promise<Advice>;
}

/** The `cdsHooks` entry by which the app's configuration trusts the demo EHR. */
export function cdsHooksOf({ url, mode }: Site) {
  return { issuer: url, jwksUrls: [url + CDS_PATHS.jwks], ...mode.hooks.typedIn };
}

export function createCdsClient(site: Site, grants: Grants): CdsClient {
  const { alg, prefetches } = site.mode.hooks;
  const { publicKey, privateKey } =
    alg === "RS384"
      ? generateKeyPairSync("rsa", { modulusLength: 2048 })
      : generateKeyPairSync("ec", { namedCurve: "P-384" });
  const header = { alg, typ: "JWT", kid: randomUUID(), jku: site.url + CDS_PATHS.jwks };
  const keys = [{ ...publicKey.export({ format: "jwk" }), alg, kid: header.kid, use: "sig" }];
  const discoveryUrl = `${site.appUrl}/cds-services`;
  let services: z.infer<typeof DISCOVERY>["services"] | undefined;

  async function signed(url: string, body?: object): Promise<Request> {
    const { issuer, audience = url } = cdsHooksOf(site);
    const jwt = await new SignJWT({ iss: issuer, aud: audience, jti: randomUUID() })
      .setProtectedHeader(header)
      .setIssuedAt()
      .setExpirationTime(`${TOKEN_SECONDS}s`)
      .sign(privateKey);
    return new Request(url, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${jwt}`, ...(body && { "content-type": "application/json" }) },
      body: body && JSON.stringify(body),
    });
  }

  /** A template that fails is left out, and the service reads it with the token. */
  async function prefetch(
    templates: Record<string, string>,
    patientId: string,
    token: string,
    signal: AbortSignal,
  ) {
    const entries = Object.entries(templates).map(async ([key, template]) => {
      const query = template.replaceAll("{{context.patientId}}", encodeURIComponent(patientId));
      const headers = { authorization: `Bearer ${token}` };
      const response = await fetch(`${site.fhirUrl}/${query}`, { headers, signal });
      const resource: unknown = await response.json();
      return response.ok ? [[key, resource] as const] : [];
    });
    const settled = await Promise.allSettled(entries);
    return Object.fromEntries(settled.flatMap((entry) => (entry.status === "fulfilled" ? entry.value : [])));
  }

  async function prepare(patientId: string, drug?: string, signal = AbortSignal.timeout(TIMEOUT_MS)) {
    services ??= DISCOVERY.parse(await (await fetch(await signed(discoveryUrl), { signal })).json()).services;
    const hook = drug === undefined ? "patient-view" : "order-select";
    const service = services.find((each) => each.hook === hook);
    if (!service) throw new Error(`The app has no ${hook} service.`);

    const { token, scope, userId } = await grants.newToken(patientId);
    return signed(`${discoveryUrl}/${service.id}`, {
      hook,
      hookInstance: randomUUID(),
      fhirServer: site.fhirUrl,
      fhirAuthorization: {
        access_token: token,
        token_type: "Bearer",
        expires_in: TOKEN_SECONDS,
        scope,
        subject: CLIENT_ID,
      },
      context: {
        userId,
        patientId,
        ...(drug !== undefined && draftOrder(patientId, drug)),
      },
      ...(prefetches && { prefetch: await prefetch(service.prefetch, patientId, token, signal) }),
    });
  }

  return {
    prepare,
    async ask(patientId, drug) {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      try {
        const response = await fetch(await prepare(patientId, drug, signal), { signal });
        const body: unknown = await response.json();
        if (response.status === 412) return { kind: "lacked-data" };
        return { kind: "cards", cards: z.object({ cards: z.array(CARD) }).parse(body).cards };
      } catch {
        return { kind: "unavailable" };
      }
    },
    handle({ url, response }) {
      const target = URL.parse(url.searchParams.get("url") ?? "");
      const patientId = url.searchParams.get("patient");
      if (url.pathname === CDS_PATHS.jwks) send(response, 200, "application/json", JSON.stringify({ keys }));
      else if (
        url.pathname === CDS_PATHS.launch &&
        patientId &&
        target?.origin === new URL(site.appUrl).origin
      ) {
        // A launch handle is good once, so it is made at the click.
        target.searchParams.set("iss", site.fhirUrl);
        target.searchParams.set("launch", grants.newLaunch(patientId));
        response.writeHead(303, { Location: target.href, "Cache-Control": "no-store" }).end();
      } else send(response, 404, "text/plain", "The demo EHR has no such page or registered app.\n");
      return Promise.resolve();
    },
  };
}

function draftOrder(patientId: string, drug: string): { selections: string[]; draftOrders: Bundle } {
  const id = randomUUID();
  const resource: MedicationRequest = {
    resourceType: "MedicationRequest",
    id,
    status: "draft",
    intent: "order",
    subject: { reference: `Patient/${patientId}` },
    medicationCodeableConcept: { text: drug },
  };
  return {
    selections: [`MedicationRequest/${id}`],
    draftOrders: { resourceType: "Bundle", type: "collection", entry: [{ resource }] },
  };
}
