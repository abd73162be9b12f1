// Installs the `npm pack` tarball in an empty folder, then runs the browser suite's launch test against that copy.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "./steps.js";

const folder = mkdtempSync(join(tmpdir(), "symptom-atlas-"));
process.once("exit", () => rmSync(folder, { recursive: true, force: true }));

run(`npm pack --loglevel=warn --pack-destination "${folder}"`);
const [tarball] = readdirSync(folder);
const site = join(folder, "site");
mkdirSync(site);
writeFileSync(join(site, "package.json"), "{}");
run(`npm install --prefix "${site}" "${join(folder, tarball)}"`, { env: { JOBS: "max" } });

run("npx --no playwright test launch", { stdout: process.stdout, env: { INSTALLED_IN: site } });
