import { headers } from "next/headers";
import { notFound } from "next/navigation";
import type { Model } from "../../lib/engine/network/model";
import { services } from "../services";

/** The model, for a visitor who may see it. */
export interface ModelAccess {
  readonly model: Model;
  /** What the paths of the model's pages start with: nothing, or the session's `/chart/<handle>`. */
  readonly base: string;
}

/** For a visitor who has not signed in. `null` when the model is confidential. */
export function publicAccess(): ModelAccess | null {
  const { model } = services();
  return model.population.public ? { model, base: "" } : null;
}

/** For a signed-in session, whatever the model. Without one, the page says that the session has ended. */
export async function sessionAccess(handle: string): Promise<ModelAccess> {
  const { launcher, model } = services();
  if (!(await launcher.session(handle, (await headers()).get("cookie")))) notFound();
  return { model, base: `/chart/${handle}` };
}
