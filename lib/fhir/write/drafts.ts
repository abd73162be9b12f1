import { randomBytes } from "node:crypto";
import type { Decision } from "../../engine/decision/decision";
import { fingerprint } from "../smart/browser";
import { inDoubt, type Content, type Filing, type Filings } from "./filing";

const MAX_DISPLACED = 5;

export interface Edit {
  /** The filing that the form was opened on. */
  readonly number: number;
  readonly decision: Decision;
  readonly editor: Content["editor"];
  /** The `digestOf` the decision that the form was opened with. */
  readonly basis: string;
}

export function digestOf(decision: Decision): string {
  return fingerprint(JSON.stringify(decision));
}

/**
 * Stores what was typed, and gives the number of the filing that now holds it. If another tab has sent the
 * form's filing, the same entries lead to that one, and other entries start the next.
 */
export async function saveDraft(filings: Filings, edit: Edit): Promise<number> {
  const unused = (await filings.list()).length + 1;
  for (let number = Math.min(edit.number, unused); ; number++) {
    const { filing } = await filings.change(number, (current) => edited(current, edit));
    if (filing?.state.kind === "draft") return number;
    if (filing && filing.state.kind !== "discarded" && holds(filing, edit)) return number;
    if (filing && isOvertaken(filing, edit)) return number;
  }
}

function holds(filing: Filing, { decision }: Edit): boolean {
  return digestOf(filing.decision) === digestOf(decision);
}

/** A background save may arrive after the same form's later one. */
function isOvertaken(filing: Filing, { editor }: Edit): boolean {
  return filing.editor.id === editor.id && filing.editor.turn > editor.turn;
}

function edited(current: Filing | null, edit: Edit): Content | null {
  const { decision, editor, basis } = edit;
  const saved = {
    decision,
    editor,
    savedAt: new Date().toISOString(),
    state: { kind: "draft", refusal: null } as const,
  };
  if (current === null) {
    const reference = randomBytes(6).toString("hex").toUpperCase();
    return { version: 1, reference, ...saved, displaced: [] };
  }
  if (current.state.kind !== "draft" || isOvertaken(current, edit)) return null;
  const wasSeen =
    current.editor.id === editor.id || digestOf(current.decision) === basis || holds(current, edit);
  const displaced = wasSeen ? current.displaced : [current.decision, ...current.displaced];
  return { ...current, ...saved, displaced: displaced.slice(0, MAX_DISPLACED) };
}

/** Sets aside a draft, or a note in doubt. It changes nothing in the EHR. */
export async function discard(filings: Filings, number: number): Promise<void> {
  await filings.change(number, (current) =>
    current && current.state.kind !== "filed" && current.state.kind !== "discarded"
      ? { ...current, state: { kind: "discarded", sent: inDoubt(current) } }
      : null,
  );
}
