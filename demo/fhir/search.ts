import { getSearchParameter, Operator, parseSearchRequest, splitSearchOnComma } from "@medplum/core";
import type { MemoryRepository } from "@medplum/fhir-router";
import type { Bundle, BundleEntry } from "@medplum/fhirtypes";
import { codings, object } from "../../lib/fhir/chart/elements";
import type { SearchRules } from "../modes/mode";
import { type Answer, refusal } from "./answer";

const PATIENT_PARAMETERS = ["patient", "subject"];

/** The ids of the patients whom a search names. */
export function patientsNamed({ searchParams }: URL): string[] {
  return PATIENT_PARAMETERS.flatMap((name) => [
    ...searchParams.getAll(name),
    ...searchParams.getAll(`${name}:Patient`),
  ])
    .flatMap((list) => list.split(","))
    .map((reference) => reference.replace(/^(.*\/)?Patient\//, ""));
}

interface Paging {
  readonly rules: SearchRules;
  readonly maxPageSize: number;
  readonly patientId: string | undefined;
}

/** One page of a search. The repository holds one patient's records, so the patient needs no matching. */
export async function searchPage(
  repository: MemoryRepository,
  url: URL,
  { rules, maxPageSize, patientId }: Paging,
): Promise<Answer> {
  const request = parseSearchRequest(url);
  const { resourceType, offset = 0, count: asked = rules.pageSize } = request;
  const search = { type: resourceType, parameters: url.searchParams, patientId };
  const objection = rules.objection?.(search);
  if (objection !== undefined) return refusal(400, objection);
  if (!(offset >= 0 && asked >= 0)) return refusal(400, "_count and _offset must be whole numbers.");

  // Medplum matches nothing on a parameter that it does not know, which would read as an empty chart.
  const unknown = request.filters?.find(({ code }) => !getSearchParameter(resourceType, code));
  if (unknown) return refusal(400, `${resourceType} has no search parameter "${unknown.code}".`);

  if (
    request.filters?.some(
      ({ code, operator }) => PATIENT_PARAMETERS.includes(code) && operator !== Operator.EQUALS,
    )
  ) {
    return refusal(400, "The patient parameter takes no modifier.");
  }

  const count = Math.min(asked, maxPageSize);
  const unused = [...PATIENT_PARAMETERS, ...(rules.ignored?.[resourceType] ?? [])];
  const filters = request.filters?.filter(({ code }) => !unused.includes(code)) ?? [];
  const codeLists = filters.filter(
    ({ code, operator }) => resourceType === "Observation" && code === "code" && operator === Operator.EQUALS,
  );
  const candidates = await repository.searchResources({
    resourceType,
    sortRules: request.sortRules,
    filters: filters.filter((filter) => !codeLists.includes(filter)),
  });
  const matches = codeLists.reduce((found, { value }) => withAnyCode(found, value), [...candidates]);
  const total = matches.length;
  const entry: BundleEntry[] = matches.slice(offset, offset + count).map((resource) => ({
    fullUrl: `${url.origin}${url.pathname}/${encodeURIComponent(resource.id)}`,
    resource,
    search: { mode: "match" as const },
  }));

  const issue = rules.notices?.(search, total) ?? [];
  if (issue.length > 0)
    entry.push({ resource: { resourceType: "OperationOutcome", issue }, search: { mode: "outcome" } });

  const link = [{ relation: "self", url: url.href }];
  if (count > 0 && offset + count < total) {
    const next = new URL(url);
    next.searchParams.set("_offset", String(offset + count));
    link.push({ relation: "next", url: next.href });
  }
  const body: Bundle = {
    resourceType: "Bundle",
    type: "searchset",
    total,
    link,
    ...(entry.length > 0 && { entry }),
  };
  return { status: 200, body };
}

/** Medplum parses a token list again for each coding of each record, which is slow for a long list of codes. */
function withAnyCode<Found>(observations: readonly Found[], tokenList: string): Found[] {
  const tokens = new Set(splitSearchOnComma(tokenList));
  return observations.filter((observation) =>
    codings(object(observation).code).some(
      ({ system, code }) =>
        code !== null &&
        [code, `${system ?? ""}|${code}`, `${system ?? ""}|`].some((token) => tokens.has(token)),
    ),
  );
}
