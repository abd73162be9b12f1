import type { Coding } from "./elements";

export const LOINC = "http://loinc.org";

const LOINC_SYSTEM = /^(https?:\/\/(www\.)?loinc\.org\/?|urn:oid:2\.16\.840\.1\.113883\.6\.1)$/i;

export function isLoinc({ system }: Coding): boolean {
  return LOINC_SYSTEM.test(system ?? "");
}

/** What the first known LOINC code means. Forms converted from LOINC often leave the system out. */
export function byLoinc<T>(table: ReadonlyMap<string, T>, codings: readonly Coding[]): T | null {
  for (const { system, code } of codings) {
    const meaning = code === null ? undefined : table.get(code);
    if (meaning !== undefined && (system === null || LOINC_SYSTEM.test(system))) return meaning;
  }
  return null;
}
