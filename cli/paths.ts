import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** This file runs from `cli/` or, bundled, from `dist/`: both are one level down. */
export const PACKAGE_ROOT = fileURLToPath(new URL("..", import.meta.url));

export const SHIPPED_MODEL = join(PACKAGE_ROOT, "models", "nhanes.json");
