import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const TESTS = ["**/*.test.{ts,tsx}", "**/testing/**", "e2e/**"];

/** Imports run one way: app, cli → lib/fhir, lib/cohort, lib/store → lib/engine. */
function layer(folder, above, packages = []) {
  const patterns = [
    { regex: `^(\\.\\./)+(lib/)?(${above.join("|")})/`, message: `${folder} sits below that folder.` },
    ...packages.map((regex) => ({ regex, message: "The engine is pure: no I/O and no FHIR types." })),
  ];
  return {
    files: [`${folder}/**`],
    ignores: TESTS,
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

export default defineConfig(
  globalIgnores([".bench", ".next", "dist", "test-results", "next-env.d.ts"]),
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { globals: globals.node, parserOptions: { projectService: true } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: ["**/*.js", ...TESTS], extends: [typescript.configs.disableTypeChecked] },
  {
    // Numeric kernels index typed arrays inside loops bounded by their length.
    files: ["lib/engine/math/**", "lib/engine/network/**", "lib/engine/evaluation/**"],
    rules: { "@typescript-eslint/no-non-null-assertion": "off" },
  },
  layer("app", ["cli", "demo"]),
  layer("lib/fhir", ["app", "cli", "demo", "cohort", "store"]),
  layer("lib/cohort", ["app", "cli", "demo", "fhir", "store"]),
  layer("lib/store", ["app", "cli", "demo", "fhir", "cohort"]),
  layer("lib/engine", ["app", "cli", "demo", "fhir", "cohort", "store"], ["^node:", "^fhir"]),
  {
    files: ["lib/engine/**"],
    ignores: TESTS,
    rules: {
      "no-restricted-globals": ["error", "fetch", "process", "performance", "console"],
      "no-restricted-properties": [
        "error",
        { object: "Date", property: "now", message: "The engine has no clock: pass the date in." },
        { object: "Math", property: "random", message: "Use a seeded generator." },
      ],
    },
  },
);
