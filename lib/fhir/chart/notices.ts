import { codings, type Element } from "./elements";

/** Epic's warnings that a search found nothing, and that it ignored a parameter, which loses no record. */
const HARMLESS_CODES = new Set<string | null>(["4101", "4122"]);
/** Epic's notices that the record may be incomplete, and that a sub-type is withheld from this client. */
const WITHHELD_CODES = new Set<string | null>(["4119", "59204"]);
const WITHHELD_TYPES = new Set<unknown>(["suppressed", "incomplete", "forbidden", "security"]);

function lossIn({ severity, code, details }: Element): "withheld" | "failed" | [] {
  const codes = codings(details).map((coding) => coding.code);
  if (WITHHELD_TYPES.has(code) || codes.some((one) => WITHHELD_CODES.has(one))) return "withheld";
  const isHarmless =
    (severity === "information" && code !== "too-costly") || codes.some((one) => HARMLESS_CODES.has(one));
  return isHarmless ? [] : "failed";
}

const REASONS = {
  withheld: "may be incomplete: the EHR says that it held records back",
  failed: "may be incomplete: the EHR reported a fault among its results",
};

/** What the issues of the OperationOutcomes among a search's results say was lost. */
export function lossesIn(issues: readonly Element[]) {
  return [...new Set(issues.flatMap(lossIn))].map((kind) => ({ kind, reason: REASONS[kind] }));
}
