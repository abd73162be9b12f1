import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { bytesOnDisk, inspect, openTestStore, scratchDatabase } from "./testing/scratch";
import { createVault } from "./vault";

const later = () => Date.now() + 30_000;
const HELD = { browser: "browser", owner: "owner" };
const ACCESS = {
  issuer: "https://ehr.test/fhir",
  user: "Practitioner/7",
  patientId: "p'); --",
  modelId: "m1",
};

afterEach(() => vi.useRealTimers());

describe("the file", () => {
  test("is readable by its owner alone, journal included", async () => {
    const path = scratchDatabase();
    writeFileSync(path, "");
    chmodSync(path, 0o644);
    await (await openTestStore(path)).accessLog.record(ACCESS);
    const modes = readdirSync(dirname(path)).map((name) => statSync(join(dirname(path), name)).mode & 0o777);
    expect(modes).toEqual([0o600, 0o600, 0o600]);
  });

  test("is created with its folder, and keeps its rows when reopened", async () => {
    const path = join(dirname(scratchDatabase()), "new", "atlas.sqlite");
    const first = await openTestStore(path);
    await first.sessions.create("handle", "value", later(), HELD);
    await first.close();
    expect(await (await openTestStore(path)).sessions.read("handle")).toEqual({
      value: "value",
      revision: 0,
    });
  });

  test("is repaired after a crash in the middle of a migration", async () => {
    const path = scratchDatabase();
    await (await openTestStore(path)).close();
    inspect(path).exec("delete from kysely_migration; drop table access_log");
    await (await openTestStore(path)).accessLog.record(ACCESS);
    expect(inspect(path).prepare("select * from access_log").all()).toHaveLength(1);
  });

  test("is refused if a newer release wrote it", async () => {
    const path = scratchDatabase();
    await (await openTestStore(path)).close();
    inspect(path).exec("insert into kysely_migration values ('999-future', '2999-01-01T00:00:00Z')");
    await expect(openTestStore(path)).rejects.toThrow("a newer release");
  });

  test("is left as it was if it is no database", async () => {
    const path = scratchDatabase();
    writeFileSync(path, "some notes");
    chmodSync(path, 0o644);
    await expect(openTestStore(path)).rejects.toThrow(/not a database.*Check "database"/);
    expect([readFileSync(path, "utf8"), statSync(path).mode & 0o777]).toEqual(["some notes", 0o644]);
  });
});

describe("encryption", () => {
  test("leaves neither keys nor values on disk", async () => {
    const path = scratchDatabase();
    const store = await openTestStore(path);
    await store.launches.create("secret-state", "secret-verifier", later());
    await store.sessions.create("secret-handle", "secret-token", later(), HELD);
    await store.sessions.replace("secret-handle", 0, "secret-renewed");
    expect(bytesOnDisk(path)).not.toContain("secret-");
  });

  test("binds a value to its row", async () => {
    const path = scratchDatabase();
    const { sessions } = await openTestStore(path);
    await sessions.create("theirs", "their token", later(), HELD);
    await sessions.create("mine", "my token", later(), HELD);
    inspect(path).exec("update sessions set sealed = (select sealed from sessions order by rowid limit 1)");
    expect([await sessions.read("mine"), (await sessions.read("theirs")).value]).toEqual([
      null,
      "their token",
    ]);
  });

  test("ends every session, and keeps the access log, when the secret changes", async () => {
    const path = scratchDatabase();
    const store = await openTestStore(path);
    await store.sessions.create("handle", "value", later(), HELD);
    await store.accessLog.record(ACCESS);
    expect(await (await openTestStore(path, "another secret")).sessions.read("handle")).toBeNull();
    expect(inspect(path).prepare("select * from access_log").all()).toHaveLength(1);
  });

  test("gives back any text, and nothing once a character is changed or cut", () => {
    const vault = createVault("secret", "sessions");
    fc.assert(
      fc.property(fc.string({ unit: "grapheme" }), fc.nat(), (value, n) => {
        const sealed = vault.seal("id", value);
        const at = n % sealed.length;
        expect(vault.open("id", sealed)).toBe(value);
        expect(vault.open("id", sealed.slice(0, at))).toBeNull();
        // Flipping a character's top bit always changes the bytes; its low bits may be padding.
        const flipped = /[A-Za-f]/.test(sealed[at]) ? "z" : "A";
        expect(vault.open("id", sealed.slice(0, at) + flipped + sealed.slice(at + 1))).toBeNull();
      }),
      { seed: 1 },
    );
  });
});

describe("rows", () => {
  test("a launch is taken once", async () => {
    const { launches } = await openTestStore();
    await launches.create("state", "value", later());
    expect(await Promise.all([launches.take("state"), launches.take("state")])).toEqual(["value", null]);
  });

  test("one caller holds a revision's lease, and a stale one cannot write", async () => {
    const { sessions } = await openTestStore();
    await sessions.create("handle", "old", later(), HELD);
    const lease = (revision) => sessions.lease("handle", revision, later());
    expect([await lease(0), await lease(0)]).toEqual([true, false]);
    await sessions.replace("handle", 0, "new");
    await sessions.replace("handle", 0, "stale");
    expect(await sessions.read("handle")).toEqual({ value: "new", revision: 1 });
    expect([await lease(0), await lease(1)]).toEqual([false, true]);
  });

  test("an expired row is gone at once, cannot be extended, and is swept within a minute", async () => {
    vi.useFakeTimers({ toFake: ["Date", "setInterval", "clearInterval"] });
    const path = scratchDatabase();
    const { launches, sessions } = await openTestStore(path);
    await launches.create("state", "value", later());
    await sessions.create("old", "value", later(), HELD);
    await sessions.create("live", "value", Date.now() + 3_600_000, HELD);
    await vi.advanceTimersByTimeAsync(30_000);
    await sessions.extend("old", later());
    expect([await launches.take("state"), await sessions.read("old")]).toEqual([null, null]);

    const rows = inspect(path).prepare("select id from launches union all select id from sessions");
    expect(rows.all()).toHaveLength(3);
    await vi.advanceTimersByTimeAsync(30_000);
    await vi.waitFor(() => expect(rows.all()).toHaveLength(1));
    expect(await sessions.read("live")).not.toBeNull();
  });

  test("the access log says who saw which patient, when, and with which model", async () => {
    vi.setSystemTime("2026-03-04T05:06:07Z");
    const path = scratchDatabase();
    const { accessLog } = await openTestStore(path);
    await accessLog.record(ACCESS);
    await accessLog.record({ ...ACCESS, user: null });
    const rows = inspect(path)
      .prepare("select seen_at, issuer, user_id, patient_id, model_id from access_log")
      .raw();
    expect(rows.all()).toEqual([
      ["2026-03-04T05:06:07.000Z", ACCESS.issuer, "Practitioner/7", ACCESS.patientId, "m1"],
      ["2026-03-04T05:06:07.000Z", ACCESS.issuer, null, ACCESS.patientId, "m1"],
    ]);
  });
});
