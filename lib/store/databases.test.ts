import { createSecretKey } from "node:crypto";
import { inspect as print } from "node:util";
import fc from "fast-check";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import {
  dropConnections,
  NO_POSTGRES,
  queryPostgres,
  skipsPostgres,
  startPostgres,
} from "./testing/postgres";
import { inspect, openTestStore, scratchDatabase } from "./testing/scratch";

const later = () => Date.now() + 30_000;
const HELD = { browser: "browser", owner: "owner" };
const WHO = { issuer: "https://ehr.test/fhir", user: "Practitioner/7", patientId: "p'); --" };
const ACCESS = { ...WHO, modelId: "m1" };
const FILING = { ...WHO, id: "f1", content: "a confidential plan" };
const SHOWING = { ...WHO, encounterId: "e1", channel: "screen" };
const SHARES = [
  { option: "AD", share: 0.7 },
  { option: "none", share: 0.4 },
];
const ASSESSMENT = {
  kind: "ranked",
  model: { id: "m1" },
  treatment: null,
  ranking: { options: SHARES.map((share) => ({ ...share, people: 20 })) },
  safety: [
    { rule: "S1", kind: "fired" },
    { rule: "S2", kind: "not-fired" },
    { rule: "S3", kind: "could-not-check" },
  ],
};

let postgres;
beforeAll(async () => {
  if (skipsPostgres) console.warn(`The store's PostgreSQL tests are skipped. ${NO_POSTGRES}`);
  else postgres = await startPostgres();
});
afterAll(() => postgres?.stop());
afterEach(() => vi.useRealTimers());

/** Each gives an empty database, and a way to run SQL on it behind the store's back. */
const DATABASES = {
  SQLite() {
    const location = scratchDatabase();
    async function sql(text) {
      const statement = inspect(location).prepare(text);
      return statement.reader ? statement.all() : statement.run();
    }
    return { location, sql };
  },
  async PostgreSQL() {
    const url = await postgres.newDatabase();
    return { url, location: createSecretKey(url, "utf8"), sql: (text) => queryPostgres(url, text) };
  },
};

