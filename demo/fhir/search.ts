import { getSearchParameter, Operator, parseSearchRequest, splitSearchOnComma } from "@medplum/core";
import type { MemoryRepository } from "@medplum/fhir-router";
import type { Bundle } from "@medplum/fhirtypes";
import { codings, object } from "../../lib/fhir/chart/elements";
import { type Answer, refusal } from "./refusal";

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

/** One page of a search. The repository holds one patient's records, so the patient needs no matching. */
export async function searchPage(repository: MemoryRepository, url: URL, pageSize: number): Promise<Answer> {
  const request = parseSearchRequest(url);
  const { resourceType, offset = 0, count: asked = pageSize } = request;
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

  const count = Math.min(asked, pageSize);
  const filters = request.filters?.filter(({ code }) => !PATIENT_PARAMETERS.includes(code)) ?? [];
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
  const entry = matches.slice(offset, offset + count).map((resource) => ({
    fullUrl: `${url.origin}${url.pathname}/${encodeURIComponent(resource.id)}`,
    resource,
    search: { mode: "match" as const },
  }));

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
