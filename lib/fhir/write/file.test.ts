import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startDemoEhr } from "../../../demo/ehr";
import { launchHandle } from "../../../demo/testing/smart-client";
import { readDecision } from "../../engine/decision/form";
import { assessed, person, phq9 } from "../../engine/testing/charts";
import { openTestStore, scratchDatabase } from "../../store/testing/scratch";
import { DEFAULT_SCOPES } from "../smart/ehr";
import { advance, entryFor, newBrowser, PUBLIC_URL, startInstance } from "../smart/testing/app";
import { digestOf, discard, saveDraft } from "./drafts";
import { confirmFiled, fileNote, review, sendAgain, settle } from "./file";
import { filingsOf } from "./filing";

const MODES = ["standard", "epic", "cerner"];
const ADULT = assessed();
const ehrs = {};
let patients = 0;

beforeAll(async () => {
  const resources = Array.from({ length: 60 }, (_, index) => ({ resourceType: "Patient", id: `p${index}` }));
  for (const mode of MODES) ehrs[mode] = await startDemoEhr({ port: 0, appUrl: PUBLIC_URL, resources, mode });
}, 60_000);
afterAll(() => Promise.all(Object.values(ehrs).map((ehr) => ehr.close())));

const edit = (reason, rest = {}) => ({
  number: 1,
  decision: readDecision(new URLSearchParams({ reason })),
  editor: { id: "first", turn: 0 },
  basis: "",
  ...rest,
});

/** A reviewed draft on a patient of its own, in a real session and store. */
async function reviewed({ mode = "standard", query = "", binary = true } = {}) {
  const ehr = ehrs[mode];
  const patientId = `p${patients++}`;
  const database = scratchDatabase();
  const scopes = [
    ...DEFAULT_SCOPES.filter((scope) => !scope.includes("Binary")),
    ...(binary ? ["patient/Binary.r"] : []),
  ];
  const launcher = await startInstance([entryFor(ehr, { scopes })], { database });
  const browser = newBrowser(launcher, ehr.fhirUrl);
  const session = await browser.session(await browser.launch(await launchHandle(ehr, patientId, query)));
  /** Another instance, on its own connection. `changes` stand in for the network or for another launch. */
  const instance = async (changes = {}) =>
    filingsOf({ ...session, ...changes }, (await openTestStore(database)).filings);
  const filings = await instance();
  await saveDraft(filings, edit("Sleeps badly — 睡眠"));
  const { text, digest } = review(await filings.get(1), ADULT);
  const state = async () => (await filings.get(1)).state;
  return {
    session,
    filings,
    instance,
    text,
    digest,
    state,
    file: (from = filings) => fileNote(from, 1, ADULT, digest),
    settled: async (from = filings) => settle(from, await from.get(1)),
    resend: async (checkedChart = false, from = filings) =>
      sendAgain(from, 1, ADULT, { attemptAt: (await state()).sent.attemptAt, checkedChart }),
    inChart: async () => (await ehr.notes(patientId)).map((note) => note.text),
  };
}

const answering = (status, body = null) => ({ post: async () => new Response(body, { status }) });
const unreachable = { post: () => Promise.reject(new TypeError("fetch failed")) };
const searchDenied = { fetch: async () => new Response(null, { status: 403 }) };

describe.each(MODES)("in the %s EHR", (mode) => {
  test("eight requests on two instances file the reviewed text once", async () => {
    const { filings, instance, file, state, inChart, text } = await reviewed({ mode });
    const both = [filings, await instance()];
    const outcomes = await Promise.all(Array.from({ length: 8 }, (_, index) => file(both[index % 2])));
    expect(outcomes.filter((outcome) => outcome === "stored")).toHaveLength(1);
    expect(await file()).toBe("not-sent");
    expect(await inChart()).toEqual([text]);
    expect(await state()).toMatchObject({ kind: "filed", documentId: expect.any(String), sent: { text } });
  });

  test("a note whose answer was lost is found, even by a request to send it again", async () => {
    const { file, resend, state, inChart, text } = await reviewed({ mode, query: "fault=note-answer-lost" });
    expect([await file(), await file()]).toEqual(["unknown", "not-sent"]);
    advance(61);
    expect(await resend(true)).toBe("not-sent");
    expect(await state()).toMatchObject({ kind: "filed", confirmedBy: "search" });
    expect(await inChart()).toEqual([text]);
  });

  test("a note that never arrived is not mistaken for an earlier one, and is resent once, when asked", async () => {
    const { filings, instance, file, settled, resend, inChart, text } = await reviewed({ mode });
    await file(await instance(unreachable));
    await saveDraft(filings, edit("Another note"));
    const other = review(await filings.get(2), ADULT);
    await fileNote(filings, 2, ADULT, other.digest);

    expect((await settled()).sighting).toEqual({ kind: "absent" });
    expect(await resend(true)).toBe("not-sent");
    advance(61);
    expect((await Promise.all([resend(), resend()])).sort()).toEqual(["not-sent", "stored"]);
    expect(await inChart()).toEqual([other.text, text]);
  });
});

