import { codings, type Element } from "./elements";

/** Epic's warnings that a search found nothing, and that it ignored a parameter, which loses no record. */
const HARMLESS_CODES = new Set<string | null>(["4101", "4122"]);
/** Epic's notices that the record may be incomplete, and that a sub-type is withheld from this client. */
const WITHHELD_CODES = new Set<string | null>(["4119", "59204"]);
const WITHHELD_TYPES = new Set<unknown>(["suppressed", "incomplete", "forbidden", "security", "too-costly"]);

/** Of one issue in an OperationOutcome. */
export function saysWithheld({ severity, code, details }: Element): boolean {
  const codes = codings(details).map((coding) => coding.code);
  if (WITHHELD_TYPES.has(code) || codes.some((one) => WITHHELD_CODES.has(one))) return true;
  return severity !== "information" && !codes.some((one) => HARMLESS_CODES.has(one));
}
