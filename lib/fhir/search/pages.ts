import { codings, list, number, object, string, type Element } from "../chart/elements";
import { lossesIn } from "../chart/notices";
import type { Fault, Get } from "./client";

export interface Paging {
  readonly get: Get;
  readonly baseUrl: string;
  readonly maxPages: number;
}

/** Hands over each page's resources as it arrives, and returns whatever kept the search from being whole. */
export async function readPages(
  firstUrl: string,
  { get, baseUrl, maxPages }: Paging,
  onPage: (resources: readonly Element[], notices: readonly string[]) => void,
): Promise<Fault[]> {
  const faults: Fault[] = [];
  const cutShort = (reason: string): Fault[] => [...faults, { kind: "truncated", reason }];
  const visited = new Set<string>();
  let received = 0;

  for (let url = new URL(firstUrl).href; ;) {
    visited.add(url);
    const reply = await get(url);
    if (reply.fault) {
      const { kind, reason } = reply.fault;
      return [
        ...faults,
        visited.size === 1 ? reply.fault : { kind, reason: `${reason} after its first page` },
      ];
    }
    const { resourceType, entry, link, total } = reply.resource;
    if (resourceType !== "Bundle")
      return [...faults, { kind: "failed", reason: "returned no list of results" }];

    const entries = list(entry).map((element) => object(object(element).resource));
    const outcomes = entries.filter((resource) => resource.resourceType === "OperationOutcome");
    const resources = entries.filter(
      (resource) => string(resource.resourceType) !== null && resource.resourceType !== "OperationOutcome",
    );
    const issues = outcomes.flatMap(({ issue }) => list(issue).map(object));
    faults.push(...lossesIn(issues));
    if (outcomes.length + resources.length < entries.length) {
      faults.push({ kind: "unreadable", reason: "returned an entry that is no resource" });
    }
    received += resources.length;
    onPage(resources, issues.map(noticeOf));

    const next = list(link)
      .map(object)
      .find(({ relation }) => relation === "next");
    if (next === undefined) {
      // Some servers count their notices in the total.
      const isShort = received + outcomes.length < (number(total) ?? 0);
      return isShort ? cutShort("returned fewer records than it counted") : faults;
    }
    const nextUrl = underBase(string(next.url), url, baseUrl);
    if (nextUrl === null)
      return cutShort("links its next page outside the EHR's address, so it was not followed");
    if (visited.has(nextUrl)) return cutShort("links back to a page that was already read");
    if (visited.size >= maxPages) return cutShort(`was stopped after ${maxPages} pages`);
    url = nextUrl;
  }
}

/** "warning processing 4119". Only codes, since a notice's text may speak of the patient. */
function noticeOf({ severity, code, details }: Element): string {
  const codes = [severity, code, ...codings(details).map((coding) => coding.code)];
  return codes.filter((one) => typeof one === "string" && /^[\w-]{1,30}$/.test(one)).join(" ");
}

/** The token goes with every request, so a link must stay on the same origin and under the same path. */
function underBase(link: string | null, from: string, baseUrl: string): string | null {
  if (link === null || !URL.canParse(link, from)) return null;
  const url = new URL(link, from);
  const base = new URL(`${baseUrl}/`);
  const isPlain = url.username === "" && url.password === "" && !/\.\.(%2f|%5c|;)/i.test(url.pathname);
  url.hash = "";
  return isPlain && url.origin === base.origin && `${url.pathname}/`.startsWith(base.pathname)
    ? url.href
    : null;
}
