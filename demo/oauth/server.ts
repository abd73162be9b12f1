import { generateKeyPair, randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import Provider, { errors, type JWK, type KoaContextWithOIDC } from "oidc-provider";
import { type FaultName, isWithheld } from "../faults";
import { type PatientChart, type Records, CLINICIAN } from "../fhir/records";
import type { Exchange, Handler } from "../http";
import { problemPage } from "../pages/problem";
import { BACKEND_ID, CLIENT_ID, PATHS, type Site } from "../site";
import { ASSERTION_ALGORITHMS, credentials, meetsSmart, methodsOf } from "./client";
import { ExpiringMap } from "./expiring-map";
import { CONTEXT_SCOPES, inV1Spelling, isGrantable } from "./scopes";
import { memoryStorage } from "./storage";

/** What a grant is about. */
export interface Launch {
  readonly chart: PatientChart | undefined;
  readonly userId: string;
  readonly faults: readonly FaultName[];
  /** What the faults remember between requests. */
  readonly events: Map<string, number>;
}

export function launchOf(
  chart: PatientChart | undefined,
  userId: string = CLINICIAN.id,
  faults: readonly FaultName[] = [],
): Launch {
  return { chart, userId, faults, events: new Map() };
}

/** What a bearer token allows. */
export interface Access {
  readonly scopes: readonly string[];
  readonly launch: Launch;
  readonly isBackend: boolean;
  /** Ends this token, and leaves its refresh token working. */
  readonly expire: () => Promise<void>;
  /** Ends every token of the grant. */
  readonly revoke: () => void;
}

export interface OAuthServer {
  readonly handle: Handler;
  /** A handle that authorizes this launch once. */
  newHandle(launch: Launch): string;
  /** A short token that reads one chart, for a CDS Hooks call. */
  hookToken(launch: Launch): Promise<{ token: string; scope: string; userId: string }>;
  expireAll(): void;
  revokeAll(): void;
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
  ClientCredentials: 300,
  RefreshToken: SHIFT,
  Grant: SHIFT,
  Session: SHIFT,
};

const HOOK_TYPES = [
  "Patient",
  "QuestionnaireResponse",
  "Questionnaire",
  "Observation",
  "MedicationStatement",
  "MedicationRequest",
  "Medication",
  "Condition",
  "AllergyIntolerance",
];
const HOOK_TOKEN_SECONDS = 300;

/** SMART asks for 122 random bits, which take 21 characters of base64url. */
const MIN_STATE_LENGTH = 21;

export async function generateSigningKey(): Promise<JWK> {
  const { privateKey } = await promisify(generateKeyPair)("rsa", { modulusLength: 2048 });
  return { ...privateKey.export({ format: "jwk" }), alg: "RS256", use: "sig" };
}

export function createOAuthServer(site: Site, { charts }: Records, signingKey: JWK): OAuthServer {
  const { mode, client, backend } = site;
  const { Launch: launchSeconds, ...ttl } = SECONDS;
  const launchOfHandle = new ExpiringMap<Launch>(launchSeconds);
  /** A grant that is missing here has been revoked. */
  const launchOfGrant = new ExpiringMap<Launch>(SHIFT);
  const liveTokens = new ExpiringMap<true>(SHIFT);
  const launchOfRequest = new WeakMap<IncomingMessage, Launch>();
  const exchanges = new WeakMap<IncomingMessage, Exchange>();

  const grantable = ({ oidc }: KoaContextWithOIDC) =>
    [...oidc.requestParamScopes].filter((scope) => isGrantable(scope, mode));

  function systemScope({ oidc }: KoaContextWithOIDC): string {
    const scopes = [...oidc.requestParamScopes].filter((scope) => isGrantable(scope, mode, "system"));
    if (scopes.length === 0) throw new errors.InvalidScope("no system/ scope can be granted", "");
    return scopes.join(" ");
  }

  /** The clinician is already signed in to the EHR, so only a patient picker interrupts a launch. */
  function checkLaunch({ oidc, req }: KoaContextWithOIDC, handle: string | undefined): void {
    if (handle === undefined && oidc.requestParamScopes.has("launch/patient")) return;
    if (handle !== undefined && !oidc.requestParamScopes.has("launch"))
      throw new errors.InvalidScope("an EHR launch needs the launch scope", "launch");
    const launch = handle === undefined ? launchOf(undefined) : launchOfHandle.take(handle);
    if (!launch) throw new errors.InvalidRequest("launch is unknown, expired or already used");
    launchOfRequest.set(req, launch);
    oidc.session?.loginAccount({ accountId: launch.userId });
  }

  /** Every authorization gets a grant of its own, and the patient belongs to the grant. */
  async function newGrant(context: KoaContextWithOIDC) {
    const picked = context.oidc.result?.patientId;
    const launch =
      launchOfRequest.get(context.req) ??
      launchOf(typeof picked === "string" ? charts.get(picked) : undefined);
    const grant = new provider.Grant({ accountId: launch.userId, clientId: CLIENT_ID });
    for (const scope of grantable(context)) {
      if (isWithheld(launch.faults, scope)) grant.rejectResourceScope(site.fhirUrl, scope);
      else grant.addResourceScope(site.fhirUrl, scope);
    }
    grant.addOIDCScope(grantable(context).join(" "));
    launchOfGrant.set(await grant.save(), launch);
    return grant;
  }

  const provider: Provider = new Provider(site.url, {
    adapter: memoryStorage(SHIFT),
    jwks: { keys: [signingKey] },
    cookies: { keys: [randomUUID()] },
    ttl: { ...ttl, AccessToken: mode.tokenSeconds, IdToken: mode.tokenSeconds },
    // The default forgives 15 seconds, which would keep a short token alive.
    clockTolerance: 0,
    routes: {
      revocation: PATHS.revoke,
      authorization: PATHS.authorize,
      token: PATHS.token,
      jwks: PATHS.jwks,
    },
    clients: [
      {
        client_id: CLIENT_ID,
        ...credentials(client),
        redirect_uris: [`${site.appUrl}/callback`],
        grant_types: ["authorization_code", "refresh_token"],
      },
      ...(backend
        ? [
            {
              client_id: BACKEND_ID,
              ...credentials({ method: "private_key_jwt", jwksUrl: backend.jwksUrl }),
              response_types: [],
              grant_types: ["client_credentials"],
            },
          ]
        : []),
    ],
    clientAuthMethods: methodsOf(site).map(({ oauth }) => oauth),
    assertJwtClientAuthClaimsAndHeader(_context, claims, header, { jwksUri }) {
      if (!meetsSmart(claims, header, { tokenUrl: site.url + PATHS.token, jwksUrl: jwksUri }))
        throw new errors.InvalidClientAuth("the assertion's exp, aud, typ, kid or jku is not as SMART asks");
    },
    enabledJWA: { clientAuthSigningAlgValues: [...ASSERTION_ALGORITHMS] },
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
      state(_context, state = "") {
        if (state.length < MIN_STATE_LENGTH)
          throw new errors.InvalidRequest("state is too short to be unguessable");
      },
      launch: checkLaunch,
    },
    features: {
      clientCredentials: { enabled: backend !== undefined },
      devInteractions: { enabled: false },
      pushedAuthorizationRequests: { enabled: false },
      revocation: { enabled: true },
      rpInitiatedLogout: { enabled: false },
      userinfo: { enabled: false },
      resourceIndicators: {
        defaultResource: () => site.fhirUrl,
        useGrantedResource: () => true,
        getResourceServerInfo(context, resource, { clientId }) {
          if (resource !== site.fhirUrl) throw new errors.InvalidTarget();
          if (clientId === BACKEND_ID) return { scope: systemScope(context), accessTokenFormat: "opaque" };
          // A token request names no scopes, and gets those of its grant.
          const scope =
            context.oidc.entities.Grant?.getResourceScope(resource) ?? grantable(context).join(" ");
          return { scope, accessTokenFormat: "opaque" };
        },
      },
    },
    interactions: { url: (_context, { uid }) => `${PATHS.picker}/${uid}` },
    findAccount(_context, sub, token) {
      if (token && !launchOfGrant.get(token.grantId ?? "")) return undefined;
      const fhirUser = `${mode.fhirUser === "absolute" ? `${site.fhirUrl}/` : ""}Practitioner/${sub}`;
      return { accountId: sub, claims: () => ({ sub, fhirUser }) };
    },
    rotateRefreshToken: true,
    loadExistingGrant: newGrant,
    expiresWithSession: () => false,
    issueRefreshToken: (_context, _client, code) => code.scopes.has("online_access"),
    renderError(context, { error, error_description }) {
      context.type = "html";
      context.body = problemPage("The launch was refused", error_description ?? error);
    },
  });

  provider.on("access_token.saved", ({ jti }) => liveTokens.set(jti, true));
  // A backend token is a grant of its own, with no chart.
  provider.on("client_credentials.saved", ({ jti }) => {
    liveTokens.set(jti, true);
    launchOfGrant.set(jti, launchOf(undefined));
  });
  provider.on("grant.success", (context) => {
    const body = context.body as { scope?: string };
    const chart = launchOfGrant.get(context.oidc.accessToken?.grantId ?? "")?.chart;
    if (chart)
      Object.assign(body, {
        patient: chart.patient.id,
        encounter: chart.encounterId,
        need_patient_banner: true,
      });
    if (mode.scopeSpelling === "v1") body.scope = body.scope?.split(" ").flatMap(inV1Spelling).join(" ");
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
    newHandle(launch) {
      const handle = randomUUID();
      launchOfHandle.set(handle, launch);
      return handle;
    },
    async hookToken(launch) {
      const grantId = randomUUID();
      launchOfGrant.set(grantId, launch);
      const scope = HOOK_TYPES.map((type) => `patient/${type}.rs`)
        .filter((one) => isGrantable(one, mode))
        .join(" ");
      const app = await provider.Client.find(CLIENT_ID);
      if (!app) throw new Error("The app is not registered.");
      const token = new provider.AccessToken({
        client: app,
        accountId: launch.userId,
        grantId,
        gty: "cds-hooks",
        scope,
        expiresIn: HOOK_TOKEN_SECONDS,
      });
      return { token: await token.save(), scope, userId: `Practitioner/${launch.userId}` };
    },
    expireAll: () => liveTokens.deleteWhere(() => true),
    revokeAll: () => launchOfGrant.deleteWhere(() => true),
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
      const found =
        (await provider.AccessToken.find(token)) ?? (await provider.ClientCredentials.find(token));
      if (!found || !liveTokens.get(found.jti)) return undefined;
      const grantId = found.kind === "AccessToken" ? found.grantId : found.jti;
      const launch = launchOfGrant.get(grantId);
      if (!launch) return undefined;
      return {
        scopes: [...found.scopes],
        launch,
        isBackend: found.clientId === BACKEND_ID,
        expire: () => found.destroy(),
        revoke: () => void launchOfGrant.take(grantId),
      };
    },
  };
}
