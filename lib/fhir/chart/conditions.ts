import type { Condition } from "../../engine/chart";
import { codings, conceptText, object, recordedDate, statusCode, string, type Element } from "./elements";

// The OIDs are ICD-10-CM, ICD-10 and SNOMED CT. ICD-10-PCS holds procedures, with codes that look alike.
const ICD10_SYSTEM = /icd-?10(?!-?pcs)|2\.16\.840\.1\.113883\.6\.(90|3)$/i;
const SNOMED_SYSTEM = /snomed|2\.16\.840\.1\.113883\.6\.96$/i;

const ICD10_SHAPE = /^[A-Z]\d[\dA](\.\w{1,4})?$/i;

const NEVER_HAD = new Set(["refuted", "entered-in-error"]);
const OVER = new Set(["resolved", "inactive", "remission"]);
const ONGOING = new Set(["active", "recurrence", "relapse"]);

/** `null` for a diagnosis that was ruled out or withdrawn. */
export function readCondition(resource: Element): Condition | "unreadable" | null {
  if (NEVER_HAD.has(statusCode(resource.verificationStatus) ?? "")) return null;

  const codesIn = (pattern: RegExp) =>
    codings(resource.code).flatMap(({ system, code }) => (code && pattern.test(system ?? "") ? code : []));
  const withoutSystem = codings(resource.code).flatMap(({ system, code }) =>
    system === null && code && ICD10_SHAPE.test(code) ? code : [],
  );
  const asWritten = [...codesIn(ICD10_SYSTEM), ...withoutSystem];
  const icd10 = asWritten.map((code) => code.toUpperCase().replace(".", ""));
  const snomed = codesIn(SNOMED_SYSTEM);
  const text = conceptText(resource.code) ?? string(resource.code) ?? asWritten[0] ?? snomed[0];
  if (text === undefined) return "unreadable";

  const status = statusCode(resource.clinicalStatus) ?? "";
  const abated = Object.keys(resource).some((name) => name.startsWith("abatement") && resource[name]);
  return {
    text,
    icd10,
    snomed,
    // A relapse keeps the date on which the earlier episode abated.
    active: ONGOING.has(status) || !(OVER.has(status) || abated),
    date:
      recordedDate(resource.onsetDateTime) ??
      recordedDate(object(resource.onsetPeriod).start) ??
      recordedDate(resource.recordedDate),
    recorded: recordedDate(resource.recordedDate),
  };
}
