import type { MedicationRecord } from "../../engine/chart";
import type { RecordedDate } from "../../engine/dates";
import { identifyDrug, reconcile, type DrugCodes } from "../../engine/drugs/dictionary";
import type { Identification } from "../../engine/drugs/names";
import { isTopical } from "../../engine/drugs/topical";
import { dailyMg, directionsOf, strengthInName, strengthInRatio } from "./dosage";
import { rxNormCodes, wordings } from "./drug-concept";
import { list, object, recordedDate, sourceOf, statusCode, string, type Element } from "./elements";

type Resolve = (reference: string) => unknown;

const STATUSES = new Map<string | null, MedicationRecord["status"]>([
  ["active", "active"],
  ["on-hold", "on-hold"],
  ["stopped", "stopped"],
  ["completed", "completed"],
  ["cancelled", "not-taken"],
  ["draft", "not-taken"],
  ["intended", "not-taken"],
  ["not-taken", "not-taken"],
]);

/** Reads a MedicationRequest or MedicationStatement; `null` if it was entered in error. */
export function readMedication(
  resource: unknown,
  resolve: Resolve,
  drugCodes?: DrugCodes,
): MedicationRecord | null {
  const record = object(resource);
  if (statusCode(record.status) === "entered-in-error") return null;

  const medication = target(record.medicationReference, [record], resolve);
  const product = describe(
    [record.medicationCodeableConcept, medication.code],
    record.medicationReference,
    drugCodes,
  );
  const activeParts = list(medication.ingredient)
    .map(object)
    .filter(({ isActive }) => isActive !== false);
  const parts = activeParts.map(({ itemCodeableConcept, itemReference }) =>
    describe(
      [itemCodeableConcept, target(itemReference, [medication, record], resolve).code],
      itemReference,
      drugCodes,
    ),
  );

  const ingredients = [...new Set([product, ...parts].flatMap((one) => one.ingredients))];
  const identified =
    reconcile([product, mixture(parts)]).identified && parts.every((part) => part.identified);
  const dosages = list(record.dosageInstruction ?? record.dosage).map(object);
  const isSingle = identified && ingredients.length === 1;
  const strengthMg = isSingle ? strengthOf(product.names, activeParts) : null;

  return {
    source: sourceOf(record),
    name: product.names[0] ?? fallbackName(product, parts),
    ingredients,
    identified,
    status: statusOf(record),
    reported: record.resourceType === "MedicationStatement",
    ...datesOf(record, dosages),
    dailyMg: isSingle ? dailyMg(dosages, strengthMg) : null,
    strengthMg,
    directions: [...new Set(dosages.flatMap((dosage) => directionsOf(dosage) ?? []))].join("; ") || null,
    topical: isTopical(ingredients, [
      ...product.names,
      ...wordings(medication.form),
      ...dosages.flatMap(({ route }) => wordings(route)),
    ]),
  };
}

/** The Medication that `readMedication` will ask `resolve` for, if any. */
export function medicationReferenceToFetch(resource: unknown): string | null {
  const { status, medicationReference } = object(resource);
  const reference = string(object(medicationReference).reference);
  return reference?.startsWith("#") || statusCode(status) === "entered-in-error" ? null : reference;
}

function target(link: unknown, containers: readonly Element[], resolve: Resolve): Element {
  const reference = string(object(link).reference);
  if (reference === null) return {};
  if (!reference.startsWith("#")) return object(resolve(reference));
  return object(
    containers
      .flatMap(({ contained }) => list(contained))
      .find((one) => string(object(one).id) === reference.slice(1)),
  );
}

interface Described extends Identification {
  readonly names: readonly string[];
  readonly codes: readonly string[];
}

function describe(
  concepts: readonly unknown[],
  reference: unknown,
  drugCodes: DrugCodes | undefined,
): Described {
  const names = [...new Set([...concepts.flatMap(wordings), ...wordings(object(reference).display)])];
  const codes = concepts.flatMap(rxNormCodes);
  const readings = [{ codes }, ...names.map((text) => ({ text }))].map((drug) =>
    identifyDrug(drug, drugCodes),
  );
  return { ...reconcile(readings), names, codes };
}

function mixture(parts: readonly Described[]): Identification {
  return { ingredients: parts.flatMap(({ ingredients }) => ingredients), identified: parts.length > 0 };
}

/** A code is the last resort, and still something that the prescriber can look up. */
function fallbackName(product: Described, parts: readonly Described[]): string {
  const all = [product, ...parts];
  const partNames = parts.flatMap(({ names }) => names[0] ?? []);
  const held = new Set(all.flatMap(({ ingredients, unlisted = [] }) => [...ingredients, ...unlisted]));
  const [code] = all.flatMap(({ codes }) => codes);
  return (
    partNames.join(" / ") ||
    [...held].join(" / ") ||
    `Unnamed medication${code === undefined ? "" : ` (RxNorm ${code})`}`
  );
}

/** `null` where the record's wordings disagree. */
function strengthOf(names: readonly string[], parts: readonly Element[]): number | null {
  const stated = [...names.map(strengthInName), ...parts.map(({ strength }) => strengthInRatio(strength))];
  const [strength = null, other] = new Set(stated.filter((mg) => mg !== null));
  return other === undefined ? strength : null;
}

function statusOf(record: Element): MedicationRecord["status"] {
  // `intent=plan` is not among these: Cerner files home medicines under it.
  const neverTaken =
    record.doNotPerform === true ||
    record.wasNotTaken === true ||
    statusCode(record.taken) === "n" ||
    statusCode(record.intent) === "proposal";
  return neverTaken ? "not-taken" : (STATUSES.get(statusCode(record.status)) ?? "unknown");
}

/** A prescription's validity period limits dispensing, not taking, so it gives no end. */
function datesOf(record: Element, dosages: readonly Element[]): Pick<MedicationRecord, "start" | "end"> {
  const effective = object(record.effectivePeriod);
  const bounds = dosages.map(({ timing }) => object(object(object(timing).repeat).boundsPeriod));
  const starts = inOrder(bounds.map(({ start }) => start));
  const ends = inOrder(bounds.map(({ end }) => end));
  const lastEnd = ends.length === bounds.length ? ends.at(-1) : null;
  return {
    start: firstDate(
      effective.start,
      record.effectiveDateTime,
      starts[0],
      record.authoredOn,
      record.dateWritten,
    ),
    end: firstDate(effective.end, record.dateEnded, lastEnd),
  };
}

function inOrder(values: readonly unknown[]): RecordedDate[] {
  return values.flatMap((value) => recordedDate(value) ?? []).sort((a, b) => Date.parse(a) - Date.parse(b));
}

function firstDate(...values: unknown[]): RecordedDate | null {
  return values.map(recordedDate).find((date) => date !== null) ?? null;
}
