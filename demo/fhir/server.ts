import { getStatus, isResourceType, OperationOutcomeError } from "@medplum/core";
import { type Call, withFaults } from "../faults";
import { type Exchange, type Handler, segmentsAfter } from "../http";
import { permits, WRITABLE } from "../oauth/scopes";
import type { Access, OAuthServer } from "../oauth/server";
import { PATHS, type Site } from "../site";
import { searchFails } from "../tags";
import { capabilityStatement, smartConfiguration } from "./discovery";
import { createExports, isExportPath } from "./export";
import { createNote } from "./notes";
import { isShared, type Records } from "./records";
import { type Answer, deliver, refusal, UNAUTHENTICATED, wrongMethod } from "./answer";
import { patientsNamed, searchPage } from "./search";

const OTHER_PATIENT = refusal(403, "The token is not for this patient.");

export function createFhirServer(
  site: Site,
  records: Records,
  oauth: OAuthServer,
  { maxPageSize, outsideUrl }: { maxPageSize: number; outsideUrl: string },
): Handler {
  const { mode } = site;
  const publicDocuments = new Map<string, object>([
    ["metadata", capabilityStatement(site)],
    [".well-known/smart-configuration", smartConfiguration(site)],
  ]);

  const bulk = site.backend && createExports(site, records, site.backend);

  const chartOf = ({ launch }: Access) => launch.chart;
  const repositoryFor = (access: Access, type: string) =>
    isShared(type) ? records.shared : chartOf(access)?.repository;

  async function read(access: Access, type: string, id: string): Promise<Answer> {
    const isUser =
      type === "Practitioner" && id === access.launch.userId && access.scopes.includes("fhirUser");
    if (!isUser && !permits(access.scopes, "read", type))
      return refusal(403, `No granted scope reads ${type}.`);
    const repository = repositoryFor(access, type);
    if (!repository || (type === "Patient" && id !== chartOf(access)?.patient.id)) return OTHER_PATIENT;
    return { status: 200, body: await repository.readResource(type, id) };
  }

  async function search(access: Access, type: string, url: URL, pageSize = maxPageSize): Promise<Answer> {
    if (!permits(access.scopes, "search", type)) return refusal(403, `No granted scope searches ${type}.`);
    const repository = repositoryFor(access, type);
    const patient = chartOf(access)?.patient;
    if (!repository || patientsNamed(url).some((id) => id !== patient?.id)) return OTHER_PATIENT;
    if (patient && searchFails(patient, type))
      return refusal(500, `This patient's ${type} search is set to fail.`);
    return searchPage(repository, url, { rules: mode.search, maxPageSize: pageSize, patientId: patient?.id });
  }

  async function create(access: Access, { request }: Exchange): Promise<Answer> {
    if (!permits(access.scopes, "create", WRITABLE))
      return refusal(403, `No granted scope creates ${WRITABLE}.`);
    const { chart, userId } = access.launch;
    return chart ? createNote(request, { site, rules: mode.notes, chart, userId }) : OTHER_PATIENT;
  }

  async function answer(exchange: Exchange): Promise<Answer> {
    const { request, url } = exchange;
    const segments = segmentsAfter(PATHS.fhir, url);
    const path = segments.join("/");
    const token = /^Bearer (\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
    const access = token === undefined ? undefined : await oauth.accessOf(token);
    if (bulk && isExportPath(path)) return bulk(exchange, path, access);

    const allowed = path === WRITABLE ? ["GET", "POST"] : ["GET"];
    if (!allowed.includes(request.method ?? "")) return wrongMethod(allowed);
    const document = publicDocuments.get(path);
    if (document) return { status: 200, body: document };

    if (!access) return UNAUTHENTICATED;

    const [type = "", id, ...rest] = segments;
    if (!isResourceType(type) || mode.absentTypes.includes(type) || rest.length > 0)
      return refusal(404, "The server has nothing at this address.");

    const { faults, events } = access.launch;
    const call = (interaction: string): Call => ({
      action: `${interaction} ${type}`,
      url,
      outsideUrl: outsideUrl + url.pathname + url.search,
      expireToken: access.expire,
      revokeGrant: access.revoke,
      firstSeen(event) {
        const time = events.get(event);
        if (time === undefined) events.set(event, performance.now());
        return time;
      },
    });
    if (request.method === "POST") return withFaults(faults, call("create"), () => create(access, exchange));
    if (id !== undefined) return read(access, type, id);
    return withFaults(faults, call("search"), (pageSize) => search(access, type, url, pageSize));
  }

  return async (exchange) => {
    await deliver(
      exchange,
      await answer(exchange).catch((error: unknown) => {
        if (error instanceof OperationOutcomeError)
          return { status: getStatus(error.outcome), body: error.outcome };
        throw error;
      }),
    );
  };
}
