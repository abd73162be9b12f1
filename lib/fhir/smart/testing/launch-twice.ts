// A program, for a test that needs a process of its own. It prints how each of two launches ends.
import { createSecretKey } from "node:crypto";
import { createLauncher } from "../launcher";

const [entry, secret] = process.argv.slice(2);
const ehr = {
  ...JSON.parse(entry),
  authentication: { method: "secret", secret: createSecretKey(secret, "utf8") },
};
const launches = new Map();
const launcher = createLauncher({
  publicUrl: "https://atlas.test",
  ehrs: [ehr],
  sessionLimits: { idleMinutes: 1, absoluteMinutes: 1 },
  storage: {
    launches: { create: (state, value) => launches.set(state, value), take: (state) => launches.get(state) },
    sessions: { create: () => undefined, takeFrom: () => [] },
  },
});

async function launch() {
  const begun = await launcher.begin(new Request(`https://atlas.test/launch?iss=${ehr.issuer}&launch=p1`));
  if (begun.kind === "failed") return begun;
  const { headers } = begun.response;
  const callback = (await fetch(headers.get("location"), { redirect: "manual" })).headers.get("location");
  return launcher.complete(
    new Request(callback, { headers: { cookie: headers.get("set-cookie").split(";")[0] } }),
  );
}

for (const { kind, problem } of [await launch(), await launch()]) console.log(problem ?? kind);
