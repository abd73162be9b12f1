import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.js";

const firstPort = Number(process.env.E2E_PORT ?? 3790);
const installedIn = process.env.INSTALLED_IN;
const command = installedIn ? "npx --no symptom-atlas" : "node dist/main.js";

/** The specs whose outcome can depend on the kind of EHR. */
const IN_EVERY_MODE = /(launch|screen|faults|hooks|security|site|connection)\.spec\.ts/;

/** A test tagged @once runs in the standard mode alone, and one tagged @epic in that mode alone. */
const NOT_IN = { standard: /@epic/, epic: /@once/, cerner: /@once|@epic/ };

/** Each mode of the demo EHR has an app of its own, on the port below it. */
const modes = ["standard", "epic", "cerner"].map((name, index) => ({ name, port: firstPort + 2 * index }));

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { launchOptions: launchOptions() },
  projects: modes.map(({ name, port }) => ({
    name,
    use: { baseURL: `http://127.0.0.1:${port + 1}` },
    grepInvert: NOT_IN[name],
    ...(name !== "standard" && { testMatch: IN_EVERY_MODE }),
  })),
  webServer: modes.map(({ name, port }) => ({
    command: `${command} serve --demo --ehr-mode ${name} --port ${port}`,
    cwd: installedIn,
    url: `http://localhost:${port}`,
    gracefulShutdown: { signal: "SIGTERM", timeout: 10_000 },
    stderr: "ignore",
  })),
});
