import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { createLocalJWKSet, exportJWK, generateKeyPair, jwtVerify, SignJWT } from "jose";
import { onTestFinished } from "vitest";

export const CLIENT_ID = "atlas";
export const DISCOVERY = "/fhir/.well-known/smart-configuration";

/** A route that never answers. */
export const hang = () => new Promise(() => undefined);

export const status =
  (code, headers = {}) =>
  () =>
    new Response(null, { status: code, headers });

/** A loopback server for one test. `requests` records all that reached it. */
export async function startServer(answer) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const { pathname: path, searchParams: query } = new URL(incoming.url, url);
    const body = await text(incoming);
    const request = {
      method: incoming.method,
      body,
      path,
      query,
      headers: incoming.headers,
      form: new URLSearchParams(body),
    };
    requests.push(request);
    const response = await answer(request, outgoing);
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => server.close().closeAllConnections());
  return { url, requests };
}

export async function newSigningKey() {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const kid = randomUUID();
  return { kid, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
}

/**
 * A strict EHR: it checks PKCE and the client's credentials, and revokes a grant whose refresh token
 * comes twice. Its `launch` parameter is the patient's id. A test bends it through its fields.
 */
export async function startMockEhr() {
  const codes = new Map();
  const refreshTokens = new Map();
  const assertionIds = new Set();

  async function isClient({ headers, form }) {
    if (ehr.clientSecret) {
      const pair = atob(headers.authorization?.replace("Basic ", "") ?? "").split(":");
      const [id, secret] = pair.map((half) => new URLSearchParams(`v=${half}`).get("v"));
      return id === CLIENT_ID && secret === ehr.clientSecret && !form.has("client_id");
    }
    if (!ehr.clientKeys) return form.get("client_id") === CLIENT_ID;
    const expected = { issuer: CLIENT_ID, subject: CLIENT_ID, audience: `${url}/token`, typ: "JWT" };
    const verified = await jwtVerify(form.get("client_assertion"), createLocalJWKSet(ehr.clientKeys), {
      ...expected,
      algorithms: ["RS384", "ES384"],
      requiredClaims: ["jti", "exp"],
    }).catch(() => null);
    if (!verified || assertionIds.has(verified.payload.jti)) return false;
    assertionIds.add(verified.payload.jti);
    return (
      verified.payload.exp <= Date.now() / 1000 + 300 &&
      form.get("client_assertion_type") === "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
    );
  }

  function grantFor(form) {
    if (form.get("grant_type") === "refresh_token") {
      const grant = refreshTokens.get(form.get("refresh_token"));
      if (grant && grant.refresh !== form.get("refresh_token")) grant.revoked = true;
      return grant?.revoked ? undefined : grant;
    }
    const query = codes.get(form.get("code"));
    codes.delete(form.get("code"));
    const challenge = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    const valid =
      query?.get("code_challenge") === challenge && query.get("redirect_uri") === form.get("redirect_uri");
    return valid ? { patient: query.get("launch") ?? "picked", scope: query.get("scope") } : undefined;
  }

  const standard = {
    [DISCOVERY]: () =>
      Response.json({
        issuer: url,
        jwks_uri: `${url}/keys`,
        authorization_endpoint: `${url}/authorize`,
        token_endpoint: `${url}/token`,
        code_challenge_methods_supported: ["S256"],
        ...ehr.discovery,
      }),
    "/.well-known/openid-configuration": () => Response.json({ issuer: url, jwks_uri: `${url}/keys` }),
    "/keys": () => Response.json({ keys: [ehr.key.jwk] }),
    "/authorize": ({ query }) => {
      // Codes are opaque, and real ones hold characters that a form must escape.
      const code = `${randomUUID()}+/=&%`;
      codes.set(code, query);
      return Response.redirect(
        `${query.get("redirect_uri")}?${new URLSearchParams({ code, state: query.get("state") })}`,
      );
    },
    "/token": async (request) => {
      if (!(await isClient(request))) return Response.json({ error: "invalid_client" }, { status: 401 });
      const grant = grantFor(request.form);
      if (!grant) return Response.json({ error: "invalid_grant" }, { status: 400 });
      const access = `access-${randomUUID()}`;
      ehr.accessTokens.set(access, grant);
      if (ehr.rotatesRefreshTokens || !grant.refresh) grant.refresh = `refresh-${randomUUID()}`;
      refreshTokens.set(grant.refresh, grant);
      const body = {
        access_token: access,
        token_type: "Bearer",
        expires_in: 570,
        refresh_token: grant.refresh,
        scope: grant.scope,
        patient: grant.patient,
        id_token: await ehr.idToken(),
        ...ehr.tokenResponse,
      };
      return Response.json(body);
    },
    "/revoke": async (request) => {
      if (!(await isClient(request))) return new Response(null, { status: 401 });
      ehr.accessTokens.delete(request.form.get("token"));
      if (refreshTokens.delete(request.form.get("token"))) ehr.revokedRefreshTokens++;
      return new Response(null);
    },
    fhir: ({ headers }) => {
      const grant = ehr.accessTokens.get(headers.authorization?.replace("Bearer ", ""));
      if (!grant || grant.revoked) return new Response(null, { status: 401 });
      return Response.json({ resourceType: "Patient", id: grant.patient });
    },
  };

  const { url, requests } = await startServer((request, outgoing) => {
    const route = request.path in standard ? request.path : "fhir";
    return (ehr.routes[route] ?? standard[route])(request, outgoing);
  });

  const ehr = {
    url,
    fhirUrl: `${url}/fhir`,
    requests,
    standard,
    routes: {},
    discovery: {},
    tokenResponse: {},
    claims: {},
    rotatesRefreshTokens: true,
    revokedRefreshTokens: 0,
    accessTokens: new Map(),
    key: await newSigningKey(),
    count: (path) => requests.filter((request) => request.path === path).length,
    refreshes: () => requests.filter(({ form }) => form.get("grant_type") === "refresh_token").length,
    idToken({ kid, privateKey } = ehr.key, alg = "ES256") {
      const iat = Math.floor(Date.now() / 1000);
      const claims = {
        iss: url,
        aud: CLIENT_ID,
        sub: "u7",
        fhirUser: `${url}/fhir/Practitioner/7`,
        iat,
        exp: iat + 300,
      };
      return new SignJWT({ ...claims, ...ehr.claims }).setProtectedHeader({ alg, kid }).sign(privateKey);
    },
  };
  return ehr;
}
