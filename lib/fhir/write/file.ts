import { setTimeout as sleep } from "node:timers/promises";
import type { Assessment } from "../../engine/assess";
import { problemsIn } from "../../engine/decision/form";
import { writeFiledNote } from "../../engine/decision/note";
import { fingerprint } from "../smart/browser";
import { inDoubt, type Filing, type Filings, type Sent, type State } from "./filing";
import { findNote, type Sighting } from "./find";
import { whyNotFile } from "./permission";
import { SEND_TIMEOUT_MS, sendNote, type Delivery } from "./send";

/** An EHR may finish storing a note after the app has stopped waiting, and index it later still. */
const RESEND_AFTER_MS = 3 * SEND_TIMEOUT_MS;
const POLL_MS = 200;

/** The text to show for review, and the digest that the request to file must bring back. */
export function review(filing: Filing, assessment: Assessment) {
  const text = writeFiledNote(assessment, filing.decision, filing.reference);
  return { text, digest: fingerprint(text) };
}

/**
 * Sends a draft, if it still reads as reviewed. Of any number of requests, only the one that moves it from
 * `draft` to `sending` calls the EHR, and that is stored before the call, so a crash can't forget it.
 */
export async function fileNote(
  filings: Filings,
  number: number,
  assessment: Assessment,
  reviewed: string,
): Promise<Delivery["kind"] | "changed" | "not-sent"> {
  const { filing, changed } = await filings.change(number, (current) => {
    if (current?.state.kind !== "draft" || problemsIn(current.decision).length > 0) return null;
    const { text, digest } = review(current, assessment);
    if (digest !== reviewed || whyNotFile(filings.session, assessment) !== null) return null;
    const now = new Date().toISOString();
    const { encounterId } = filings.session;
    const { date: assessedOn, model } = assessment;
    const sent = { text, sentAt: now, attemptAt: now, encounterId, assessedOn, modelId: model.id };
    return { ...current, state: { kind: "sending", sent } };
  });
  if (changed && filing?.state.kind === "sending") return deliver(filings, filing, filing.state.sent);
  return filing?.state.kind === "draft" ? "changed" : "not-sent";
}

export function secondsUntilResend({ attemptAt }: Sent): number {
  return Math.max(0, Math.ceil((Date.parse(attemptAt) + RESEND_AFTER_MS - Date.now()) / 1000));
}

/**
 * Only on the prescriber's word, and after one more search. `attemptAt` is the attempt that they were shown;
 * `checkedChart` says that they looked for it themselves, which is needed when the search can't tell.
 */
export async function sendAgain(
  filings: Filings,
  number: number,
  assessment: Assessment,
  { attemptAt, checkedChart }: { attemptAt: string; checkedChart: boolean },
): Promise<Delivery["kind"] | "not-sent"> {
  const before = await filings.get(number);
  const doubted = before && inDoubt(before);
  if (doubted?.attemptAt !== attemptAt || secondsUntilResend(doubted) > 0) return "not-sent";
  if (!before || whyNotFile(filings.session, assessment) !== null) return "not-sent";
  const { kind } = await lookFor(filings, before, doubted);
  if (kind === "found" || (kind === "cannot-tell" && !checkedChart)) return "not-sent";

  const encounterId = doubted.encounterId ?? filings.session.encounterId;
  const sent = { ...doubted, encounterId, attemptAt: new Date().toISOString() };
  const { changed } = await filings.change(number, (current) =>
    current && inDoubt(current)?.attemptAt === attemptAt
      ? { ...current, state: { kind: "sending", sent } }
      : null,
  );
  return changed ? deliver(filings, before, sent) : "not-sent";
}

async function deliver(filings: Filings, { number, reference }: Filing, sent: Sent) {
  const delivery = await sendNote(filings.session, { ...sent, reference });
  if (delivery.kind === "stored") {
    await markFiled(filings, number, { sent, documentId: delivery.documentId, confirmedBy: "reply" });
    return delivery.kind;
  }
  const refusal = delivery.kind === "refused" ? delivery.reason : null;
  // The refusal of a later attempt says nothing of what became of the first.
  const isUnfiled = refusal !== null && sent.attemptAt === sent.sentAt;
  const state: State = isUnfiled ? { kind: "draft", refusal } : { kind: "uncertain", sent, refusal };
  await filings.change(number, (current) =>
    current && inDoubt(current)?.attemptAt === sent.attemptAt ? { ...current, state } : null,
  );
  return delivery.kind;
}

async function markFiled(filings: Filings, number: number, proof: Omit<State & { kind: "filed" }, "kind">) {
  await filings.change(number, (current) =>
    current && current.state.kind !== "filed" ? { ...current, state: { kind: "filed", ...proof } } : null,
  );
}

async function lookFor(filings: Filings, { number, reference }: Filing, sent: Sent): Promise<Sighting> {
  const sighting = await findNote(filings.session, { ...sent, reference });
  if (sighting.kind === "found") {
    await markFiled(filings, number, { sent, documentId: sighting.documentId, confirmedBy: "search" });
  }
  return sighting;
}

/** The prescriber has seen a note in doubt in the chart. */
export async function confirmFiled(filings: Filings, number: number): Promise<void> {
  const filing = await filings.get(number);
  const sent = filing && inDoubt(filing);
  if (sent) await markFiled(filings, number, { sent, documentId: null, confirmedBy: "user" });
}

function isInFlight({ state }: Filing): boolean {
  return state.kind === "sending" && Date.now() < Date.parse(state.sent.attemptAt) + SEND_TIMEOUT_MS;
}

/** Finds out what became of a note in doubt, waiting for any request that is still sending it. It never sends. */
export async function settle(
  filings: Filings,
  filing: Filing,
): Promise<{ filing: Filing; sighting: Sighting | null }> {
  const sent = inDoubt(filing);
  if (sent === null) return { filing, sighting: null };
  const reread = async () => (await filings.get(filing.number)) ?? filing;

  const sighting = await lookFor(filings, filing, sent);
  let latest = await reread();
  if (!isInFlight(filing)) return { filing: latest, sighting };
  for (; isInFlight(latest); latest = await reread()) await sleep(POLL_MS);
  return settle(filings, latest);
}
