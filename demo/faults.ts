import { setTimeout as sleep } from "node:timers/promises";
import type { Bundle, Resource } from "@medplum/fhirtypes";
import { type Answer, refusal } from "./fhir/answer";
import { observationPanel } from "./patients/scores";
import { PHQ9 } from "./patients/forms";

/** A FHIR request under a valid token. */
export interface Call {
  /** Such as "search Condition", "read Patient" or "create DocumentReference". */
  readonly action: string;
  readonly url: URL;
  /** The same path and query on a server that is not the EHR. */
  readonly outsideUrl: string;
  /** When this launch first reached `event`, by `performance.now()`, or undefined if that is now. */
  readonly firstSeen: (event: string) => number | undefined;
  readonly expireToken: () => Promise<void>;
  readonly revokeGrant: () => void;
}

interface Fault {
  readonly title: string;
  readonly effect: string;
  /** Scopes that are asked for and not granted. */
  readonly withholds?: RegExp;
  readonly on?: string;
  /** `proceed` gives the usual answer, in pages no larger than it is told. */
  readonly answer?: (call: Call, proceed: (pageSize?: number) => Promise<Answer>) => Promise<Answer>;
}

const tooMany = (seconds: number): Answer => ({
  ...refusal(429, "Too many requests."),
  headers: { "Retry-After": String(seconds) },
});

const delayedBy =
  (ms: number): Fault["answer"] =>
  async (_call, proceed) => {
    await sleep(ms, undefined, { ref: false });
    return proceed();
  };

function changeBundle(answer: Answer, change: (bundle: Bundle) => Partial<Bundle>): Answer {
  if (answer.status !== 200) return answer;
  const bundle = answer.body as Bundle;
  return { ...answer, body: { ...bundle, ...change(bundle) } };
}

const linkingTo = (answer: Answer, url: string) =>
  changeBundle(answer, () => ({ link: [{ relation: "next", url }] }));

/** Serves pages of two, and loses the token when a later page is first asked for. */
const betweenPages =
  (lose: (call: Call) => Promise<void> | void): Fault["answer"] =>
  async (call, proceed) => {
    if (!call.url.searchParams.has("_offset") || call.firstSeen("later page") !== undefined)
      return proceed(2);
    await lose(call);
    return refusal(401, "The bearer token has expired.");
  };

function strangersForm(): Resource[] {
  const today = new Date().toISOString().slice(0, 10);
  return observationPanel("someone-else", PHQ9, today, [3, 3, 3, 3, 3, 3, 3, 3, 3]);
}

const TABLE = {
  slow: {
    title: "Slow search",
    effect: "The medication search takes 3 seconds.",
    on: "search MedicationRequest",
    answer: delayedBy(3000),
  },
  stalled: {
    title: "Stalled search",
    effect: "The medication search takes a minute.",
    on: "search MedicationRequest",
    answer: delayedBy(60_000),
  },
  "rate-limit": {
    title: "Brief rate limit",
    effect: "The medication search answers 429 until its Retry-After of 1 second has passed.",
    on: "search MedicationRequest",
    answer({ firstSeen }, proceed) {
      const waited = performance.now() - (firstSeen("rate limit") ?? Infinity);
      return waited >= 950 ? proceed() : Promise.resolve(tooMany(1));
    },
  },
  "long-rate-limit": {
    title: "Long rate limit",
    effect: "The medication search answers 429, with a Retry-After of 2 minutes.",
    on: "search MedicationRequest",
    answer: () => Promise.resolve(tooMany(120)),
  },
  "server-error": {
    title: "Server error",
    effect: "The allergy search answers 503.",
    on: "search AllergyIntolerance",
    answer: () => Promise.resolve(refusal(503, "The allergy service is down.")),
  },
  dropped: {
    title: "Dropped connection",
    effect: "The problem list’s connection drops halfway through the answer.",
    on: "search Condition",
    answer: async (_call, proceed) => ({ ...(await proceed()), drop: "midway" }),
  },
  "token-expires": {
    title: "Token expires",
    effect: "The token expires between two pages of Observations. It can be renewed.",
    on: "search Observation",
    answer: betweenPages(({ expireToken }) => expireToken()),
  },
  "token-revoked": {
    title: "Token revoked",
    effect: "The token ends between two pages of Observations, and cannot be renewed.",
    on: "search Observation",
    answer: betweenPages(({ revokeGrant }) => revokeGrant()),
  },
  "narrow-scope": {
    title: "Narrower scope",
    effect: "The scopes for allergies and notes are asked for and not granted.",
    withholds: /\/(AllergyIntolerance|DocumentReference|\*)\./,
  },
  "looping-next": {
    title: "Looping next link",
    effect: "The medication search names its own page as the next.",
    on: "search MedicationRequest",
    answer: async ({ url }, proceed) => linkingTo(await proceed(), url.href),
  },
  "outside-next": {
    title: "Next link to another server",
    effect: "The medication search puts its next page on the outside server.",
    on: "search MedicationRequest",
    answer: async ({ outsideUrl }, proceed) => linkingTo(await proceed(), outsideUrl),
  },
  "outside-redirect": {
    title: "Redirect to another server",
    effect: "The problem list search redirects to the outside server.",
    on: "search Condition",
    answer: ({ outsideUrl }) => Promise.resolve({ status: 307, headers: { Location: outsideUrl } }),
  },
  "other-patient": {
    title: "Another patient’s record",
    effect: "Observation searches also return someone else’s PHQ-9 of 27.",
    on: "search Observation",
    answer: async (_call, proceed) =>
      changeBundle(await proceed(), ({ entry = [] }) => ({
        entry: [...entry, ...strangersForm().map((resource) => ({ resource }))],
      })),
  },
  "note-refused": {
    title: "Note refused",
    effect: "Filing a note answers 422.",
    on: "create DocumentReference",
    answer: () => Promise.resolve(refusal(422, "This visit is closed to new notes.")),
  },
  "note-answer-lost": {
    title: "Note filed, answer lost",
    effect: "The first note is stored, and the connection drops before the answer.",
    on: "create DocumentReference",
    async answer({ firstSeen }, proceed) {
      const answer = await proceed();
      return answer.status === 201 && firstSeen("note") === undefined
        ? { ...answer, drop: "at once" }
        : answer;
    },
  },
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof TABLE;

export const FAULTS: Readonly<Record<FaultName, Fault>> = TABLE;

export function isFaultName(name: string): name is FaultName {
  return Object.hasOwn(FAULTS, name);
}

export function isWithheld(names: readonly FaultName[], scope: string): boolean {
  return names.some((name) => FAULTS[name].withholds?.test(scope));
}

export function withFaults(
  names: readonly FaultName[],
  call: Call,
  usual: (pageSize?: number) => Promise<Answer>,
): Promise<Answer> {
  return names.reduce((proceed, name) => {
    const { on, answer } = FAULTS[name];
    return answer && on === call.action
      ? (outer) => answer(call, (inner) => proceed(inner ?? outer))
      : proceed;
  }, usual)();
}
