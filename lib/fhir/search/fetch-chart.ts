import type { Chart, Gap, Section } from "../../engine/chart";
import type { DrugCodes } from "../../engine/drugs/dictionary";
import type { CodeMap } from "../chart/code-map";
import { sourceOf, string, type Element } from "../chart/elements";
import { medicationReferenceToFetch } from "../chart/medications";
import { membersToRead } from "../chart/questionnaires/observations";
import { codeLookup, type CodeLookup } from "../chart/questionnaires/recognise";
import { questionnaireToFetch } from "../chart/questionnaires/responses";
import { readChart } from "../chart/read-chart";
import { isOnServer, parseReference, withoutVersion } from "../chart/references";
import { isVoid } from "../chart/versions";
import { withClient, type Fault, type Fetch, type Get } from "./client";
import { LIMITS, type Limits } from "./limits";
import { readPages } from "./pages";
import { escape, searchesFor, type Search } from "./searches";

export interface Ehr {
  readonly baseUrl: string;
  readonly patientId: string;
  readonly fetch: Fetch;
  readonly codeMap?: CodeMap;
  readonly drugCodes?: DrugCodes;
}

/**
 * Reads a chart in two rounds of requests: every search at once, then what their results refer to.
 * A fault of the EHR's never throws: it is a gap in its section, and what could be read is kept.
 */
export async function fetchChart(ehr: Ehr, limits: Limits = LIMITS): Promise<Chart> {
  const { patientId, codeMap, drugCodes } = ehr;
  const baseUrl = ehr.baseUrl.replace(/\/+$/, "");
  const { resources, gaps } = await withClient(ehr.fetch, limits, async (get) => {
    const download = new Download(get, baseUrl, limits, codeLookup(codeMap));
    await download.run(patientId, searchesFor(patientId, codeMap));
    return download;
  });
  return readChart(resources, { patientId, baseUrl, gaps, codeMap, drugCodes });
}

class Download {
  readonly resources: Element[] = [];
  readonly gaps: Gap[] = [];
  private readonly received = new Set<string>();
  private readonly followed = new Set<string>();
  private readonly followUps: Promise<void>[] = [];
  private readonly members: string[] = [];

  constructor(
    private readonly get: Get,
    private readonly baseUrl: string,
    private readonly limits: Limits,
    private readonly byCode: CodeLookup,
  ) {}

  async run(patientId: string, searches: readonly Search[]): Promise<void> {
    const start = (wanted: (search: Search) => boolean) =>
      Promise.all(searches.filter(wanted).map((search) => this.search(search)));
    const mayHoldMembers = ({ type, section }: Search) =>
      type === "Observation" && section === "questionnaires";
    await Promise.all([
      this.read("Patient", patientId, "patient"),
      // A panel's members nearly always come with these searches, so only the rest are read one by one.
      start(mayHoldMembers).then(() => this.readMembers()),
      start((search) => !mayHoldMembers(search)),
    ]);
    await Promise.all(this.followUps);
  }

  private async search({ type, section, query }: Search): Promise<void> {
    const paging = { get: this.get, baseUrl: this.baseUrl, maxPages: this.limits.pagesPerSearch };
    const faults = await readPages(`${this.baseUrl}/${type}?${query}`, paging, (page) => this.receive(page));
    for (const fault of faults) this.report(section, type, "search", fault);
  }

  private async read(type: string, id: string, section: Section): Promise<void> {
    const reply = await this.get(`${this.baseUrl}/${type}/${encodeURIComponent(id)}`);
    if (reply.fault) this.report(section, type, "read", reply.fault);
    else if (sourceOf(reply.resource) === `${type}/${id}`) this.receive([reply.resource]);
    else this.report(section, type, "read", { kind: "failed", reason: "returned a different record" });
  }

  private report(section: Section, type: string, request: string, { kind, reason, status }: Fault): void {
    // Epic and Cerner have no MedicationStatement in R4, and a form need not be on the server that names it.
    if (status === 404 && (type === "MedicationStatement" || type === "Questionnaire")) return;
    this.gaps.push({ section, kind, detail: `The ${type} ${request} ${reason}.` });
  }

  private receive(resources: readonly Element[]): void {
    for (const resource of resources) {
      this.resources.push(resource);
      if (string(resource.id) !== null) this.received.add(sourceOf(resource));
    }
    // Only now, because a page may include the Medication after the order that refers to it.
    for (const resource of resources) {
      if (isVoid(resource)) continue;
      if (resource.resourceType === "Observation") {
        for (const member of membersToRead(resource, this.byCode)) this.members.push(member);
      } else if (resource.resourceType === "QuestionnaireResponse") {
        const canonical = questionnaireToFetch(resource, { resolve: () => undefined, byCode: this.byCode });
        if (canonical !== null) this.followUps.push(this.readQuestionnaire(canonical));
      } else {
        const reference = medicationReferenceToFetch(resource);
        if (reference !== null) this.followUps.push(this.follow(reference, "Medication", "medications"));
      }
    }
  }

  private async readMembers(): Promise<void> {
    while (this.members.length > 0) {
      const members = this.members.splice(0);
      await Promise.all(members.map((member) => this.follow(member, "Observation", "questionnaires")));
    }
  }

  /** A canonical URL is a name, which is looked up on the EHR and never requested. */
  private async readQuestionnaire(canonical: string): Promise<void> {
    const url = withoutVersion(canonical);
    if (this.localId(url, "Questionnaire") !== null)
      return this.follow(url, "Questionnaire", "questionnaires");
    if (!this.isFirstVisit(canonical, "Questionnaire", "questionnaires")) return;
    const version = canonical.slice(url.length + 1);
    const query = new URLSearchParams({ url: escape(url), ...(version && { version: escape(version) }) });
    await this.search({ type: "Questionnaire", section: "questionnaires", query: query.toString() });
  }

  private async follow(reference: string, type: string, section: Section): Promise<void> {
    const id = this.localId(reference, type);
    if (id === null || this.received.has(`${type}/${id}`)) return;
    if (this.isFirstVisit(`${type}/${id}`, type, section)) await this.read(type, id, section);
  }

  private localId(text: string, type: string): string | null {
    const reference = parseReference(text);
    if (reference?.type !== type || !isOnServer(reference, this.baseUrl)) return null;
    // An id of dots alone would be read as a step in the path.
    return /^[\w.~-]+$/.test(reference.id) && !/^\.+$/.test(reference.id) ? reference.id : null;
  }

  private isFirstVisit(name: string, type: string, section: Section): boolean {
    if (this.followed.has(name)) return false;
    const { references } = this.limits;
    if (this.followed.size >= references) {
      const reason = `stopped at the limit of ${references} referenced records`;
      this.report(section, type, "reads", { kind: "truncated", reason });
      return false;
    }
    this.followed.add(name);
    return true;
  }
}
