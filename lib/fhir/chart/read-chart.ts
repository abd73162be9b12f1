import type { Chart, Gap, Patient, Section } from "../../engine/chart";
import { newestFirst, type RecordedDate } from "../../engine/dates";
import type { DrugCodes } from "../../engine/drugs/dictionary";
import type { Item } from "../../engine/network/cohort";
import { readAllergy } from "./allergies";
import { unbundle } from "./bundles";
import type { CodeMap } from "./code-map";
import { readCondition } from "./conditions";
import { list, object, recordedDate, sourceOf, statusCode, type Element } from "./elements";
import { readMeasurements } from "./measurements";
import { readMedication } from "./medications";
import { readModelAnswers } from "./model-answers";
import { lossesIn } from "./notices";
import { readPatient } from "./patient";
import { gapsIn } from "./questionnaires/findings";
import { readObservations } from "./questionnaires/observations";
import { codeLookup } from "./questionnaires/recognise";
import { readResponse } from "./questionnaires/responses";
import { assembleSittings } from "./questionnaires/sittings";
import { resolverFor } from "./references";
import { ownership, severalPatients } from "./subjects";
import { isVoid, latestVersions } from "./versions";

export interface ReadOptions {
  /** Other patients' records are dropped, with a gap. Without it they are an `InputError`. */
  readonly patientId?: string;
  /** The server that the resources came from. The same id on another server is something else. */
  readonly baseUrl?: string;
  /** What the caller already knows that it could not get. */
  readonly gaps?: readonly Gap[];
  readonly codeMap?: CodeMap;
  /** In place of the built-in table. */
  readonly drugCodes?: DrugCodes;
  /** The loaded model's, which may be of instruments that we don't ship. */
  readonly items?: readonly Item[];
}

/** The types of resource that belong to a patient, and the sections that each one feeds. */
export const SECTIONS_OF = new Map<unknown, readonly Section[]>([
  ["Patient", ["patient"]],
  ["QuestionnaireResponse", ["questionnaires"]],
  ["Observation", ["questionnaires", "measurements"]],
  ["MedicationStatement", ["medications"]],
  ["MedicationRequest", ["medications"]],
  ["Condition", ["conditions"]],
  ["AllergyIntolerance", ["allergies"]],
]);

