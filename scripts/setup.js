// Installs and builds whatever is missing or out of date. With the argument `cli`, it leaves the pages unbuilt.
import { run, whenChanged } from "./steps.js";

// The second command compiles the native modules. Plain `npm ci` would also build the pages, needed or not.
await whenChanged(["package-lock.json"], "node_modules/.installed", () => {
  run("npm ci --include=dev --ignore-scripts");
  run("npm rebuild better-sqlite3 esbuild", { env: { JOBS: "max" } });
});
await import("./build.js");