describe("a note in doubt", () => {
  test.each([200, 202, 303, 408, 500, 503, 504])("is what HTTP %i leaves", async (status) => {
    const { instance, file, state } = await reviewed();
    expect(await file(await instance(answering(status, "<html>")))).toBe("unknown");
    expect((await state()).kind).toBe("uncertain");
  });

  test("is found after a crash between the EHR's answer and the store", async () => {
    const { session, instance, file, settled, inChart } = await reviewed();
    const dying = await instance();
    let changes = 0;
    const change = (...call) =>
      changes++ === 0 ? dying.change(...call) : Promise.reject(new Error("crashed"));
    await expect(file({ ...dying, session, change })).rejects.toThrow("crashed");
    expect(await file()).toBe("not-sent");
    expect((await settled()).filing.state.kind).toBe("filed");
    expect(await inChart()).toHaveLength(1);
  });

  test("is waited for while another request is still sending it", async () => {
    const { session, instance, file, settled, state } = await reviewed();
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const sending = file(await instance({ post: (...call) => held.then(() => session.post(...call)) }));
    await expect.poll(state).toMatchObject({ kind: "sending" });
    const watcher = await instance({ fetch: (...call) => session.fetch(...call).finally(release) });
    expect((await settled(watcher)).filing.state.kind).toBe("filed");
    await sending;
  });

  test("stays so where the EHR hides titles and text, until the prescriber sees it", async () => {
    const { filings, file, settled, resend, state, inChart } = await reviewed({
      mode: "epic",
      query: "fault=note-answer-lost",
      binary: false,
    });
    await file();
    expect((await settled()).sighting.kind).toBe("cannot-tell");
    advance(61);
    expect(await resend()).toBe("not-sent");
    await confirmFiled(filings, 1);
    expect(await state()).toMatchObject({ kind: "filed", confirmedBy: "user" });
    expect(await inChart()).toHaveLength(1);
  });

  test("needs the prescriber's own check when the search fails", async () => {
    const { instance, file, settled, resend } = await reviewed();
    await file(await instance(unreachable));
    const blind = await instance(searchDenied);
    expect((await settled(blind)).sighting).toEqual({
      kind: "cannot-tell",
      reason: "The search for it was denied (HTTP 403).",
    });
    advance(61);
    expect([await resend(false, blind), await resend(true, blind)]).toEqual(["not-sent", "stored"]);
  });

  test("stays so when a second try is refused, and a page from before that try cannot send it", async () => {
    const { filings, instance, file, resend, state } = await reviewed();
    await file(await instance(unreachable));
    const { attemptAt } = (await state()).sent;
    advance(61);
    await resend(false, await instance(answering(429)));
    expect(await state()).toMatchObject({ kind: "uncertain", refusal: expect.stringContaining("429") });
    advance(61);
    expect(await sendAgain(filings, 1, ADULT, { attemptAt, checkedChart: true })).toBe("not-sent");
  });
});

test("a refusal keeps the draft, with the EHR's reason", async () => {
  const { filings, file } = await reviewed({ query: "fault=note-refused" });
  expect(await file()).toBe("refused");
  expect(await filings.get(1)).toMatchObject({
    decision: { reason: "Sleeps badly — 睡眠" },
    state: { kind: "draft", refusal: expect.stringMatching(/HTTP 422.*closed to new notes/) },
  });
});

test("nothing is sent if the chart or the text changed after the review, or the patient is a minor", async () => {
  const { filings, file, digest, inChart } = await reviewed();
  expect(await fileNote(filings, 1, assessed({ sittings: [phq9(9, 0, 2)] }), digest)).toBe("changed");
  const minor = assessed({ patient: person(15) });
  expect(await fileNote(filings, 1, minor, review(await filings.get(1), minor).digest)).toBe("changed");
  await saveDraft(filings, edit("a".repeat(10_001)));
  expect(await file()).toBe("changed");
  expect(await fileNote(filings, 1, ADULT, review(await filings.get(1), ADULT).digest)).toBe("changed");
  expect(await inChart()).toEqual([]);
});

describe("drafts", () => {
  test("belong to one user and patient, or to one launch if the user is unknown", async () => {
    const { instance } = await reviewed();
    const seenBy = async (changes) => (await (await instance(changes)).list()).length;
    await saveDraft(await instance({ user: null }), edit("Anonymous"));
    const others = [{ user: "Practitioner/other" }, { patientId: "other" }, { user: null, id: "next" }];
    expect(await Promise.all([{ id: "next" }, { user: null }, ...others].map(seenBy))).toEqual([
      1, 1, 0, 0, 0,
    ]);
  });

  test("ignore a background save that arrives late, before or after filing", async () => {
    const { filings } = await reviewed();
    const turn = (count) => edit(`Turn ${count}`, { editor: { id: "first", turn: count } });
    for (const count of [5, 4]) await saveDraft(filings, turn(count));
    await fileNote(filings, 1, ADULT, review(await filings.get(1), ADULT).digest);
    await saveDraft(filings, turn(3));
    expect(await filings.list()).toMatchObject([
      { decision: { reason: "Turn 5" }, state: { kind: "filed" } },
    ]);
  });

  test("keep what another window saved unseen", async () => {
    const { filings } = await reviewed();
    const basis = digestOf((await filings.get(1)).decision);
    for (const id of ["second", "third"])
      await saveDraft(filings, edit(id, { editor: { id, turn: 1 }, basis }));
    expect(await filings.list()).toMatchObject([
      { decision: { reason: "third" }, displaced: [{ reason: "second" }] },
    ]);
  });

  test("from a stale tab lead to the filed note if they match it, and to a new one if not", async () => {
    const { filings, file } = await reviewed();
    await file();
    await discard(filings, 1);
    const editor = { id: "stale", turn: 0 };
    expect(await saveDraft(filings, edit("Sleeps badly — 睡眠", { editor }))).toBe(1);
    expect(await saveDraft(filings, edit("More", { editor }))).toBe(2);
    await discard(filings, 2);
    expect(await saveDraft(filings, edit("More", { editor, number: 99 }))).toBe(3);
  });
});
