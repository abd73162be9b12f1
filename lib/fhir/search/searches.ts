import type { Section } from "../../engine/chart";

import { LOINC } from "../chart/loinc";
import { MEASUREMENT_BY_LOINC } from "../chart/measurements";
import { modelLoincCodes } from "../chart/model-answers";
import { TARGET_BY_LOINC } from "../chart/questionnaires/targets";
import type { ReadOptions } from "../chart/read-chart";

export interface Search {
  readonly type: string;
  readonly section: Section;
  /** Tells apart the searches of one type: "survey". */
  readonly label?: string;
  /** Encoded. */
  readonly query: string;
}

/** What a site asks for beyond the built-in instruments. */
export type Wanted = Pick<ReadOptions, "codeMap" | "items">;

/** The most that Cerner allows. */
const LARGE_PAGE = "_count=200";

/** IIS, which fronts Epic, refuses a query of over 2,048 characters by default. */
const MAX_CODE_LIST = 1600;

/** Every search for one patient's chart. None depends on another. */
export function searchesFor(patientId: string, { codeMap = {}, items = [] }: Wanted): Search[] {
  const search = (type: string, section: Section, ...parameters: string[]): Search => ({
    type,
    section,
    query: [ofPatient(patientId), ...parameters].join("&"),
  });
  const byCode = (section: Section, label: string, tokens: readonly string[]) =>
    codeLists(tokens).map((codes) => ({
      ...search("Observation", section, `code=${codes}`, LARGE_PAGE),
      label,
    }));
  const loinc = (table: ReadonlyMap<string, unknown>) => [...table.keys()].map((code) => `${LOINC}|${code}`);
  const local = (codeMap.codes ?? [])
    .filter(({ to }) => to !== "")
    .map(({ system, code }) => `${escape(system)}|${escape(code)}`);

  return [
    search("QuestionnaireResponse", "questionnaires"),
    // Epic refuses an Observation search with neither a category nor a code.
    categorySearch(patientId, "survey"),
    // Sites file instruments under other categories too, even as vital signs.
    ...byCode("questionnaires", "questionnaire codes", loinc(TARGET_BY_LOINC)),
    ...byCode("questionnaires", "the site's codes", local),
    ...byCode(
      "questionnaires",
      "the model's codes",
      modelLoincCodes(items).map((code) => `${LOINC}|${code}`),
    ),
    ...byCode("measurements", "measurement codes", loinc(MEASUREMENT_BY_LOINC)),
    search("MedicationStatement", "medications"),
    search("MedicationRequest", "medications", LARGE_PAGE),
    search("Condition", "conditions"),
    search("AllergyIntolerance", "allergies"),
  ];
}

export function categorySearch(patientId: string, category: string): Search {
  const query = `${ofPatient(patientId)}&category=${category}&${LARGE_PAGE}`;
  return { type: "Observation", section: "questionnaires", label: category, query };
}

/** Queries that ask for many records by their ids. */
export function idQueries(ids: readonly string[]): string[] {
  return codeLists(ids).map((list) => `_id=${list}&${LARGE_PAGE}`);
}

function ofPatient(patientId: string): string {
  return `patient=${encodeURIComponent(escape(patientId))}`;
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
