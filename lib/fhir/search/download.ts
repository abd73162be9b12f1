import type { Gap, Section } from "../../engine/chart";
import type { Item } from "../../engine/network/cohort";
import { list, object, sourceOf, string, type Element } from "../chart/elements";
import { medicationReferenceToFetch } from "../chart/medications";
import { readModelAnswers } from "../chart/model-answers";
import { membersToRead } from "../chart/questionnaires/observations";
import { codeLookup, type CodeLookup } from "../chart/questionnaires/recognise";
import { mayHideInstrument, questionnaireToFetch } from "../chart/questionnaires/responses";
import type { ReadOptions } from "../chart/read-chart";
import { isOnServer, parseReference, withoutVersion } from "../chart/references";
import { isSameJson, isVoid } from "../chart/versions";
import { withClient, type Fault, type Fetch, type Get } from "./client";
import type { Limits } from "./limits";
import { readPages } from "./pages";
import { escape, idQueries, type Search } from "./searches";

export interface Ehr extends Pick<ReadOptions, "codeMap" | "drugCodes" | "items"> {
  readonly baseUrl: string;
  readonly patientId: string;
  readonly fetch: Fetch;
}

/** How one search or read went. It holds no patient data. */
export interface Outcome {
  readonly type: string;
  /** "search", "read", or a search's own label. */
  readonly label: string;
  readonly pages: number;
  readonly records: number;
  readonly ms: number;
  readonly notices: readonly string[];
  readonly faults: readonly Fault[];
  /** Its faults cost the chart nothing. */
  readonly harmless: boolean;
}

/** Runs the searches, and gets the patient and whatever the results refer to. */
export function download(ehr: Ehr, searches: readonly Search[], limits: Limits) {
  const baseUrl = ehr.baseUrl.replace(/\/+$/, "");
  return withClient(ehr.fetch, limits, async (get) => {
    const job = new Download(get, baseUrl, limits, codeLookup(ehr.codeMap), ehr.items ?? []);
    await job.run(ehr.patientId, searches);
    return { baseUrl, resources: job.resources, gaps: job.gaps, outcomes: job.outcomes };
  });
}

type Attempt = Omit<Outcome, "harmless">;

class Download {
  readonly resources: Element[] = [];
  readonly gaps: Gap[] = [];
  readonly outcomes: Outcome[] = [];
  private readonly received = new Map<string, Element>();
  private readonly followed = new Set<string>();
  private readonly followUps: Promise<void>[] = [];
  private readonly members: string[] = [];
  /** By canonical URL: the attempt to get each form, and the responses that wanted it. */
  private readonly forms = new Map<string, { attempt: Promise<Attempt | null>; responses: Element[] }>();
  private searchesByIds = true;

  constructor(
    private readonly get: Get,
    private readonly baseUrl: string,
    private readonly limits: Limits,
    private readonly byCode: CodeLookup,
    private readonly items: readonly Item[],
  ) {}

  async run(patientId: string, searches: readonly Search[]): Promise<void> {
    const start = (wanted: (search: Search) => boolean) =>
      Promise.all(searches.filter(wanted).map((search) => this.searchSection(search)));
    const mayHoldMembers = ({ type, section }: Search) =>
      type === "Observation" && section === "questionnaires";
    await Promise.all([
      this.read("Patient", patientId).then((attempt) => this.report(attempt, "patient")),
      // A panel's members nearly always come with these searches, so only the rest are read one by one.
      start(mayHoldMembers).then(() => this.readMembers()),
      start((search) => !mayHoldMembers(search)),
    ]);
    await Promise.all([...this.followUps, this.reportForms()]);
  }

  private async searchSection(search: Search): Promise<void> {
    const attempt = await this.search(search);
    const isAbsent = search.type === "MedicationStatement" && (await this.isAbsentType(attempt));
    this.report(attempt, isAbsent ? null : search.section);
  }

  /**
   * Epic and Cerner have no MedicationStatement in R4, so they grant no scope for it. A refusal loses
   * records only on a server that has the type, and the server's own CapabilityStatement says which it is.
   */
  private async isAbsentType({ type, pages, faults: [fault] }: Attempt): Promise<boolean> {
    if (pages > 0 || fault?.status === undefined) return false;
    if (fault.status === 404) return true;
    if (![400, 401, 403, 405, 501].includes(fault.status)) return false;
    const reply = await this.get(`${this.baseUrl}/metadata`);
    if (reply.fault) return false;
    const served = list(reply.resource.rest).flatMap((rest) =>
      list(object(rest).resource).map((one) => object(one).type),
    );
    return served.includes("MedicationRequest") && !served.includes(type);
  }

  private async search(
    { type, label = "search", query }: Omit<Search, "section">,
    maxPages = this.limits.pagesPerSearch,
  ): Promise<Attempt> {
    const began = performance.now();
    const notices = new Set<string>();
    let [pages, records] = [0, 0];
    const paging = { get: this.get, baseUrl: this.baseUrl, maxPages };
    const faults = await readPages(`${this.baseUrl}/${type}?${query}`, paging, (page, said) => {
      pages++;
      records += page.length;
      for (const notice of said) notices.add(notice);
      this.receive(page);
    });
    return { type, label, pages, records, notices: [...notices], faults, ms: performance.now() - began };
  }

