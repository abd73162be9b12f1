import { createHash } from "node:crypto";
import { deepClone, getReferenceString, type WithId } from "@medplum/core";
import type {
  CodeableConcept,
  Medication,
  MedicationRequest,
  Observation,
  Resource,
} from "@medplum/fhirtypes";
import type { CodeMap } from "../../lib/fhir/chart/code-map";
import { PHQ9 } from "../patients/forms";
import { about, hl7, record, RXNORM } from "../patients/record";
import { asReportedOrder, drugFinder, withoutDrug } from "./orders";

/** A site's OIDs hold its number, here 999, and its environment: 3 for test, where production has 2. */
const SITE = "urn:oid:1.2.840.114350.1.13.999.3.7.2";
const FLOWSHEET_ROWS = `${SITE}.707679`;
const FORMULARY = `${SITE}.698288`;

/** His PHQ-9 is in a flowsheet, so a site without a code map would miss a positive item 9. */
const FLOWSHEET_PATIENT = about("self-harm").reference;

const ITEM_IDS = "interest mood sleep energy appetite selfWorth concentration psychomotor selfHarm".split(
  " ",
);
const ROWS = [
  ...PHQ9.items.map(({ code }, index) => ({ loinc: code, to: `phq.${String(ITEM_IDS[index])}` })),
  { loinc: PHQ9.total, to: "phq9.total" },
].map((row, index) => ({ ...row, code: String(2100100061 + index) }));

export const FLOWSHEET_MAP: CodeMap = {
  codes: ROWS.map(({ code, to }) => ({ system: FLOWSHEET_ROWS, code, to })),
};

/** Epic sends an ATC code, and RxNorm codes besides the product's own. These are in the app's drug table. */
const SERTRALINE = { atc: "N06AB06", rxnorm: ["36437", "82728", "312938", "312940", "312941", "861064"] };

/** 88 characters, where FHIR allows 64. */
export function longId(id: string): string {
  const hash = createHash("sha512").update(id).digest("base64url");
  return `e${hash.replaceAll("_", ".")}3`;
}

export function refileForEpic(records: readonly WithId<Resource>[]): Resource[] {
  const drugOf = drugFinder(records);
  const refiled = records.flatMap((one): Resource[] => {
    if (one.resourceType === "Medication") return [];
    if (one.resourceType === "Observation" && one.subject?.reference === FLOWSHEET_PATIENT)
      return asFlowsheetRows(one);
    if (one.resourceType === "MedicationStatement") {
      const order = asReportedOrder(one, "order");
      return withReferencedDrug(order, drugOf(order));
    }
    // An order stays active after its directions have ended.
    if (one.resourceType === "MedicationRequest")
      return withReferencedDrug({ ...one, status: "active" }, drugOf(one));
    return [one];
  });
  return refiled.map(withLongIds);
}

function asFlowsheetRows(observation: Observation): Observation[] {
  const { code, hasMember, valueCodeableConcept } = observation;
  if (hasMember) return [];
  const row = ROWS.find(({ loinc }) => loinc === code.coding?.[0]?.code);
  if (!row) return [observation];
  const name = `R BH ROW ${row.code.slice(-2)}`;
  return [
    {
      ...observation,
      category: [hl7("observation-category", "vital-signs")],
      code: { coding: [{ system: FLOWSHEET_ROWS, code: row.code, display: name }], text: code.text },
      valueCodeableConcept: undefined,
      valueString: valueCodeableConcept?.coding?.[0]?.display,
    },
  ];
}

function withReferencedDrug(
  order: MedicationRequest,
  { text = "", coding = [] }: CodeableConcept,
): Resource[] {
  const { id, meta } = record("medication", text);
  const codings = coding.some(({ code = "" }) => SERTRALINE.rxnorm.includes(code))
    ? [
        { system: "http://www.whocc.no/atc", code: SERTRALINE.atc },
        ...SERTRALINE.rxnorm.map((code) => ({ system: RXNORM, code })),
      ]
    : coding.map(({ system, code }) => ({ system, code }));
  const localCode = String(parseInt(id.slice(0, 4), 16));
  const medication: Medication = {
    resourceType: "Medication",
    id,
    meta,
    code: {
      coding: [
        { system: FORMULARY, code: localCode },
        { system: `${SITE}.696580`, code: `${localCode}1` },
        ...codings,
      ],
      text,
    },
  };
  const medicationReference = { reference: getReferenceString({ ...medication, id }), display: text };
  return [{ ...withoutDrug(order), medicationReference }, medication];
}

/** A Patient keeps its id, which is also the address of its chart in every mode. */
function withLongIds(resource: Resource): Resource {
  if (resource.resourceType === "Patient") return resource;
  const copy = { ...deepClone(resource), id: longId(resource.id ?? "") };
  const links = [
    ...(copy.resourceType === "Observation" ? (copy.hasMember ?? []) : []),
    ...(copy.resourceType === "MedicationRequest" && copy.medicationReference
      ? [copy.medicationReference]
      : []),
  ];
  for (const link of links) link.reference = link.reference?.replace(/[^/]+$/, longId);
  return copy;
}
