import { readFileSync, rmSync } from "node:fs";
import { run, whenChanged } from "./steps.js";

const SHARED = ["package.json", "package-lock.json", "tsconfig.json", "scripts/build.js", "lib", "app"];

/**
 * Leaves our dependencies to the install, and bundles the development ones with whatever they import.
 * That is how fhirclient ships with its own version of jose, and without Expo.
 */
const installedPackages = {
  name: "installed-packages",
  setup(build) {
    const names = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies);
    build.onResolve({ filter: new RegExp(`^(${names.join("|")})(/|$)`) }, ({ importer }) =>
      /node_modules.fhirclient/.test(importer) ? null : { external: true },
    );
  },
};

await whenChanged([...SHARED, "cli", "demo"], "dist/.built", async () => {
  const { build } = await import("esbuild");
  rmSync("dist", { recursive: true, force: true });
  await build({
    entryPoints: ["cli/main.ts"],
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    plugins: [installedPackages],
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
    logLevel: "warning",
  });
});

if (process.argv[2] !== "cli") {
  // A Turbopack build answers 500 once packed, because `npm pack` drops its symlinks.
  await whenChanged([...SHARED, "next.config.js", "postcss.config.js"], ".next/.built", () =>
    run("npx --no next build --webpack", { env: { NEXT_TELEMETRY_DISABLED: "1" } }),
  );
}
