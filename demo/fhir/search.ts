import { getSearchParameter, parseSearchRequest } from "@medplum/core";
import type { MemoryRepository } from "@medplum/fhir-router";
import type { Bundle } from "@medplum/fhirtypes";
import { type Answer, refusal } from "./refusal";

const PATIENT_PARAMETERS = ["patient", "subject"];

/** The ids of the patients whom a search names. */
export function patientsNamed({ searchParams }: URL): string[] {
  return PATIENT_PARAMETERS.flatMap((name) => searchParams.getAll(name))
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

  const count = Math.min(asked, pageSize);
  const filters = request.filters?.filter(({ code }) => !PATIENT_PARAMETERS.includes(code));
  const { entry, total = 0 } = await repository.search({ ...request, filters, offset, count });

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
    entry: entry?.map(({ resource }) => ({
      fullUrl: `${url.origin}${url.pathname}/${encodeURIComponent(resource?.id ?? "")}`,
      resource,
      search: { mode: "match" },
    })),
  };
  return { status: 200, body };
}
