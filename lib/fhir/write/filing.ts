import { z } from "zod";
import { decisionSchema } from "../../engine/decision/decision";
import { fingerprint } from "../smart/browser";
import type { Session } from "../smart/launcher";

interface Row {
  readonly id: string;
  readonly version: number;
  readonly content: string;
}

interface FilingStorage {
  /** False if the id is taken. */
  create(
    row: Omit<Row, "version"> & Pick<Session, "patientId" | "user"> & { issuer: string },
  ): Promise<boolean>;
  get(id: string): Promise<Row | null>;
  listFor(issuer: string, patientId: string): Promise<readonly Row[]>;
  /** False unless the row is still at `expectedVersion`. */
  update(id: string, expectedVersion: number, content: string): Promise<boolean>;
}

const sentSchema = z.object({
  text: z.string(),
  sentAt: z.string(),
  /** Of the latest attempt, which is the first unless the prescriber sent it again. */
  attemptAt: z.string(),
  encounterId: z.string().nullable(),
  assessedOn: z.string(),
  modelId: z.string(),
});

const stateSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("draft"), refusal: z.string().nullable() }),
  z.object({ kind: z.literal("sending"), sent: sentSchema }),
  z.object({ kind: z.literal("uncertain"), sent: sentSchema, refusal: z.string().nullable() }),
  z.object({
    kind: z.literal("filed"),
    sent: sentSchema,
    documentId: z.string().nullable(),
    confirmedBy: z.enum(["reply", "search", "user"]),
  }),
  z.object({ kind: z.literal("discarded"), sent: sentSchema.nullable() }),
]);

/** Stored: a change of shape or meaning takes a new version, and this one must still parse. */
const contentSchema = z.object({
  version: z.literal(1),
  reference: z.string(),
  decision: decisionSchema,
  savedAt: z.string(),
  /** The rendering of the form that saved last, and how many edits it had made. */
  editor: z.object({ id: z.string(), turn: z.number() }),
  /** What other windows had saved, unseen by the one that replaced it. Newest first. */
  displaced: z.array(decisionSchema),
  state: stateSchema,
});

export type Sent = z.infer<typeof sentSchema>;
export type State = z.infer<typeof stateSchema>;
export type Content = z.infer<typeof contentSchema>;

/** One user's nth note on one patient, from its first keystroke to the chart. */
export type Filing = Content & { readonly number: number };

export type Filings = ReturnType<typeof filingsOf>;

/**
 * The session's user's filings on the session's patient. A row's id follows from those and its number, so
 * two tabs or instances meet on one row, and no request can name anyone else's.
 */
export function filingsOf(session: Session, storage: FilingStorage) {
  const { patientId, user } = session;
  const { issuer } = session.ehr;
  const idOf = (number: number) =>
    fingerprint(JSON.stringify([issuer, patientId, user ?? [session.id], number]));
  const parse = ({ content }: Row, number: number): Filing => ({
    ...contentSchema.parse(JSON.parse(content)),
    number,
  });

  return {
    session,

    async get(number: number): Promise<Filing | null> {
      const row = await storage.get(idOf(number));
      return row && parse(row, number);
    },

    /** Oldest first. */
    async list(): Promise<Filing[]> {
      const rows = new Map((await storage.listFor(issuer, patientId)).map((row) => [row.id, row]));
      const filings: Filing[] = [];
      for (let row = rows.get(idOf(1)); row; row = rows.get(idOf(filings.length + 1))) {
        filings.push(parse(row, filings.length + 1));
      }
      return filings;
    },

    /** Atomic: `edit` runs again if another request wrote first. It returns `null` to change nothing. */
    async change(number: number, edit: (current: Filing | null) => Content | null) {
      const id = idOf(number);
      for (;;) {
        const row = await storage.get(id);
        const current = row && parse(row, number);
        const next = edit(current);
        if (next === null) return { filing: current, changed: false };
        const content = JSON.stringify(contentSchema.parse(next));
        const won = row
          ? await storage.update(id, row.version, content)
          : await storage.create({ id, issuer, patientId, user, content });
        if (won) return { filing: { ...next, number }, changed: true };
      }
    },
  };
}

/** Sent, and neither confirmed nor refused. */
export function inDoubt({ state }: Filing): Sent | null {
  return state.kind === "sending" || state.kind === "uncertain" ? state.sent : null;
}
