import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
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