  private async read(type: string, id: string): Promise<Attempt> {
    const began = performance.now();
    const reply = await this.get(`${this.baseUrl}/${type}/${encodeURIComponent(id)}`);
    const faults: Fault[] = [];
    if (reply.fault) faults.push(reply.fault);
    else if (sourceOf(reply.resource) === `${type}/${id}`) this.receive([reply.resource]);
    else faults.push({ kind: "failed", reason: "returned a different record" });
    const records = 1 - faults.length;
    return {
      type,
      label: "read",
      pages: records,
      records,
      notices: [],
      faults,
      ms: performance.now() - began,
    };
  }

  /** Without a section, nothing was missed. */
  private report(attempt: Attempt, section: Section | null): void {
    this.outcomes.push({ ...attempt, harmless: section === null });
    if (section === null) return;
    const request = attempt.label === "read" ? "read" : "search";
    for (const { kind, reason } of attempt.faults)
      this.gaps.push({ section, kind, detail: `The ${attempt.type} ${request} ${reason}.` });
  }

  private receive(page: readonly Element[]): void {
    // A copy that another search returned is dropped at once, while that is cheap for the garbage collector.
    const resources = page.filter((resource) => {
      if (string(resource.id) === null) return true;
      const source = sourceOf(resource);
      if (isSameJson(resource, this.received.get(source))) return false;
      this.received.set(source, resource);
      return true;
    });
    for (const resource of resources) this.resources.push(resource);
    // Only now, because a page may include the Medication after the order that refers to it.
    const drugs: string[] = [];
    for (const resource of resources) {
      if (isVoid(resource)) continue;
      if (resource.resourceType === "Observation") {
        for (const member of membersToRead(resource, this.byCode)) this.members.push(member);
      } else if (resource.resourceType === "QuestionnaireResponse") this.wantForm(resource);
      else drugs.push(medicationReferenceToFetch(resource) ?? "");
    }
    const ids = this.newIds(drugs, "Medication", "medications");
    if (ids.length > 0) this.followUps.push(this.readMedications(ids));
  }

  /** More than one round of reads is worth a try at searching by id, which not every server can. */
  private async readMedications(ids: readonly string[]): Promise<void> {
    // The search's next page goes into the queue first.
    await Promise.resolve();
    const missing = () => ids.filter((id) => !this.received.has(`Medication/${id}`));
    if (ids.length > this.limits.requestsAtOnce && this.searchesByIds) {
      const searches = idQueries(ids).map((query) =>
        this.search({ type: "Medication", label: "ids", query }, 1),
      );
      for (const attempt of await Promise.all(searches)) this.report(attempt, null);
      if (missing().length === ids.length) this.searchesByIds = false;
    }
    await this.readEach("Medication", missing(), "medications");
  }

  private async readMembers(): Promise<void> {
    while (this.members.length > 0) {
      const ids = this.newIds(this.members.splice(0), "Observation", "questionnaires");
      await this.readEach("Observation", ids, "questionnaires");
    }
  }

  private async readEach(type: string, ids: readonly string[], section: Section): Promise<void> {
    for (const attempt of await Promise.all(ids.map((id) => this.read(type, id))))
      this.report(attempt, section);
  }

  private get context() {
    return { resolve: () => undefined, byCode: this.byCode };
  }

  private wantForm(response: Element): void {
    const canonical = questionnaireToFetch(response, this.context);
    if (canonical === null) return;
    const id = this.localId(withoutVersion(canonical), "Questionnaire");
    const name = id === null ? canonical : `Questionnaire/${id}`;
    const form = this.forms.get(name) ?? { attempt: this.readForm(name, id), responses: [] };
    this.forms.set(name, form);
    form.responses.push(response);
  }

  /** A canonical URL is a name, which is looked up on the EHR and never requested. */
  private async readForm(name: string, id: string | null): Promise<Attempt | null> {
    if (this.received.has(name) || !this.isFirstVisit(name, "Questionnaire", "questionnaires")) return null;
    if (id !== null) return this.read("Questionnaire", id);
    const url = withoutVersion(name);
    const version = name.slice(url.length + 1);
    const query = new URLSearchParams({ url: escape(url), ...(version && { version: escape(version) }) });
    return this.search({ type: "Questionnaire", query: query.toString() });
  }

  /** Nearly every chart holds some other form, such as a travel screen, that says in its own words what it is. */
  private async reportForms(): Promise<void> {
    for (const form of this.forms.values()) {
      const attempt = await form.attempt;
      if (attempt === null) continue;
      // A form need not be on the server that names it.
      const isRefused = attempt.faults.some(({ status }) => status !== 404);
      const isMissed =
        isRefused &&
        form.responses.some(
          (response) => mayHideInstrument(response, this.context) && !this.isTheModels(response),
        );
      this.report(attempt, isMissed ? "questionnaires" : null);
    }
  }

  private isTheModels(response: Element): boolean {
    return readModelAnswers([response], this.items, this.context.resolve).explained.size > 0;
  }

  private newIds(references: readonly string[], type: string, section: Section): string[] {
    return references
      .filter((reference) => !this.received.has(reference))
      .flatMap((reference) => this.localId(reference, type) ?? [])
      .filter(
        (id) => !this.received.has(`${type}/${id}`) && this.isFirstVisit(`${type}/${id}`, type, section),
      );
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
      const detail = `The ${type} reads stopped at the limit of ${references} referenced records.`;
      this.gaps.push({ section, kind: "truncated", detail });
      return false;
    }
    this.followed.add(name);
    return true;
  }
}