for (const [name, newDatabase] of Object.entries(DATABASES)) {
  describe.skipIf(name === "PostgreSQL" && skipsPostgres)(name, () => {
    async function setUp() {
      const { location, sql } = await newDatabase();
      const open = (...secrets) => openTestStore(location, ...secrets);
      return { ...(await open("first secret")), open, sql };
    }

    /** Does one thing eight times at once, over two instances, and gives the results that are truthy. */
    async function winners(store, attempt) {
      const stores = [store, await store.open("first secret")];
      const results = await Promise.all(Array.from({ length: 8 }, (_, n) => attempt(stores[n % 2], n)));
      return results.filter(Boolean);
    }

    test("is refused if a newer release wrote it", async () => {
      const { sql, open } = await setUp();
      await sql("insert into kysely_migration values ('999-future', '2999-01-01T00:00:00Z')");
      await expect(open()).rejects.toThrow("a newer release");
    });

    test("a launch is taken once", async () => {
      const store = await setUp();
      await store.launches.create("state", "value", later());
      expect(await winners(store, ({ launches }) => launches.take("state"))).toEqual(["value"]);
    });

    test("one caller holds a revision's lease, and a stale one cannot write", async () => {
      const store = await setUp();
      const { sessions } = store;
      await sessions.create("handle", "old", later(), HELD);
      expect(await winners(store, (one) => one.sessions.lease("handle", 0, later()))).toEqual([true]);
      await sessions.replace("handle", 0, "new");
      await sessions.replace("handle", 0, "stale");
      expect(await sessions.read("handle")).toEqual({ value: "new", revision: 1 });
      const lease = (revision) => sessions.lease("handle", revision, later());
      expect([await lease(0), await lease(1)]).toEqual([false, true]);
    });

    test("a browser's sessions are taken, and no other browser's", async () => {
      const { sessions } = await setUp();
      for (const held of ["a 1", "a 2", "b 2", "c 2"]) {
        await sessions.create(held, held, later(), { browser: held[0], owner: held[2] });
      }
      expect((await sessions.takeFrom(["a", "b"], "1")).sort()).toEqual(["a 2", "b 2"]);
      expect(await sessions.takeFrom(["a", "b"])).toEqual(["a 1"]);
      expect(await sessions.read("c 2")).not.toBeNull();
    });

    test("binds a value to its row", async () => {
      const { sessions, sql } = await setUp();
      await sessions.create("theirs", "their token", later(), HELD);
      await sessions.create("mine", "my token", later() + 1000, HELD);
      await sql("update sessions set sealed = (select sealed from sessions order by expires_at limit 1)");
      expect(await sessions.read("mine")).toBeNull();
      expect((await sessions.read("theirs")).value).toBe("their token");
    });

    test("an expired row is gone at once, cannot be extended, and is swept within a minute", async () => {
      vi.useFakeTimers({ toFake: ["Date", "setInterval", "clearInterval"] });
      const { launches, sessions, usedTokens, sql } = await setUp();
      await launches.create("state", "value", later());
      await usedTokens.claim("issuer", "jti", later());
      await sessions.create("old", "value", later(), HELD);
      await sessions.create("live", "value", Date.now() + 3_600_000, HELD);
      await vi.advanceTimersByTimeAsync(30_000);
      await sessions.extend("old", later());
      expect([await launches.take("state"), await sessions.read("old")]).toEqual([null, null]);

      const rows = () =>
        sql("select id from launches union select id from sessions union select id from used_tokens");
      expect(await rows()).toHaveLength(4);
      await vi.advanceTimersByTimeAsync(30_000);
      await vi.waitFor(async () => expect(await rows()).toHaveLength(1), 20_000);
      expect(await sessions.read("live")).not.toBeNull();
    });

    test("a token id is claimed once for each issuer, until it expires", async () => {
      const store = await setUp();
      const claim = ({ usedTokens }) => usedTokens.claim("issuer", "j\0ti", later() + 0.5);
      expect(await winners(store, claim)).toEqual([true]);
      expect(await claim(await store.open("second secret"))).toBe(false);
      expect(await store.usedTokens.claim("another", "j\0ti", 1e300)).toBe(true);
      vi.setSystemTime(later() + 1000);
      expect(await winners(store, claim)).toEqual([true]);
    });

    test("a filing is created once, and updated by one of those who saw its version", async () => {
      vi.setSystemTime("2026-03-04T05:06:07Z");
      const store = await setUp();
      expect(await winners(store, ({ filings }) => filings.create(FILING))).toEqual([true]);
      const updated = await winners(
        store,
        async ({ filings }, n) => (await filings.update("f1", 1, `v${n}`)) && `v${n}`,
      );
      expect(updated).toHaveLength(1);
      expect(await store.filings.create(FILING)).toBe(false);
      expect(await store.filings.get("f1")).toEqual({
        ...FILING,
        content: updated[0],
        version: 2,
        createdAt: "2026-03-04T05:06:07.000Z",
      });
      expect([await store.filings.get("f2"), await store.filings.update("f2", 1, "")]).toEqual([null, false]);
    });

    test("filings keep any text, and are listed newest first for one patient of one EHR", async () => {
      vi.setSystemTime("2026-03-04T05:06:07Z");
      const { filings } = await setUp();
      const texts = ["\0", ...fc.sample(fc.string({ unit: "grapheme" }), { seed: 1, numRuns: 20 })];
      for (const [n, content] of texts.entries()) await filings.create({ ...FILING, id: `f${n}`, content });
      await filings.create({ ...FILING, id: "other patient", patientId: "p2" });
      await filings.create({ ...FILING, id: "other EHR", issuer: "https://other.test" });
      const listed = await filings.listFor(WHO.issuer, WHO.patientId);
      expect(listed.map(({ content }) => content)).toEqual(texts.toReversed());
    });

    test("a filing moved to another patient is an error", async () => {
      const { filings, sql } = await setUp();
      await filings.create(FILING);
      await sql("update filings set patient_id = 'p2'");
      await expect(filings.listFor(WHO.issuer, "p2")).rejects.toThrow("cannot be decrypted");
    });

    test("a new secret ends sessions, and records open only while the old one is listed", async () => {
      const { sessions, filings, assessments, open } = await setUp();
      await sessions.create("handle", "value", later(), HELD);
      await filings.create(FILING);
      await assessments.record(SHOWING, ASSESSMENT);

      const forgetful = await open("second secret");
      for (const table of [forgetful.filings, forgetful.assessments]) {
        await expect(table.listFor(WHO.issuer, WHO.patientId)).rejects.toThrow("previousSecrets");
      }
      await expect(forgetful.filings.get("f1")).rejects.toThrow("previousSecrets");

      const rotated = await open("second secret", ["an older secret", "first secret"]);
      expect(await rotated.sessions.read("handle")).toBeNull();
      expect(await rotated.filings.get("f1")).toMatchObject(FILING);
      expect(await rotated.assessments.listFor(WHO.issuer, WHO.patientId)).toHaveLength(1);
    });

    test("clinical content is not stored in the clear", async () => {
      const { filings, assessments, sql } = await setUp();
      await filings.create(FILING);
      await assessments.record(SHOWING, ASSESSMENT);
      const rows = [...(await sql("select * from filings")), ...(await sql("select * from assessments"))];
      expect(rows).toHaveLength(2);
      expect(JSON.stringify(rows)).not.toMatch(/confidential|ranked|firedRules/);
    });

    test.each([
      ["screen", {}, { kind: "ranked", ranking: "shown", shares: SHARES }],
      ["screen", { treatment: {} }, { kind: "ranked", ranking: "folded", shares: SHARES }],
      ["screen", { kind: "ineligible" }, { kind: "ineligible", ranking: "absent", shares: [] }],
      ["cds-hooks", {}, { kind: "ranked", ranking: "absent", shares: SHARES }],
    ])("the assessment log says what was shown: %s %j", async (channel, change, expected) => {
      vi.setSystemTime("2026-03-04T05:06:07Z");
      const { assessments } = await setUp();
      await assessments.record({ ...SHOWING, channel }, { ...ASSESSMENT, ...change });
      const context = {
        shownAt: "2026-03-04T05:06:07.000Z",
        user: WHO.user,
        encounterId: "e1",
        modelId: "m1",
      };
      expect(await assessments.listFor(WHO.issuer, WHO.patientId)).toEqual([
        { ...context, ...expected, channel, format: 1, firedRules: ["S1"] },
      ]);
    });

    test("the access log says who saw which patient, when, and with which model", async () => {
      vi.setSystemTime("2026-03-04T05:06:07Z");
      const { accessLog, sql } = await setUp();
      await accessLog.record(ACCESS);
      await accessLog.record({ ...ACCESS, user: null });
      const rows = await sql(
        "select seen_at, issuer, user_id, patient_id, model_id from access_log order by user_id nulls last",
      );
      expect(rows.map(Object.values)).toEqual([
        ["2026-03-04T05:06:07.000Z", WHO.issuer, "Practitioner/7", WHO.patientId, "m1"],
        ["2026-03-04T05:06:07.000Z", WHO.issuer, null, WHO.patientId, "m1"],
      ]);
    });
  });
}

