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
export function authorizeRequest(ehr, parameters, appUrl = ehr.appUrl) {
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

export function redeem(ehr, { code, verifier }, appUrl = ehr.appUrl) {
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

/** Names each type, so that every mode grants it. */
export const NAMED_SCOPE = [
  "launch openid fhirUser online_access patient/DocumentReference.crs",
  ..."Patient Observation QuestionnaireResponse Questionnaire MedicationStatement MedicationRequest Medication Condition AllergyIntolerance Binary"
    .split(" ")
    .map((type) => `patient/${type}.rs`),
].join(" ");

/** The resources on the first page of a search, notices included. */
export async function found(ehr, tokens, path) {
  return ((await get(ehr, tokens, path)).body.entry ?? []).map(({ resource }) => resource);
}

/** A note that every mode accepts from the first user. */
export function noteFor({ patient, encounter }, text = "Seen today.") {
  const attachment = {
    contentType: "text/plain;charset=utf-8",
    title: "Assessment",
    data: Buffer.from(text).toString("base64"),
  };
  return {
    resourceType: "DocumentReference",
    identifier: [{ system: "urn:example:note", value: randomUUID() }],
    status: "current",
    docStatus: "final",
    type: { coding: [{ system: "http://loinc.org", code: "11506-3" }] },
    subject: { reference: `Patient/${patient}` },
    author: [{ reference: "Practitioner/demo-clinician" }],
    content: [{ attachment }],
    context: {
      encounter: [{ reference: `Encounter/${encounter}` }],
      period: { end: "2026-03-10T15:00:00Z" },
    },
  };
}

export async function post(ehr, { access_token }, note, headers = {}) {
  const response = await fetch(`${ehr.fhirUrl}/DocumentReference`, {
    method: "POST",
    headers: { authorization: `Bearer ${access_token}`, "content-type": "application/fhir+json", ...headers },
    body: typeof note === "string" ? note : JSON.stringify(note),
  });
  return { status: response.status, location: response.headers.get("location"), text: await response.text() };
}
