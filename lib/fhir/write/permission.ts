import type { Assessment } from "../../engine/assess";
import { ageOn, lastDay } from "../../engine/dates";
import type { Session } from "../smart/launcher";
import { grants } from "../smart/scopes";

const ADULT_AGE = 18;

/** Why this session may not file for this patient, or `null` if it may. */
export function whyNotFile({ ehr, scopes, user }: Session, { patient, date }: Assessment): string | null {
  if (!patient)
    return "The patient's record could not be read, so the app cannot confirm whose chart this is.";
  if (!ehr.writeBack.enabled) return "Your site has turned filing off.";
  if (!ehr.writeBack.minors) {
    const why = "Filing for minors is off until your site turns it on, because a parent may read the portal.";
    if (patient.birthDate === null) return `This patient's age is unknown. ${why}`;
    // A birth date without its day counts as the latest that it could be.
    if (ageOn(lastDay(patient.birthDate), date) < ADULT_AGE) {
      return `This patient ${(patient.age ?? 0) < ADULT_AGE ? "is" : "may be"} under ${ADULT_AGE}. ${why}`;
    }
  }
  if (/(^|\/)(Patient|RelatedPerson)\//.test(user ?? "")) return "Only a clinician can file a note.";
  return grants(scopes, "DocumentReference", "c")
    ? null
    : `${ehr.name} did not allow this app to write notes.`;
}
