import type { Section } from "../../engine/chart";
import type { CodeMap } from "../chart/code-map";
import { LOINC } from "../chart/loinc";
import { MEASUREMENT_BY_LOINC } from "../chart/measurements";
import { TARGET_BY_LOINC } from "../chart/questionnaires/targets";

export interface Search {
  readonly type: string;
  readonly section: Section;
  /** Encoded. */
  readonly query: string;
}

/** The most that Cerner allows. */
const LARGE_PAGE = "_count=200";

/** IIS, which fronts Epic, refuses a query of over 2,048 characters by default. */
const MAX_CODE_LIST = 1600;

/** Every search for one patient's chart. None depends on another. */
export function searchesFor(patientId: string, codeMap: CodeMap = {}): Search[] {
  const search = (type: string, section: Section, ...parameters: string[]): Search => ({
    type,
    section,
    query: [`patient=${encodeURIComponent(escape(patientId))}`, ...parameters].join("&"),
  });
  const byCode = (section: Section, tokens: readonly string[]) =>
    codeLists(tokens).map((codes) => search("Observation", section, `code=${codes}`, LARGE_PAGE));
  const loinc = (table: ReadonlyMap<string, unknown>) => [...table.keys()].map((code) => `${LOINC}|${code}`);
  const local = (codeMap.codes ?? []).map(({ system, code }) => `${escape(system)}|${escape(code)}`);

  return [
    search("QuestionnaireResponse", "questionnaires"),
    // Epic refuses an Observation search with neither a category nor a code.
    search("Observation", "questionnaires", "category=survey", LARGE_PAGE),
    // Sites file instruments under other categories too, even as vital signs.
    ...byCode("questionnaires", loinc(TARGET_BY_LOINC)),
    ...byCode("questionnaires", local),
    ...byCode("measurements", loinc(MEASUREMENT_BY_LOINC)),
    search("MedicationStatement", "medications"),
    search("MedicationRequest", "medications", LARGE_PAGE),
    search("Condition", "conditions"),
    search("AllergyIntolerance", "allergies"),
  ];
}

/** Keeps a value from being read as several: https://hl7.org/fhir/R4/search.html#escaping */
export function escape(value: string): string {
  return value.replace(/[\\,|$]/g, "\\$&");
}

function codeLists(tokens: readonly string[]): string[] {
  const lists: string[] = [];
  for (const token of tokens.map(encodeURIComponent)) {
    const last = lists.at(-1);
    if (last === undefined || last.length + token.length >= MAX_CODE_LIST) lists.push(token);
    else lists[lists.length - 1] = `${last},${token}`;
  }
  return lists;
}
