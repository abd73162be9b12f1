import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { DemoEhr } from "../../demo/ehr";
import { parseConfig, type Config } from "../config";

/** An ordinary configuration for the demo EHR, with a fresh secret and a database that goes when the process does. */
export function demoConfig(ehr: DemoEhr, port: number): Config {
  const folder = mkdtempSync(join(tmpdir(), "symptom-atlas-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const connection = {
    name: "the demo EHR",
    issuer: ehr.fhirUrl,
    clientId: ehr.clientId,
    authentication: { method: "public" },
    frameAncestors: [ehr.url],
    codeMap: ehr.codeMap,
    cdsHooks: ehr.cdsHooks,
  };
  return parseConfig(
    { publicUrl: demoAppUrl(port), port, database: "demo.sqlite", ehrs: [connection] },
    { SYMPTOM_ATLAS_SECRET: randomBytes(32).toString("base64") },
    folder,
  );
}

/** The demo EHR is on 127.0.0.1. Two ports of one host would be one site, and would hide every cookie fault. */
export function demoAppUrl(port: number): string {
  return `http://localhost:${port}`;
}
