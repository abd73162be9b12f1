import { generateKeyPair, randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import Provider, { errors, type JWK, type KoaContextWithOIDC } from "oidc-provider";
import { CLINICIAN } from "../fhir/records";
import type { Exchange, Handler } from "../http";
import { problemPage } from "../pages/problem";
import { CLIENT_ID, PATHS, type Site } from "../site";
import { ExpiringMap } from "./expiring-map";
import { CONTEXT_SCOPES, isGrantable } from "./scopes";
import { memoryStorage } from "./storage";

/** What a bearer token allows. */
export interface Access {
  readonly scopes: readonly string[];
  readonly patientId: string | undefined;
}

export interface OAuthServer {
  readonly handle: Handler;
  /** A handle that authorizes one launch for this patient. */
  newLaunch(patientId: string): string;
  /** Whether this browser is in the middle of the standalone launch that the URL names. */
  isPicking(exchange: Exchange): Promise<boolean>;
  /** Ends the picker step, and redirects the browser on. */
  pick(exchange: Exchange, patientId: string): Promise<void>;
  accessOf(token: string): Promise<Access | undefined>;
}

const SHIFT = 12 * 3600;
const SECONDS = {
  Launch: 300,
  Interaction: 1800,
  AuthorizationCode: 60,
  // As short as Cerner's, so that a demo left open exercises the app's refresh.
  AccessToken: 570,
  IdToken: 570,
  RefreshToken: SHIFT,
  Grant: SHIFT,
  Session: SHIFT,
};

export async function generateSigningKey(): Promise<JWK> {
  const { privateKey } = await promisify(generateKeyPair)("rsa", { modulusLength: 2048 });
  return { ...privateKey.export({ format: "jwk" }), alg: "RS256", use: "sig" };
}

export function createOAuthServer(site: Site, signingKey: JWK): OAuthServer {
  const { Launch: launchSeconds, ...ttl } = SECONDS;
  const patientOfLaunch = new ExpiringMap<string>(launchSeconds);
  const patientOfGrant = new ExpiringMap<string>(SHIFT);
  const patientOfRequest = new WeakMap<IncomingMessage, string>();
  const exchanges = new WeakMap<IncomingMessage, Exchange>();

  /** The clinician is already signed in to the EHR, so only a patient picker interrupts a launch. */
  function checkLaunch({ oidc, req }: KoaContextWithOIDC, launch: string | undefined): void {
    if (launch !== undefined) {
      if (!oidc.requestParamScopes.has("launch")) {
        throw new errors.InvalidScope("an EHR launch needs the launch scope", "launch");
      }
      const patientId = patientOfLaunch.take(launch);
      if (patientId === undefined)
        throw new errors.InvalidRequest("launch is unknown, expired or already used");
      patientOfRequest.set(req, patientId);
    } else if (oidc.requestParamScopes.has("launch/patient")) {
      return;
    }
    oidc.session?.loginAccount({ accountId: CLINICIAN.id });
  }

  /** Every authorization gets a grant of its own, and the patient belongs to the grant. */
  async function newGrant(context: KoaContextWithOIDC) {
    const grant = new provider.Grant({ accountId: CLINICIAN.id, clientId: CLIENT_ID });
    grant.addOIDCScope(grantableScope(context));
    grant.addResourceScope(site.fhirUrl, grantableScope(context));
    const grantId = await grant.save();
    const patientId = patientOfRequest.get(context.req) ?? context.oidc.result?.patientId;
    if (typeof patientId === "string") patientOfGrant.set(grantId, patientId);
    return grant;
  }

  const provider: Provider = new Provider(site.url, {
    adapter: memoryStorage(SHIFT),
    jwks: { keys: [signingKey] },
    cookies: { keys: [randomUUID()] },
    ttl,
    routes: { authorization: PATHS.authorize, token: PATHS.token, jwks: PATHS.jwks },
    clients: [
      {
        client_id: CLIENT_ID,
        token_endpoint_auth_method: "none",
        redirect_uris: [`${site.appUrl}/callback`],
        grant_types: ["authorization_code", "refresh_token"],
      },
    ],
    clientAuthMethods: ["none"],
    clientBasedCORS: () => false,
    responseTypes: ["code"],
    pkce: { methods: ["S256"], required: () => true },
    scopes: CONTEXT_SCOPES,
    claims: { openid: ["sub"], fhirUser: ["fhirUser"] },
    extraParams: {
      aud(_context, aud) {
        if (aud?.replace(/\/$/, "") !== site.fhirUrl)
          throw new errors.InvalidRequest(`aud must be ${site.fhirUrl}`);
      },
      launch: checkLaunch,
    },
    features: {
      devInteractions: { enabled: false },
      pushedAuthorizationRequests: { enabled: false },
      rpInitiatedLogout: { enabled: false },
      userinfo: { enabled: false },
      resourceIndicators: {
        defaultResource: () => site.fhirUrl,
        useGrantedResource: () => true,
        getResourceServerInfo(context, resource) {
          if (resource !== site.fhirUrl) throw new errors.InvalidTarget();
          // A token request names no scopes, and gets those of its grant.
          const scope = context.oidc.entities.Grant?.getResourceScope(resource) ?? grantableScope(context);
          return { scope, accessTokenFormat: "opaque" };
        },
      },
    },
    interactions: { url: (_context, { uid }) => `${PATHS.picker}/${uid}` },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({ sub, fhirUser: `${site.fhirUrl}/Practitioner/${sub}` }),
    }),
    loadExistingGrant: newGrant,
    expiresWithSession: () => false,
    issueRefreshToken: (_context, _client, code) => code.scopes.has("online_access"),
    renderError(context, { error, error_description }) {
      context.type = "html";
      context.body = problemPage("The launch was refused", error_description ?? error);
    },
  });

  provider.on("grant.success", (context) => {
    const patient = patientOfGrant.get(context.oidc.accessToken?.grantId ?? "");
    if (patient !== undefined) Object.assign(context.body as object, { patient, need_patient_banner: true });
  });
  provider.use(async (context, next) => {
    await next();
    await exchanges.get(context.req)?.due();
  });
  const callback = provider.callback();

  return {
    async handle(exchange) {
      exchanges.set(exchange.request, exchange);
      await callback(exchange.request, exchange.response);
    },
    newLaunch(patientId) {
      const launch = randomUUID();
      patientOfLaunch.set(launch, patientId);
      return launch;
    },
    async isPicking({ request, response, url }) {
      try {
        const { uid } = await provider.interactionDetails(request, response);
        return url.pathname === `${PATHS.picker}/${uid}`;
      } catch (error) {
        if (error instanceof errors.SessionNotFound) return false;
        throw error;
      }
    },
    pick: ({ request, response }, patientId) =>
      provider.interactionFinished(request, response, {
        login: { accountId: CLINICIAN.id },
        consent: {},
        patientId,
      }),
    async accessOf(token) {
      const found = await provider.AccessToken.find(token);
      return found && { scopes: [...found.scopes], patientId: patientOfGrant.get(found.grantId) };
    },
  };
}

function grantableScope({ oidc }: KoaContextWithOIDC): string {
  return [...oidc.requestParamScopes].filter(isGrantable).join(" ");
}
