import { generateKeyPairSync } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { InputError } from "../lib/engine/input-error";
import { DEFAULT_SCOPES } from "../lib/fhir/smart/ehr";
import { loadConfig, parseConfig } from "./config";
import { PACKAGE_ROOT } from "./paths";

const ENV = { SYMPTOM_ATLAS_SECRET: "0123456789abcdef0123456789abcdef" };
const EHR = {
  name: "Test",
  issuer: "https://ehr.test/r4",
  clientId: "atlas",
  authentication: { method: "public" },
  frameAncestors: ["https://ehr.test"],
};
const FILE = { publicUrl: "https://atlas.test", database: "data/atlas.sqlite", ehrs: [EHR] };

const withEhr = (change) => ({ ...FILE, ehrs: [{ ...EHR, ...change }] });
const withSecret = (secret) => withEhr({ authentication: { method: "secret", secret } });
const withKeys = (...keys) => withEhr({ authentication: { method: "private_key_jwt", keys } });
const pem = (type, options) =>
  generateKeyPairSync(type, options).privateKey.export({ type: "pkcs8", format: "pem" });

const folder = mkdtempSync(join(tmpdir(), "atlas-config-"));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function faults(json, env = ENV) {
  try {
    parseConfig(json, env, folder);
    return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message.split("\n  ").slice(1);
  }
}

