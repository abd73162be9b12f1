import { getStatus, isResourceType, OperationOutcomeError } from "@medplum/core";
import { type Exchange, type Handler, segmentsAfter, send } from "../http";
import { permits } from "../oauth/scopes";
import type { Access, OAuthServer } from "../oauth/server";
import { PATHS, type Site } from "../site";
import { searchFails } from "../tags";
import { capabilityStatement, smartConfiguration } from "./discovery";
import { CLINICIAN, isShared, type Records } from "./records";
import { type Answer, refusal } from "./refusal";
import { patientsNamed, searchPage } from "./search";

const OTHER_PATIENT = refusal(403, "The token is not for this patient.");

export function createFhirServer(
  site: Site,
  records: Records,
  oauth: OAuthServer,
  pageSize: number,
): Handler {
  const publicDocuments = new Map<string, object>([
    ["metadata", capabilityStatement(site)],
    [".well-known/smart-configuration", smartConfiguration(site)],
  ]);

  const chartOf = ({ patientId }: Access) =>
    patientId === undefined ? undefined : records.charts.get(patientId);
  const repositoryFor = (access: Access, type: string) =>
    isShared(type) ? records.shared : chartOf(access)?.repository;

  async function read(access: Access, type: string, id: string): Promise<Answer> {
    const isUser =
      type === CLINICIAN.resourceType && id === CLINICIAN.id && access.scopes.includes("fhirUser");
    if (!isUser && !permits(access.scopes, "read", type))
      return refusal(403, `No granted scope reads ${type}.`);
    const repository = repositoryFor(access, type);
    if (!repository || (type === "Patient" && id !== access.patientId)) return OTHER_PATIENT;
    return { status: 200, body: await repository.readResource(type, id) };
  }

  async function search(access: Access, type: string, url: URL): Promise<Answer> {
    if (!permits(access.scopes, "search", type)) return refusal(403, `No granted scope searches ${type}.`);
    const repository = repositoryFor(access, type);
    if (!repository || patientsNamed(url).some((id) => id !== access.patientId)) return OTHER_PATIENT;
    const patient = chartOf(access)?.patient;
    if (patient && searchFails(patient, type))
      return refusal(500, `This patient's ${type} search is set to fail.`);
    return searchPage(repository, url, pageSize);
  }

  async function answer({ request, url }: Exchange): Promise<Answer> {
    if (request.method !== "GET") return refusal(405, "The demo EHR is read-only.");
    const segments = segmentsAfter(PATHS.fhir, url);
    const document = publicDocuments.get(segments.join("/"));
    if (document) return { status: 200, body: document };

    const token = /^Bearer (\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
    const access = token === undefined ? undefined : await oauth.accessOf(token);
    if (!access) return refusal(401, "The bearer token is missing, unknown or expired.");

    const [type = "", id, ...rest] = segments;
    if (!isResourceType(type) || rest.length > 0)
      return refusal(404, "The server has nothing at this address.");
    return id === undefined ? search(access, type, url) : read(access, type, id);
  }

  return async (exchange) => {
    const { status, body } = await answer(exchange).catch((error: unknown) => {
      if (error instanceof OperationOutcomeError)
        return { status: getStatus(error.outcome), body: error.outcome };
      throw error;
    });
    const json = JSON.stringify(body);
    await exchange.due();
    if (status === 401) exchange.response.setHeader("WWW-Authenticate", "Bearer");
    if (status === 405) exchange.response.setHeader("Allow", "GET");
    send(
      exchange.response,
      status,
      "resourceType" in body ? "application/fhir+json" : "application/json",
      json,
    );
  };
}
