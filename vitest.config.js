import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{app,lib,cli,demo,bench}/**/*.test.{ts,tsx}"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
