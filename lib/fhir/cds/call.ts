import { z } from "zod";
import { readJson } from "../smart/http";
import { Refusal } from "./refusal";

const MAX_DRAFTS = 200;
/** A prefetch holds most of a chart. */
export const MAX_CALL_MB = 32;

/** It becomes a step in a URL's path, where dots alone would lead elsewhere. */
const id = z.string().regex(/^(?!\.+$)[\w.~-]{1,256}$/);

const context = z.object({
  patientId: id,
  userId: z.string().min(1).max(1000),
  encounterId: z.string().max(256).nullish(),
});

// `fhirServer` is not read: the token goes only to the base in the site's configuration.
const common = {
  hookInstance: z.string(),
  fhirAuthorization: z.object({ access_token: z.string().regex(/^[\x21-\x7e]+$/) }).nullish(),
  prefetch: z.record(z.string(), z.unknown()).nullish(),
};

const CALL = z.discriminatedUnion("hook", [
  z.object({ ...common, hook: z.literal("patient-view"), context }),
  z.object({
    ...common,
    hook: z.literal("order-select"),
    context: context.extend({
      selections: z.array(z.string()).max(MAX_DRAFTS),
      draftOrders: z.object({
        resourceType: z.literal("Bundle"),
        entry: z.array(z.unknown()).max(MAX_DRAFTS).optional(),
      }),
    }),
  }),
]);

export type Call = z.infer<typeof CALL>;
export type Hook = Call["hook"];
export type OrderContext = (Call & { hook: "order-select" })["context"];

/** The body is counted as it arrives, since an EHR may stream it without a length. */
export async function readCall(request: Request, hook: Hook): Promise<Call> {
  const body = await readJson(request, MAX_CALL_MB * 2 ** 20).catch((error: unknown) => {
    if (error instanceof RangeError) throw new Refusal(413, `The call's body is over ${MAX_CALL_MB} MB.`);
  });
  if (body === undefined) throw new Refusal(400, "The call's body is not JSON.");
  const parsed = CALL.safeParse(body);
  if (!parsed.success) {
    const field = parsed.error.issues[0]?.path.join(".") ?? "";
    throw new Refusal(400, `The call's ${field || "body"} is missing, malformed or too long.`);
  }
  if (parsed.data.hook !== hook) throw new Refusal(400, `This service answers the ${hook} hook only.`);
  return parsed.data;
}