describe.skipIf(skipsPostgres)("a PostgreSQL server", () => {
  test("is migrated once when six instances start together", async () => {
    const { location, sql } = await DATABASES.PostgreSQL();
    const stores = await Promise.all(Array.from({ length: 6 }, () => openTestStore(location)));
    await Promise.all(stores.map(({ accessLog }) => accessLog.record(ACCESS)));
    expect(await sql("select * from kysely_migration")).toHaveLength(1);
    expect(await sql("select * from access_log")).toHaveLength(6);
  });

  test("may drop a connection, idle or in use", async () => {
    const { url, location, sql } = await DATABASES.PostgreSQL();
    const { filings } = await openTestStore(location);
    await filings.create(FILING);
    expect(await dropConnections(url)).toBeGreaterThan(0);
    expect(await filings.get("f1")).toMatchObject(FILING);

    const waitFor = (event) =>
      expect
        .poll(
          () =>
            sql(
              `select from pg_stat_activity where datname = current_database() and wait_event = '${event}'`,
            ),
          { timeout: 20_000 },
        )
        .toHaveLength(1);
    const lock = sql("lock table filings; select pg_sleep(60)").catch(String);
    await waitFor("PgSleep");
    const interrupted = filings.get("f1").catch(String);
    await waitFor("relation");
    await sql(
      "select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and wait_event = 'relation'",
    );
    expect(await interrupted).toContain("terminating connection");
    await dropConnections(url);
    await lock;
    expect(await filings.get("f1")).toMatchObject(FILING);
  });

  test("has its password, and its rows, in no error", async () => {
    const { url, location } = await DATABASES.PostgreSQL();
    const absent = Object.assign(new URL(url), { password: "hunter-2", pathname: "atlas_test_absent" }).href;
    const refused = await openTestStore(createSecretKey(absent, "utf8")).catch(print);
    expect(refused).toContain("Cannot open the PostgreSQL database");
    expect(refused).not.toContain("hunter-2");

    const { accessLog } = await openTestStore(location);
    const failed = await accessLog.record({ ...ACCESS, modelId: null }).catch(print);
    expect(failed).toContain("not-null");
    expect(failed).not.toContain("Practitioner");
  });
});
