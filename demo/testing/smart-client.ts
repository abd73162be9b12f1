import { createHash, randomUUID } from "node:crypto";

/** Nothing listens here: these helpers read the redirect to the app, and never follow it. */
export const APP_URL = "http://localhost:3000";

export const SCOPE = "launch openid fhirUser online_access patient/*.rs";

/** Opens a chart and takes the launch handle from its frame. `query` is such as "user=2&fault=slow". */
export async function launchHandle(ehr, patientId, query = "") {
  const html = await (await fetch(`${ehr.url}/patients/${encodeURIComponent(patientId)}?${query}`)).text();
  return /launch=([\w-]+)/.exec(html)[1];
}

/** A parameter set to `undefined` is left out. */
export function authorizeRequest(ehr, parameters, appUrl = APP_URL) {
  const verifier = randomUUID() + randomUUID();
  const query = Object.entries({
    response_type: "code",
    client_id: ehr.clientId,
    redirect_uri: `${appUrl}/callback`,
    scope: SCOPE,
    state: randomUUID(),
    aud: ehr.fhirUrl,
    code_challenge: createHash("sha256").update(verifier).digest("base64url"),
    code_challenge_method: "S256",
    ...parameters,
  }).filter(([, value]) => value !== undefined);
  return { url: `${ehr.url}/oauth/authorize?${new URLSearchParams(query)}`, verifier };
}

/** The query that the app's callback would get. */
export async function authorize(ehr, parameters) {
  const { url, verifier } = authorizeRequest(ehr, parameters);
  const response = await fetch(url, { redirect: "manual" });
  return { verifier, ...Object.fromEntries(new URL(response.headers.get("location"), ehr.url).searchParams) };
}

export async function requestToken(ehr, form) {
  const body = new URLSearchParams({ client_id: ehr.clientId, ...form });
  return (await fetch(`${ehr.url}/oauth/token`, { method: "POST", body })).json();
}

export function redeem(ehr, { code, verifier }, appUrl = APP_URL) {
  const redirect_uri = `${appUrl}/callback`;
  return requestToken(ehr, { grant_type: "authorization_code", code, code_verifier: verifier, redirect_uri });
}

/** A whole EHR launch, to the token response. */
export async function launch(ehr, patientId, scope = SCOPE, query = "") {
  return redeem(ehr, await authorize(ehr, { launch: await launchHandle(ehr, patientId, query), scope }));
}

export async function get(ehr, { access_token }, path) {
  const response = await fetch(new URL(path, `${ehr.fhirUrl}/`), {
    headers: { authorization: `Bearer ${access_token}` },
  });
  return { status: response.status, body: await response.json() };
}
