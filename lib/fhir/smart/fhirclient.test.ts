import { execFile } from "node:child_process";
import { createSecretKey, generateKeyPairSync } from "node:crypto";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { expect, onTestFinished, test, vi } from "vitest";
import { openTestStore, scratchDatabase } from "../../store/testing/scratch";
import { failed } from "./problem";
import { entryFor, handleOf, locationOf, patientSeenBy, PUBLIC_URL, setUp } from "./testing/app";
import { CLIENT_ID, DISCOVERY, startMockEhr, status } from "./testing/mock-ehr";

const stateOf = (begun) => locationOf(begun).searchParams.get("state");

test("query parameters override nothing", async () => {
  const { ehr, browser } = await setUp();
  const stranger = await startMockEhr();
  const begun = await browser.begin({
    launch: "p1",
    clientId: "other",
    patientId: "p2",
    fhirServiceUrl: stranger.fhirUrl,
  });
  expect(Object.fromEntries(locationOf(begun).searchParams)).toMatchObject({
    client_id: CLIENT_ID,
    aud: ehr.fhirUrl,
  });
  ehr.tokenResponse = { patient: undefined };
  expect(await browser.complete(await browser.authorize(begun))).toEqual(failed("no-patient"));
  expect(stranger.requests).toEqual([]);
});

test("fhirServiceUrl alone starts no launch", async () => {
  const { ehr, browser } = await setUp();
  expect(await browser.begin({ iss: "", fhirServiceUrl: ehr.fhirUrl, patientId: "p2" })).toEqual(
    failed("missing-issuer"),
  );
});

test("an open server starts no launch", async () => {
  const { ehr, browser } = await setUp();
  ehr.routes = {
    [DISCOVERY]: status(404),
    fhir: () => Response.json({ resourceType: "CapabilityStatement" }),
  };
  expect(await browser.begin()).toEqual(failed("ehr-unsupported"));
});

test("a known state without a code opens no session", async () => {
  const { browser } = await setUp();
  const state = stateOf(await browser.begin());
  expect(await browser.complete(`${PUBLIC_URL}/callback?state=${state}`)).toEqual(failed("bad-token"));
});

test("a new launch leaves the previous one alone", async () => {
  const { browser } = await setUp();
  const [first, second] = [await browser.begin({ launch: "p1" }), await browser.begin({ launch: "p2" })];
  const doneSecond = await browser.complete(await browser.authorize(second));
  const doneFirst = await browser.complete(await browser.authorize(first));
  expect(await patientSeenBy(await browser.session(doneFirst))).toBe("p1");
  expect(await patientSeenBy(await browser.session(doneSecond))).toBe("p2");
});

test("the state owes nothing to Math.random", async () => {
  const { browser } = await setUp();
  const random = vi.spyOn(Math, "random").mockReturnValue(0.5);
  onTestFinished(() => random.mockRestore());
  const states = [stateOf(await browser.begin()), stateOf(await browser.begin())];
  expect(states[0]).not.toBe(states[1]);
  expect(Buffer.from(states[0], "base64url")).toHaveLength(24);
});

test.each([[undefined], [["plain"]]])("no launch goes ahead without PKCE S256: %j", async (methods) => {
  const { ehr, browser } = await setUp();
  ehr.discovery = { code_challenge_methods_supported: methods };
  expect(await browser.begin()).toEqual(failed("ehr-unsupported"));
});

test("no client credential is stored, even encrypted", async () => {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-384" });
  const clients = [
    [{ method: "secret", secret: createSecretKey("client-secret", "utf8") }, "client-secret"],
    [
      { method: "private_key_jwt", keys: [{ alg: "ES384", privateKey }] },
      privateKey.export({ format: "jwk" }).d,
    ],
  ];
  for (const [authentication, credential] of clients) {
    const { ehr, launcher, browser, database } = await setUp({ authentication });
    Object.assign(
      ehr,
      authentication.keys ? { clientKeys: await launcher.jwks() } : { clientSecret: credential },
    );
    const store = await openTestStore(database);
    const launch = await store.launches.take(stateOf(await browser.begin()));
    const session = await store.sessions.read(handleOf(await browser.launch()));
    expect(launch).toContain("codeVerifier");
    expect(launch + session.value).not.toContain(credential);
  }
});

test("an authorization endpoint keeps its own query", async () => {
  const { ehr, browser } = await setUp();
  ehr.discovery = { authorization_endpoint: `${ehr.url}/authorize?tenant=a` };
  const { searchParams } = locationOf(await browser.begin());
  expect([searchParams.get("tenant"), searchParams.get("response_type")]).toEqual(["a", "code"]);
});

test("Expo and React Native are not installed", async () => {
  const { packages } = JSON.parse(
    await readFile(new URL("../../../package-lock.json", import.meta.url), "utf8"),
  );
  expect(Object.keys(packages)).toContain("node_modules/fhirclient");
  expect(Object.keys(packages).filter((path) => /node_modules\/(expo|react-native)$/.test(path))).toEqual([]);
});

test("bundled, in production and with DEBUG=*, it recovers from a failed discovery and prints no secret", async () => {
  const ehr = await startMockEhr();
  ehr.clientSecret = "client-secret";
  ehr.routes[DISCOVERY] = () => {
    ehr.routes = {};
    return new Response(null, { status: 503 });
  };
  const outfile = join(dirname(scratchDatabase()), "launch.mjs");
  await build({
    entryPoints: [join(import.meta.dirname, "testing", "launch-twice.ts")],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    banner: {
      js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);',
    },
  });
  const { stdout, stderr } = await promisify(execFile)(
    process.execPath,
    [outfile, JSON.stringify(entryFor(ehr)), ehr.clientSecret],
    { env: { NODE_ENV: "production", DEBUG: "*" } },
  );

  expect(stdout).toBe("ehr-unreachable\nredirect\n");
  expect(stderr).toContain("FHIR:oauth2");
  const { form, headers } = ehr.requests.find(({ path }) => path === "/token");
  const [[access, { refresh }]] = ehr.accessTokens;
  const secrets = [
    access,
    refresh,
    ehr.clientSecret,
    headers.authorization,
    form.get("code"),
    form.get("code_verifier"),
  ];
  expect(secrets.filter((secret) => stderr.includes(secret))).toEqual([]);
});
