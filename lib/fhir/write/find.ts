import { list, object, string, type Element } from "../chart/elements";
import { ownership } from "../chart/subjects";
import { withClient, type Get } from "../search/client";
import { LIMITS } from "../search/limits";
import { readPages } from "../search/pages";
import type { Session } from "../smart/launcher";
import { grants } from "../smart/scopes";
import { noteType, TITLE, type Note } from "./document";

const SEARCH_LIMITS = { ...LIMITS, deadlineMs: 10_000 };
const MAX_TEXTS_READ = 20;

/** Wide enough for an EHR that gives a day alone, or its local time as UTC. */
const CLOCK_MARGIN_MS = 48 * 3_600_000;

export type Sighting =
  | { readonly kind: "found"; readonly documentId: string | null }
  | { readonly kind: "absent" }
  | { readonly kind: "cannot-tell"; readonly reason: string };

/** `absent` takes a whole search in which every note of this type is plainly another one. */
export function findNote(session: Session, note: Note): Promise<Sighting> {
  return withClient(session.fetch, SEARCH_LIMITS, async (get) => {
    const { documents, fault } = await searchNotes(session, get);
    const isOurs = (text: string | null) => text?.includes(note.reference) ?? false;
    const found = ({ id }: Element): Sighting => ({ kind: "found", documentId: string(id) });

    const ours = documents.find((each) => [...titles(each), inlineText(attachments(each))].some(isOurs));
    if (ours) return found(ours);

    const doubtful = documents.filter((each) => !isAnother(each, note));
    const readable = grants(session.scopes, "Binary", "r") ? doubtful.slice(0, MAX_TEXTS_READ) : [];
    const texts = await Promise.all(readable.map((each) => linkedText(each, get)));
    const byText = readable[texts.findIndex(isOurs)];
    if (byText) return found(byText);

    if (fault) return { kind: "cannot-tell", reason: `The search for it ${fault.reason}.` };
    return texts.filter((text) => text !== null).length === doubtful.length
      ? { kind: "absent" }
      : { kind: "cannot-tell", reason: "The chart has a recent note whose text this app cannot read." };
  });
}

async function searchNotes(session: Session, get: Get) {
  const { ehr, patientId } = session;
  const { system, code } = noteType(session);
  const query = new URLSearchParams({ patient: patientId, type: `${system}|${code}` });
  const results: Element[] = [];
  const [fault] = await readPages(
    `${ehr.issuer}/DocumentReference?${query.toString()}`,
    { get, baseUrl: ehr.issuer, maxPages: SEARCH_LIMITS.pagesPerSearch },
    (page) => results.push(...page.filter(({ resourceType }) => resourceType === "DocumentReference")),
  );
  return { documents: results.filter(ownership(results, patientId, ehr.issuer)), fault };
}

function attachments({ content }: Element): Element[] {
  return list(content).map((each) => object(object(each).attachment));
}

function titles(document: Element): string[] {
  const given = [document.description, ...attachments(document).map(({ title }) => title)];
  return given.flatMap((title) => string(title) ?? []);
}

function isText({ contentType }: Element): boolean {
  return /^text\/(plain|html)/.test(string(contentType) ?? "");
}

/** Of attachments, or of a Binary, which has the same two fields. */
function inlineText(holders: readonly Element[]): string | null {
  const data = string(holders.find(isText)?.data);
  return data === null ? null : Buffer.from(data, "base64").toString();
}

async function linkedText(document: Element, get: Get): Promise<string | null> {
  const url = string(attachments(document).find(isText)?.url);
  const reply = url === null ? null : await get(url);
  return reply === null || reply.fault ? null : inlineText([reply.resource]);
}

/** A title that isn't ours proves nothing: an EHR may put its own in place of the one that was sent. */
function isAnother(document: Element, { reference, sentAt }: Note): boolean {
  const hasOtherReference = titles(document).some(
    (title) => title.startsWith(TITLE) && title.length === `${TITLE} ${reference}`.length,
  );
  const times = [document.date, ...attachments(document).map(({ creation }) => creation)].flatMap((time) =>
    typeof time === "string" ? Date.parse(time) : [],
  );
  const isOlder = times.length > 0 && times.every((time) => time < Date.parse(sentAt) - CLOCK_MARGIN_MS);
  return hasOtherReference || isOlder || inlineText(attachments(document)) !== null;
}
