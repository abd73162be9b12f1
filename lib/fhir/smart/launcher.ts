import type { JSONWebKeySet } from "jose";
import { z } from "zod";
import { cookieThatDropsPages, createBrowserBinding, isOwnPost, randomToken } from "./browser";
import { publicKeySet } from "./client-authentication";
import { createDiscovery, type AuthServer } from "./discovery";
import type { Ehr } from "./ehr";
import { authorizationRequest, codeGrant, flowSchema } from "./fhirclient";
import { loadKeys, verifiedUser } from "./identity";
import { failed, type Failure, type LaunchProblem } from "./problem";
import { createRenewal } from "./renewal";
import { revokeTokens } from "./revocation";
import { openSession, type Session } from "./session";
import { parseSession, readSession, type SessionRecord } from "./session-record";
import type { LaunchStorage } from "./storage";
import { requestTokens } from "./tokens";
import { canonicalBase } from "./urls";

export type { AuthServer, LaunchProblem, Session };

export type Outcome = { readonly kind: "redirect"; readonly response: Response } | Failure;

export type Launcher = {
  /** GET /launch. With `iss` and `launch` it is an EHR launch; with `iss` alone, a standalone one. */
  begin(request: Request): Promise<Outcome>;
  /** GET /callback. Success redirects to /chart/<handle>. */
  complete(request: Request): Promise<Outcome>;
  /** Null if the session is unknown, another browser's, past a limit, or out of tokens. Resets the idle limit. */
  session(handle: string, cookieHeader: string | null): Promise<Session | null>;
  /** POST /chart/<handle>/sign-out. Ends this browser's sessions and redirects, or answers 403 to another site. */
  signOut(handle: string, request: Request): Promise<Response>;
  /** What the EHR publishes about its sign-in, as launches see it. */
  discover(ehr: Ehr): Promise<AuthServer | Failure>;
  /** The public keys of every `private_key_jwt` client. */
  jwks(): Promise<JSONWebKeySet>;
};

type LauncherOptions = {
  /** An origin. Every URL is built from it; a request's own host is never read. */
  readonly publicUrl: string;
  readonly ehrs: readonly Ehr[];
  readonly sessionLimits: { readonly idleMinutes: number; readonly absoluteMinutes: number };
  readonly storage: LaunchStorage;
  /** How long one call may take, to the authorization server and to the FHIR server. */
  readonly timeouts?: { readonly authMs: number; readonly fhirMs: number };
};

const MINUTE_MS = 60_000;

/** Time enough to sign in and choose a patient. */
const LAUNCH_MS = 10 * MINUTE_MS;

const pendingLaunch = z.object({ browser: z.string(), flow: flowSchema });

/** FHIR's id characters, with no length limit (Epic's are longer), and never a path such as "..". */
const FHIR_ID = /^(?!\.+$)[\w.-]+$/;

function redirect(location: string, headers: Record<string, string> = {}): Response {
  return new Response(null, {
    status: 303,
    headers: { ...headers, location, "cache-control": "no-store", "referrer-policy": "no-referrer" },
  });
}

/** RFC 6749 4.1.2.1. The EHR's own description is dropped: anyone can put text in that URL. */
function problemOf(oauthError: string): LaunchProblem {
  if (oauthError === "access_denied") return "access-denied";
  return ["server_error", "temporarily_unavailable"].includes(oauthError) ? "ehr-unreachable" : "ehr-refused";
}

