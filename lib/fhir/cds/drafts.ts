import type { DrugCodes } from "../../engine/drugs/dictionary";
import type { Drafts } from "../../engine/order";
import { unbundle } from "../chart/bundles";
import { object, sourceOf, string, type Element } from "../chart/elements";
import { medicationReferenceToFetch, readMedication } from "../chart/medications";
import { isOnServer, parseReference, resolverFor } from "../chart/references";
import { ownership } from "../chart/subjects";
import type { Get } from "../search/client";
import type { OrderContext } from "./call";
import { Refusal } from "./refusal";

/** The drug orders of an ordering session, before their drugs are looked up. */
interface DraftOrders {
  readonly selected: readonly Element[];
  readonly others: readonly Element[];
  readonly resources: readonly Element[];
}

export function draftOrders(context: OrderContext, baseUrl: string): DraftOrders {
  const resources = unbundle([context.draftOrders]).map(object);
  const isOwn = ownership(resources, context.patientId, baseUrl);
  if (!resources.every(isOwn))
    throw new Refusal(400, "A draft order is for another patient than context.patientId.");

  const orders = resources.filter(({ resourceType }) => resourceType === "MedicationRequest");
  const selected = context.selections.flatMap((selection) => {
    const reference = parseReference(selection);
    const found = resources.filter(
      ({ resourceType, id }) =>
        string(id) === (reference?.id ?? selection) && (reference?.type ?? resourceType) === resourceType,
    );
    if (found.length === 0 && (reference?.type ?? "MedicationRequest") === "MedicationRequest")
      throw new Refusal(400, "A selection is not among context.draftOrders.");
    return found;
  });
  return {
    selected: orders.filter((order) => selected.includes(order)),
    others: orders.filter((order) => !selected.includes(order)),
    resources,
  };
}

/** `whole` is false when a drug stays unknown because the Medication that its order points to was not read. */
export async function readDrafts(
  { selected, others, resources }: DraftOrders,
  baseUrl: string,
  get: Get,
  drugCodes: DrugCodes | undefined,
): Promise<Drafts & { readonly whole: boolean }> {
  const inSession = resolverFor(resources, baseUrl);
  const wanted = new Set(
    [...selected, ...others].flatMap((order) => {
      const text = medicationReferenceToFetch(order);
      const reference = text === null || inSession(text) ? null : parseReference(text);
      return reference?.type === "Medication" && isOnServer(reference, baseUrl) ? reference.id : [];
    }),
  );
  const fetched = await Promise.all(
    [...wanted].map(async (id) => {
      const reply = await get(`${baseUrl}/Medication/${encodeURIComponent(id)}`);
      return !reply.fault && sourceOf(reply.resource) === `Medication/${id}` ? [reply.resource] : [];
    }),
  );
  const resolve = resolverFor([...resources, ...fetched.flat()], baseUrl);

  let whole = true;
  const read = (orders: readonly Element[]) =>
    orders.flatMap((order) => {
      // As if signed. What is then still not taken is an order not to give the drug.
      const status = order.status === "draft" ? "active" : order.status;
      const record = readMedication({ ...order, status, intent: "order" }, resolve, drugCodes);
      if (record === null || record.status === "not-taken" || record.status === "stopped") return [];
      const reference = medicationReferenceToFetch(order);
      if (!record.identified && reference !== null && !resolve(reference)) whole = false;
      return record;
    });
  return { selected: read(selected), others: read(others), whole };
}
