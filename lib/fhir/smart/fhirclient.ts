import internals from "fhirclient/lib/lib.js";
import security from "fhirclient/lib/security/server.js";
import smart from "fhirclient/lib/smart.js";
import type { fhirclient } from "fhirclient/lib/types";
import { z } from "zod";
import type { AuthServer } from "./discovery";
import type { Ehr } from "./ehr";
import { inVersion1 } from "./scopes";

/*
 * fhirclient writes both halves of the code flow: the authorization request and the grant. It is
 * given no credential and makes no request, because its transport has no timeout, follows redirects,
 * and prints tokens when DEBUG is set. fhirclient.test.ts has a test for each trap.
 */

type Discovered = RequestInit & { document: Partial<fhirclient.WellKnownSmartConfiguration> };

// `authorize` always discovers through a cache that keeps even a failure for the life of the process,
// and no option turns it off. So the cache is replaced by the document that we pass in.
Object.assign(internals, {
  getAndCache: (_url: string, { document }: Discovered) => Promise.resolve(document),
});

/** The part of fhirclient's state that must last until the callback. */
export const flowSchema = z.object({
  serverUrl: z.string(),
  clientId: z.string(),
  scope: z.string(),
  redirectUri: z.string(),
  tokenUri: z.string(),
  codeVerifier: z.string(),
});

type Flow = z.infer<typeof flowSchema>;

/**
 * One launch's view of the world. Its storage is its own, since fhirclient deletes the previous launch
 * from a shared one. Its URL has no query, since fhirclient lets query parameters override options.
 */
function adapter(redirectUri: string, slots = new Map<string, unknown>()): fhirclient.Adapter {
  const storage: fhirclient.Storage = {
    get: (key) => Promise.resolve(slots.get(key)),
    set: (key, value) => Promise.resolve(slots.set(key, value)),
    unset: (key) => Promise.resolve(slots.delete(key)),
  };
  // The two functions that we call use no more of an adapter than this.
  return {
    getUrl: () => new URL(redirectUri),
    getStorage: () => storage,
    security,
  } as unknown as fhirclient.Adapter;
}

function scopesToAsk({ scopes, scopeVersion }: Ehr, { capabilities }: AuthServer): readonly string[] {
  const onlyVersion1 = capabilities.includes("permission-v1") && !capabilities.includes("permission-v2");
  return (scopeVersion ?? (onlyVersion1 ? 1 : 2)) === 1 ? inVersion1(scopes) : scopes;
}

export async function authorizationRequest(options: {
  ehr: Ehr;
  server: AuthServer;
  redirectUri: string;
  state: string;
  launch: string | undefined;
}): Promise<{ url: string; flow: Flow }> {
  const { ehr, server, redirectUri, state, launch } = options;
  // fhirclient appends "?" even to an endpoint that has a query, so that query is put back afterward.
  const { origin, pathname, searchParams } = new URL(server.authorizeUrl);
  const discovered: Discovered = {
    document: {
      authorization_endpoint: origin + pathname,
      token_endpoint: server.tokenUrl,
      code_challenge_methods_supported: ["S256"],
    },
  };
  const slots = new Map<string, unknown>();
  const location = await smart.authorize(adapter(redirectUri, slots), {
    iss: ehr.issuer,
    clientId: ehr.clientId,
    scope: [launch === undefined ? "launch/patient" : "launch", ...scopesToAsk(ehr, server)].join(" "),
    launch,
    redirectUri,
    stateKey: state,
    pkceMode: "required",
    noRedirect: true,
    wellKnownRequestOptions: discovered,
  });
  const url = [z.string().parse(location), searchParams.toString()].filter(Boolean).join("&");
  return { url, flow: flowSchema.parse(slots.get(state)) };
}

/** The fields that redeem a code, without the client's credentials. */
export async function codeGrant(flow: Flow, code: string): Promise<Record<string, string>> {
  // fhirclient pastes the code into the form as it is.
  const request = await smart.buildTokenRequest(adapter(flow.redirectUri), {
    code: encodeURIComponent(code),
    state: flow,
  });
  const fields = new URLSearchParams(z.string().parse(request.body));
  fields.delete("client_id");
  return Object.fromEntries(fields);
}