/** One patient's chart, from resources or Bundles in any order. Each list is newest first. */
export function readChart(resources: readonly unknown[], options: ReadOptions = {}): Chart {
  const gaps = [...(options.gaps ?? [])];
  const unreadable = (section: Section, detail: string) => gaps.push({ section, kind: "unreadable", detail });

  const all = unbundle(resources).map(object);
  const inAnyList = (kind: Gap["kind"], detail: string) => {
    for (const section of new Set([...SECTIONS_OF.values()].flat())) {
      if (section !== "patient") gaps.push({ section, kind, detail });
    }
  };
  if (
    all.some(({ resourceType }) => typeof resourceType !== "string" || !/^[A-Z][A-Za-z]+$/.test(resourceType))
  ) {
    inAnyList("unreadable", "A record has no valid resource type, and was left out.");
  }
  const notices = all.filter(({ resourceType }) => resourceType === "OperationOutcome");
  for (const { kind, reason } of lossesIn(notices.flatMap(({ issue }) => list(issue).map(object)))) {
    inAnyList(kind, `A saved search ${reason}.`);
  }

  const personal = all.filter(({ resourceType }) => SECTIONS_OF.has(resourceType));
  const isOwn = ownership(personal, options.patientId, options.baseUrl);
  const own = latestVersions(
    all.filter((resource) => {
      const sections = SECTIONS_OF.get(resource.resourceType);
      if (sections === undefined || isOwn(resource)) return true;
      const detail = `${String(resource.resourceType)}: a record of another patient was left out.`;
      for (const section of sections) unreadable(section, detail);
      return false;
    }),
  );
  const ofType = (type: string) => own.filter(({ resourceType }) => resourceType === type);
  const understood = <T>(records: readonly (T | "unreadable" | null)[], section: Section, detail: string) =>
    records.filter((record): record is T => {
      if (record === "unreadable") unreadable(section, detail);
      return record !== "unreadable" && record !== null;
    });

  const resolve = resolverFor(own, options.baseUrl);
  const responses = ofType("QuestionnaireResponse").filter(wasMade);
  const observations = ofType("Observation").filter(wasMade);
  const forModel = readModelAnswers([...responses, ...observations], options.items ?? [], resolve);
  const context = { resolve, byCode: codeLookup(options.codeMap), explained: forModel.explained };
  const findings = [
    ...responses.map((response) => readResponse(response, context)),
    ...readObservations(observations, context),
    ...forModel.findings,
  ];
  const fragments = findings.flatMap((finding) => finding.fragments);
  gaps.push(...findings.flatMap(gapsIn));

  const patients = distinct(ofType("Patient").map(readPatient));
  if (areDifferentPeople(patients)) {
    if (options.patientId === undefined)
      throw severalPatients("Patient records that differ in name or birth date");
    unreadable("patient", "The Patient records disagree on the name or birth date.");
  }

  const medications = [...ofType("MedicationRequest"), ...ofType("MedicationStatement")].flatMap(
    (resource) => readMedication(resource, resolve, options.drugCodes) ?? [],
  );
  const conditions = ofType("Condition").map(readCondition);
  const measurements = observations.flatMap(readMeasurements);

  const scored = new Set(fragments.map(({ source }) => source));
  for (const resource of own.filter(hasUnreadableDate)) {
    const feeds = (section: Section) =>
      section === "questionnaires"
        ? scored.has(sourceOf(resource))
        : section !== "measurements" || readMeasurements(resource).length > 0;
    const detail = `${String(resource.resourceType)}: a date is not a valid YYYY-MM-DD.`;
    for (const section of SECTIONS_OF.get(resource.resourceType)?.filter(feeds) ?? [])
      unreadable(section, detail);
  }

  return {
    patient: areDifferentPeople(patients) ? null : (patients[0] ?? null),
    sittings: inOrder(assembleSittings(fragments)),
    answers: inOrder(findings.flatMap(({ answers }) => answers ?? [])),
    unrecognised: inOrder(findings.flatMap(({ unrecognised }) => unrecognised ?? [])),
    medications: distinct(medications).sort((a, b) => newestFirst({ date: a.start }, { date: b.start })),
    conditions: inOrder(understood(conditions, "conditions", "A Condition names no diagnosis.")),
    allergies: inOrder(
      ofType("AllergyIntolerance").flatMap((resource) => readAllergy(resource, options.drugCodes) ?? []),
    ),
    measurements: inOrder(
      understood(measurements, "measurements", "A measurement's value could not be read."),
    ),
    gaps: distinct(gaps),
  };
}

/** 03/04/2026 is not guessed at, and a record must not pass for undated because of it. */
function hasUnreadableDate(resource: Element): boolean {
  const { birthDate, authored, authoredOn, effectiveDateTime, issued, onsetDateTime } = resource;
  const { start, end } = object(resource.effectivePeriod);
  return [birthDate, authored, authoredOn, effectiveDateTime ?? start ?? issued, end, onsetDateTime].some(
    (date) => Boolean(date) && recordedDate(date) === null,
  );
}

function wasMade(resource: Element): boolean {
  return !isVoid(resource) && statusCode(resource.status) !== "cancelled";
}

function areDifferentPeople(patients: readonly Patient[]): boolean {
  return new Set(patients.map(({ name, birthDate }) => `${name ?? ""}|${birthDate ?? ""}`)).size > 1;
}

/** Without repeats, and in an order that owes nothing to the input's. */
function distinct<T>(records: readonly T[]): T[] {
  const byContent = new Map(records.map((record) => [JSON.stringify(record), record]));
  return [...byContent].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, record]) => record);
}

function inOrder<T extends { date: RecordedDate | null }>(records: readonly T[]): T[] {
  return distinct(records).sort(newestFirst);
}