describe("settings", () => {
  test("have safe defaults", () => {
    expect(parseConfig(FILE, ENV, folder)).toEqual({
      publicUrl: "https://atlas.test",
      host: "127.0.0.1",
      port: 3000,
      proxies: 0,
      rateLimits: { requestsPerMinute: 60_000, launchesPerMinute: 6000, chartRequestsPerMinute: 300 },
      database: join(folder, "data", "atlas.sqlite"),
      timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
      sessionLimits: { idleMinutes: 15, absoluteMinutes: 480 },
      ehrs: [{ ...EHR, scopes: DEFAULT_SCOPES, writeBack: { enabled: true, minors: false } }],
      previousSecrets: [],
      secret: ENV.SYMPTOM_ATLAS_SECRET,
    });
    expect(DEFAULT_SCOPES.join()).not.toContain("*");
  });

  test("take URLs as people paste them", () => {
    const file = withEhr({
      issuer: " HTTPS://EHR.test:443/R4/ ",
      frameAncestors: ["http://127.0.0.1:3001/"],
    });
    expect(parseConfig({ ...file, publicUrl: "http://LOCALHOST:3000/" }, ENV)).toMatchObject({
      publicUrl: "http://localhost:3000",
      ehrs: [{ issuer: "https://ehr.test/R4", frameAncestors: ["http://127.0.0.1:3001"] }],
    });
  });

  test.each([
    [[], "the file: Give a JSON object"],
    [{ ...FILE, publicUrl: undefined }, "publicUrl: Give an origin"],
    [{ ...FILE, publicUrl: "http://atlas.test" }, "publicUrl: Give an origin"],
    [{ ...FILE, publicUrl: "https://atlas.test/app" }, "publicUrl: Give an origin"],
    [{ ...FILE, publicUrl: "atlas.test" }, "publicUrl: Give an origin"],
    [{ ...FILE, host: "" }, "host: Give an address"],
    [{ ...FILE, port: "3000" }, "port: Give a whole number from 1 to 65535, without quotes"],
    [{ ...FILE, database: "postgres://db.test/atlas" }, "database: Give the path"],
    [{ ...FILE, database: undefined }, "database: Give the path"],
    [{ ...FILE, database: { url: "postgres://db.test/atlas" } }, "database: Say where"],
    [{ ...FILE, database: { env: "UNSET" } }, "database: Set UNSET"],
    [{ ...FILE, previousSecrets: ["old"] }, "previousSecrets[0]: Say where"],
    [{ ...FILE, rateLimits: { launchesPerMinute: 0 } }, "rateLimits.launchesPerMinute: Give a whole number"],
    [withEhr({ scopeVersion: "1" }), "ehrs[0].scopeVersion: Give 1 or 2"],
    [withEhr({ writeBack: { minors: "false" } }), "ehrs[0].writeBack.minors: Give true or false"],
    [
      withEhr({ cdsHooks: { issuer: "ehr", jwksUrls: ["http://ehr.test/keys"] } }),
      "jwksUrls[0]: Give the URL",
    ],
    [{ ...FILE, timeZone: "Central" }, "timeZone: Give an IANA time zone"],
    [{ ...FILE, sessionLimits: { idleMinutes: 0 } }, "sessionLimits.idleMinutes: Give a number of minutes"],
    [{ ...FILE, secret: "x" }, "secret: There is no such setting"],
    [{ ...FILE, ehrs: [] }, "ehrs: List at least one"],
    [{ ...FILE, ehrs: [EHR, { ...EHR, issuer: `${EHR.issuer}/` }] }, "ehrs[1].issuer: An earlier EHR"],
    [
      {
        ...FILE,
        ehrs: [["a", "b"], ["b"]].map((sets, index) => ({
          ...EHR,
          issuer: `${EHR.issuer}/${index}`,
          cdsHooks: { issuer: "ehr", jwksUrls: sets.map((set) => `https://ehr.test/${set}`) },
        })),
      },
      "ehrs[1].cdsHooks: An earlier EHR has this issuer and key set",
    ],
    [withEhr({ clientID: "x" }), "ehrs[0].clientID: There is no such setting"],
    [withEhr({ issuer: "http://ehr.test/r4" }), "ehrs[0].issuer: Give the EHR's FHIR base URL"],
    [withEhr({ issuer: "https://ehr.test/r4?a=b" }), "ehrs[0].issuer: Give the EHR's FHIR base URL"],
    [withEhr({ scopes: ["openid fhirUser"] }), "ehrs[0].scopes[0]: Give one scope"],
    [withEhr({ scopes: ["launch"] }), "ehrs[0].scopes[0]: Remove this scope"],
    [withEhr({ frameAncestors: ["https://*.test"] }), "ehrs[0].frameAncestors[0]: Give an origin"],
    [withEhr({ frameAncestors: ["https://a.test;sandbox"] }), "ehrs[0].frameAncestors[0]: Give an origin"],
    [withEhr({ codeMap: 7 }), "ehrs[0].codeMap: "],
    [withEhr({ authentication: undefined }), 'ehrs[0].authentication: Give { "method": "public" }'],
    [withEhr({ authentication: { method: "basic" } }), "ehrs[0].authentication.method: Give {"],
    [withSecret({}), "ehrs[0].authentication.secret: Say where"],
    [withSecret({ env: "UNSET" }), "ehrs[0].authentication.secret: Set UNSET in the environment"],
    [
      withSecret({ file: "absent" }),
      `ehrs[0].authentication.secret: Put the secret in ${join(folder, "absent")}`,
    ],
    [withKeys(), "ehrs[0].authentication.keys"],
  ])("name the field and the fix: %#, %s", (json, message) => {
    expect(faults(json)).toEqual([expect.stringContaining(message)]);
  });

  test("ask for no write scope when write-back is off", () => {
    expect(parseConfig(withEhr({ writeBack: { enabled: false } }), ENV).ehrs[0].scopes.join()).not.toContain(
      "Document",
    );
  });

  test("report every fault at once", () => {
    const fields = faults({ ...withEhr({ name: "" }), port: 0 }, {}).map((fault) => fault.split(":")[0]);
    expect(fields).toEqual(["port", "ehrs[0].name", "SYMPTOM_ATLAS_SECRET"]);
  });

  test("give a configuration or faults that name the field, whatever it holds", () => {
    const top = ["publicUrl", "host", "port", "database", "timeZone", "sessionLimits", "ehrs"];
    const field = fc.constantFrom(...top, ...Object.keys(EHR), "scopes", "openIdIssuer", "codeMap");
    fc.assert(
      fc.property(field, fc.oneof(fc.jsonValue(), fc.webUrl()), (name, value) => {
        const json = top.includes(name) ? { ...FILE, [name]: value } : withEhr({ [name]: value });
        for (const fault of faults(json)) expect(fault).toContain(name);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("secrets", () => {
  test.each([
    [{}, "SYMPTOM_ATLAS_SECRET: Give a random secret"],
    [{ SYMPTOM_ATLAS_SECRET: "changeme" }, "SYMPTOM_ATLAS_SECRET: Give a random secret"],
    [{ SYMPTOM_ATLAS_SECRET_FILE: join(folder, "absent") }, "SYMPTOM_ATLAS_SECRET_FILE: Put the secret in"],
    [{ ...ENV, SYMPTOM_ATLAS_SECRET_FILE: "x" }, "not both"],
  ])("are required: %j", (env, message) => {
    expect(faults(FILE, env)).toEqual([expect.stringContaining(message)]);
  });

  test("come from files, less their last newline", () => {
    save("client", "client-secret\r\n");
    const env = { SYMPTOM_ATLAS_SECRET_FILE: save("secret", `${ENV.SYMPTOM_ATLAS_SECRET}\n`) };
    const { secret, ehrs } = parseConfig(withSecret({ file: "client" }), env, folder);
    expect([secret, ehrs[0].authentication.secret.export().toString()]).toEqual([
      ENV.SYMPTOM_ATLAS_SECRET,
      "client-secret",
    ]);
  });

  test("show in no message, and in no printed EHR entry", () => {
    const misplaced = [
      withSecret("hunter-2"),
      withSecret({ env: "hunter-2" }),
      withEhr({ clientSecret: "hunter-2" }),
    ];
    for (const json of misplaced) expect(faults(json)).toEqual([expect.not.stringContaining("hunter-2")]);
    const { ehrs } = parseConfig(withSecret({ env: "CLIENT" }), { ...ENV, CLIENT: "hunter-2" });
    expect(JSON.stringify(ehrs) + inspect(ehrs, { depth: null })).not.toContain("hunter-2");
  });

  test("include the PostgreSQL URL, which is never printed", () => {
    const file = { ...FILE, database: { env: "DB" } };
    const DB = "postgresql://atlas:hunter-2%2F@db.test:5432/atlas?sslmode=verify-full";
    const config = parseConfig(file, { ...ENV, DB });
    expect(config.database.export().toString()).toBe(DB);
    expect(JSON.stringify(config) + inspect(config, { depth: null })).not.toContain("hunter-2");

    const wrong = ["mysql://a:hunter-2@db.test/a", "postgres://hunter-2:1/x@db.test/a", "password=hunter-2"];
    for (const DB of wrong) {
      expect(faults(file, { ...ENV, DB })).toEqual([
        expect.stringMatching(/^database: Make it hold(?!.*hunter)/),
      ]);
    }
    expect(faults({ ...FILE, database: DB })).toEqual([expect.not.stringContaining("hunter-2")]);
  });

  test("include keys of the two kinds that SMART allows, and no others", () => {
    save("rsa.pem", pem("rsa", { modulusLength: 2048 }));
    const env = { ...ENV, EC: pem("ec", { namedCurve: "P-384" }) };
    const { keys } = parseConfig(withKeys({ file: "rsa.pem" }, { env: "EC" }), env, folder).ehrs[0]
      .authentication;
    expect(keys.map(({ alg }) => alg)).toEqual(["RS384", "ES384"]);

    for (const KEY of [pem("rsa", { modulusLength: 1024 }), pem("ec", { namedCurve: "P-256" }), "no key"]) {
      expect(faults(withKeys({ env: "KEY" }), { ...ENV, KEY })).toEqual([
        expect.stringContaining("keys[0]: Give a private key"),
      ]);
    }
  });
});

describe("the file", () => {
  test("may come from Windows, and its paths are relative to it", async () => {
    const path = save("windows.json", `\uFEFF${JSON.stringify(FILE, null, 2).replaceAll("\n", "\r\n")}`);
    expect((await loadConfig(path, ENV)).database).toBe(join(folder, "data", "atlas.sqlite"));
  });

  test("is named when missing, and so is the line of a syntax error", async () => {
    await expect(loadConfig(join(folder, "none.json"), ENV)).rejects.toThrow(
      /none\.json \(ENOENT\).*--config/,
    );
    await expect(loadConfig(save("comma.json", '{\n"port": 1,\n}'), ENV)).rejects.toThrow(
      "not valid JSON at line 3",
    );
  });

  test("has an example that loads", async () => {
    const path = join(PACKAGE_ROOT, "symptom-atlas.config.example.json");
    expect((await loadConfig(path, { ...ENV, EHR_CLIENT_SECRET: "x" })).ehrs).toHaveLength(1);
  });
});

test("the manual's code map is valid", () => {
  const manual = readFileSync(join(PACKAGE_ROOT, "docs", "configuration.md"), "utf8");
  const codeMap = JSON.parse(/```json(.*?)```/s.exec(manual)[1]);
  expect(parseConfig(withEhr({ codeMap }), ENV).ehrs[0].codeMap).toEqual(codeMap);
});
