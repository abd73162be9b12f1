import { onTestFinished, vi } from "vitest";
import { openTestStore, scratchDatabase } from "../../../store/testing/scratch";
import { DEFAULT_SCOPES } from "../ehr";
import { createLauncher } from "../launcher";
import { CLIENT_ID, startMockEhr } from "./mock-ehr";

/** Nothing listens here: requests go straight to the launcher. */
export const PUBLIC_URL = "https://atlas.test";

export const signal = new AbortController().signal;

/** Moves the clock and leaves timers alone, so that real HTTP still works. */
export function advance(seconds) {
  vi.setSystemTime(Date.now() + seconds * 1000);
  onTestFinished(() => vi.useRealTimers());
}

export function entryFor({ fhirUrl, clientId = CLIENT_ID }, settings = {}) {
  const authentication = { method: "public" };
  return {
    name: "Test",
    issuer: fhirUrl,
    clientId,
    authentication,
    scopes: DEFAULT_SCOPES,
    frameAncestors: [],
    writeBack: { enabled: true, minors: false },
    ...settings,
  };
}

/** One instance of the app. Instances given one `database` share it over separate connections. */
export async function startInstance(ehrs, { database = scratchDatabase(), ...options } = {}) {
  const storage = await openTestStore(database);
  const sessionLimits = { idleMinutes: 15, absoluteMinutes: 60 };
  return createLauncher({ publicUrl: PUBLIC_URL, ehrs, sessionLimits, storage, ...options });
}

export async function setUp(settings = {}, options = {}) {
  const ehr = await startMockEhr();
  const database = scratchDatabase();
  const anotherInstance = (changes = {}) =>
    startInstance([entryFor(ehr, { ...settings, ...changes })], { database, ...options });
  const launcher = await anotherInstance();
  return { ehr, launcher, database, anotherInstance, browser: newBrowser(launcher, ehr.fhirUrl) };
}

export const locationOf = (outcome) => new URL(outcome.response.headers.get("location"));

export const handleOf = (outcome) => locationOf(outcome).pathname.replace("/chart/", "");

export function cookieJar() {
  const cookies = new Map();
  return {
    header: () => [...cookies].map((pair) => pair.join("=")).join("; "),
    keep(response) {
      for (const cookie of response.headers.getSetCookie()) cookies.set(...cookie.split(";")[0].split("="));
    },
  };
}

/** One browser profile, stepping through launches by hand. */
export function newBrowser(launcher, iss) {
  const jar = cookieJar();
  const request = (url) => new Request(url, { headers: { cookie: jar.header() } });
  const browser = {
    cookies: jar.header,
    async begin(query = { launch: "p1" }) {
      const outcome = await launcher.begin(
        request(`${PUBLIC_URL}/launch?${new URLSearchParams({ iss, ...query })}`),
      );
      if (outcome.kind === "redirect") jar.keep(outcome.response);
      return outcome;
    },
    /** Goes to the EHR, and gives the callback URL that it answers with. */
    async authorize(begun) {
      const response = await fetch(locationOf(begun), { redirect: "manual" });
      return new URL(response.headers.get("location"));
    },
    complete: (callback, instance = launcher) => instance.complete(request(callback)),
    async launch(launch = "p1") {
      const begun = await browser.begin({ launch });
      return begun.kind === "failed" ? begun : browser.complete(await browser.authorize(begun));
    },
    session: (outcome, instance = launcher) => instance.session(handleOf(outcome), jar.header()),
  };
  return browser;
}

/** The patient whose token a session sends, as the mock EHR sees it. */
export async function patientSeenBy(session) {
  const response = await session.fetch("Patient", { signal });
  return response.ok ? (await response.json()).id : response.status;
}