export function createLauncher(options: LauncherOptions): Launcher {
  const { publicUrl, ehrs, sessionLimits, storage, timeouts = { authMs: 10_000, fhirMs: 30_000 } } = options;
  const discover = createDiscovery(timeouts.authMs);
  const renew = createRenewal(storage, timeouts.authMs);
  const browsers = createBrowserBinding(publicUrl);

  const ehrAt = (issuer: string) => ehrs.find((ehr) => ehr.issuer === canonicalBase(issuer));
  const idleExpiry = ({ endsAt }: SessionRecord) =>
    Math.min(Date.now() + Math.round(sessionLimits.idleMinutes * MINUTE_MS), endsAt);

  async function ownSession(handle: string, cookieHeader: string | null) {
    const stored = await readSession(storage, handle);
    return stored && browsers.proven(cookieHeader).includes(stored.record.browser) ? stored : null;
  }

  /** True if there were any. */
  async function endSessions(inBrowsers: readonly string[], exceptOwner?: string): Promise<boolean> {
    const ended = await storage.sessions.takeFrom(inBrowsers, exceptOwner);
    for (const value of ended) {
      const record = parseSession(value);
      const ehr = record && ehrAt(record.issuer);
      // Our copy is gone, so nobody waits on a slow EHR with a patient still on screen.
      if (ehr) void revokeTokens(ehr, record, timeouts.authMs);
    }
    return ended.length > 0;
  }

  async function redeem(
    { browser, flow }: z.infer<typeof pendingLaunch>,
    query: URLSearchParams,
  ): Promise<{ kind: "redeemed"; record: SessionRecord } | Failure> {
    const error = query.get("error");
    if (error !== null) return failed(problemOf(error));
    const code = query.get("code");
    if (!code) return failed("bad-token");
    const ehr = ehrAt(flow.serverUrl);
    if (!ehr) return failed("unknown-issuer");
    const server = await discover(ehr);
    if (server.kind === "failed") return server;
    const { identity } = server;

    // RFC 9207: a code that one server issued must not be handed to another.
    const answeredBy = query.get("iss");
    if (answeredBy !== null && identity && answeredBy !== identity.issuer && ehrAt(answeredBy) !== ehr) {
      return failed("bad-token");
    }

    const client = { ehr, tokenUrl: flow.tokenUri, timeoutMs: timeouts.authMs };
    const [reply, hasKeys] = await Promise.all([
      requestTokens(client, await codeGrant(flow, code), { scopes: flow.scope.split(" "), refresh: null }),
      loadKeys(identity),
    ]);
    if (reply.kind === "failed") return reply;
    const { tokens, patientId, encounterId, idToken } = reply;

    let user = null;
    if (identity && (idToken !== undefined || tokens.scopes.includes("openid"))) {
      if (!hasKeys) return failed("ehr-unreachable");
      user = await verifiedUser(idToken ?? "", identity, ehr);
      if (user === null) return failed("bad-token");
    }
    if (patientId === undefined) return failed("no-patient");
    if (!FHIR_ID.test(patientId)) return failed("bad-token");

    const endsAt = Date.now() + Math.round(sessionLimits.absoluteMinutes * MINUTE_MS);
    const record = {
      issuer: ehr.issuer,
      tokenUrl: flow.tokenUri,
      revocationUrl: server.revocationUrl,
      browser,
      patientId,
      encounterId: encounterId !== undefined && FHIR_ID.test(encounterId) ? encounterId : null,
      user,
      endsAt,
      tokens,
    };
    return { kind: "redeemed", record };
  }

  return {
    async begin(request) {
      const query = new URL(request.url).searchParams;
      const issuer = query.get("iss");
      if (!issuer) return failed("missing-issuer");
      const ehr = ehrAt(issuer);
      if (!ehr) return failed("unknown-issuer");
      const server = await discover(ehr);
      if (server.kind === "failed") return server;
      // The keys arrive while the user is away at the EHR.
      void loadKeys(server.identity);

      const state = randomToken();
      const launch = query.getAll("launch").find(Boolean);
      const redirectUri = `${publicUrl}/callback`;
      const { url, flow } = await authorizationRequest({ ehr, server, redirectUri, state, launch });
      const { browser, headers } = browsers.identify(request.headers.get("cookie"));
      await storage.launches.create(state, JSON.stringify({ browser, flow }), Date.now() + LAUNCH_MS);
      return { kind: "redirect", response: redirect(url, headers) };
    },

    async complete(request) {
      const query = new URL(request.url).searchParams;
      const stored = await storage.launches.take(query.get("state") ?? "");
      const { data: launch } = pendingLaunch.safeParse(JSON.parse(stored ?? "null"));
      if (!launch) return failed("launch-expired");
      const proven = browsers.proven(request.headers.get("cookie"));
      if (!proven.includes(launch.browser)) return failed("cookie-blocked");

      const result = await redeem(launch, query);
      if (result.kind === "failed") return result;
      const handle = randomToken();
      const { record } = result;
      const owner = JSON.stringify([record.issuer, record.user]);
      await storage.sessions.create(handle, JSON.stringify(record), idleExpiry(record), {
        browser: record.browser,
        owner,
      });
      // Someone else now has this browser and its history. Done second, so of two racing users both can't stay.
      const headers = (await endSessions(proven, owner))
        ? { "set-cookie": cookieThatDropsPages() }
        : undefined;
      return { kind: "redirect", response: redirect(`${publicUrl}/chart/${handle}`, headers) };
    },

    async session(handle, cookieHeader) {
      const stored = await ownSession(handle, cookieHeader);
      const ehr = stored && ehrAt(stored.record.issuer);
      if (!ehr) return null;
      const session = await openSession({ ehr, handle, storage, renew, timeoutMs: timeouts.fhirMs }, stored);
      if (session) await storage.sessions.extend(handle, idleExpiry(stored.record));
      return session;
    },

    async signOut(handle, request) {
      if (!isOwnPost(request, publicUrl))
        return new Response("Sign out from the app's own page.", { status: 403 });
      const cookies = request.headers.get("cookie");
      // All of them: the history holds the addresses of the charts opened earlier.
      if (await ownSession(handle, cookies)) await endSessions(browsers.proven(cookies));
      return redirect(`${publicUrl}/signed-out`, { "set-cookie": cookieThatDropsPages() });
    },

    discover,
    jwks: () => publicKeySet(ehrs),
  };
}
