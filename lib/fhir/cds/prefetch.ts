import { createHash } from "node:crypto";
import { list, object, sourceOf, type Element } from "../chart/elements";
import type { Fetch } from "../search/client";
import { searchesFor, type Wanted } from "../search/searches";
import type { Ehr } from "../smart/ehr";
import { callEhr } from "../smart/http";
import type { Call } from "./call";

/** An EHR waits only a few seconds for cards. */
export const READ_DEADLINE_MS = 3000;

const PLACEHOLDER = "PATIENT_ID";

/** The chart reader's own first requests, so that the two cannot drift apart. */
function requestsFor(wanted: Wanted) {
  const searches = searchesFor(PLACEHOLDER, wanted).map(({ type, query }) => {
    // A key names its filter: data that an EHR prefetched from an older list of codes must not pass for this one.
    const filter = query.split("&").filter((parameter) => !/^(patient=|_)/.test(parameter));
    const digest = createHash("sha256").update(filter.join("&")).digest("hex").slice(0, 8);
    return { key: filter.length > 0 ? type + digest : type, type, path: `${type}?${query}` };
  });
  return [{ key: "Patient", type: "Patient", path: `Patient/${PLACEHOLDER}` }, ...searches];
}

export function prefetchTemplates(wanted: Wanted): Record<string, string> {
  return Object.fromEntries(
    requestsFor(wanted).map(({ key, type, path }) => {
      const include = type.startsWith("Medication") ? `&_include=${type}:medication` : "";
      return [key, path.replace(PLACEHOLDER, "{{context.patientId}}") + include];
    }),
  );
}

/** The EHR as one call shows it: from the prefetch where that answers, and else with the call's token. */
export function fetchFor(ehr: Ehr & Wanted, { prefetch, fhirAuthorization, context }: Call): Fetch {
  const answers = new Map<string, Element | "not-found">();
  for (const { key, type, path } of requestsFor(ehr)) {
    const answer = usable(prefetch?.[key], type);
    if (answer === undefined) continue;
    answers.set(new URL(`${ehr.issuer}/${path.replace(PLACEHOLDER, context.patientId)}`).href, answer);
    // The reader asks for a referenced record unless a page before had it. All of these came at once.
    for (const { resource } of list(object(answer).entry).map(object))
      if (object(resource).resourceType === "Medication")
        answers.set(`${ehr.issuer}/${sourceOf(resource)}`, object(resource));
  }

  return async (url, init) => {
    const answer = answers.get(new URL(url).href);
    if (answer === "not-found") return new Response(null, { status: 404 });
    if (answer) return Response.json(answer);
    if (!fhirAuthorization || !isUnder(url, ehr.issuer)) return new Response(null, { status: 412 });
    const headers = {
      accept: "application/fhir+json",
      authorization: `Bearer ${fhirAuthorization.access_token}`,
    };
    return callEhr(url, { ...init, headers }, READ_DEADLINE_MS);
  };
}

function isUnder(url: string, base: string): boolean {
  const { origin, pathname } = new URL(url);
  return `${origin}${pathname}/`.startsWith(`${base}/`);
}

/** `null` is the specification's "no data". An error, or anything else in its place, says nothing of the chart. */
function usable(value: unknown, type: string): Element | "not-found" | undefined {
  if (value === null) return type === "Patient" ? "not-found" : { resourceType: "Bundle" };
  const resource = object(value);
  return resource.resourceType === (type === "Patient" ? "Patient" : "Bundle") ? resource : undefined;
}
