import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const ON_MACOS = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** `CHROMIUM_PATH`, or else the first one installed. */
export function findChromium() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return process.env.CHROMIUM_PATH ?? [...onPath, ON_MACOS].find((path) => existsSync(path));
}

export function launchOptions() {
  return {
    executablePath: findChromium(),
    // The app must work in a cross-site frame with third-party cookies blocked.
    args: ["--disable-quic", "--disable-sync", "--test-third-party-cookie-phaseout"],
  };
}
