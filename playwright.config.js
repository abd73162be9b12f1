import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.js";

const port = Number(process.env.E2E_PORT ?? 3790);
const installedIn = process.env.INSTALLED_IN;

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { baseURL: `http://127.0.0.1:${port + 1}`, launchOptions: launchOptions() },
  webServer: {
    command: `${installedIn ? "npx --no symptom-atlas" : "node dist/main.js"} serve --demo --port ${port}`,
    cwd: installedIn,
    url: `http://localhost:${port}`,
    gracefulShutdown: { signal: "SIGTERM", timeout: 10_000 },
    stderr: "ignore",
  },
});
