import { findChromium } from "./chromium.js";
import { run } from "./steps.js";

const stdout = process.stdout;
run("npx --no vitest run", { stdout });

if (findChromium()) {
  run("npx --no playwright test", { stdout });
} else {
  console.log("\nThe browser suite did NOT run: Chromium was not found. Install it, or set CHROMIUM_PATH.");
  if (process.env.CI) process.exit(1);
}
