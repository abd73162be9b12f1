import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Assessment } from "../engine/assess";
import { contentOf, sealFor } from "./patient-rows";
import type { Database, Tables } from "./schema";
import type { Vault } from "./vault";

type Showing = {
  readonly issuer: string;
  readonly user: string | null;
  readonly patientId: string;
  readonly encounterId: string | null;
  readonly channel: Tables["assessments"]["channel"];
};

/** Every later release must read this. A change of shape takes a new `format`. */
const summarySchema = z.object({
  format: z.literal(1),
  kind: z.enum(["ranked", "ineligible", "incomplete"]),
  /** `folded`: behind a click, as for a patient on treatment. `absent`: there was none, or a card left it out. */
  ranking: z.enum(["shown", "folded", "absent"]),
  /** In the order of the ranking. */
  shares: z.array(z.object({ option: z.string(), share: z.number() })),
  firedRules: z.array(z.string()),
});

function summarize(assessment: Assessment, channel: Showing["channel"]): z.infer<typeof summarySchema> {
  const options = assessment.kind === "ranked" ? assessment.ranking.options : [];
  const onScreen = assessment.treatment ? "folded" : "shown";
  return {
    format: 1,
    kind: assessment.kind,
    ranking: assessment.kind === "ranked" && channel === "screen" ? onScreen : "absent",
    shares: options.map(({ option, share }) => ({ option, share })),
    firedRules: assessment.safety.filter(({ kind }) => kind === "fired").map(({ rule }) => rule),
  };
}

/** Each assessment that a clinician was shown. What it said is encrypted. */
export function assessmentLog(db: Database, vault: Vault) {
  return {
    async record(showing: Showing, assessment: Assessment): Promise<void> {
      const { issuer, user, patientId, encounterId, channel } = showing;
      const keys = { id: randomUUID(), issuer, patient_id: patientId };
      await db
        .insertInto("assessments")
        .values({
          ...keys,
          shown_at: new Date().toISOString(),
          user_id: user,
          encounter_id: encounterId,
          model_id: assessment.model.id,
          channel,
          sealed: sealFor(vault, keys, JSON.stringify(summarize(assessment, channel))),
        })
        .execute();
    },

    /** Newest first. */
    async listFor(issuer: string, patientId: string) {
      const rows = await db
        .selectFrom("assessments")
        .selectAll()
        .where("issuer", "=", issuer)
        .where("patient_id", "=", patientId)
        .orderBy("shown_at", "desc")
        .execute();
      return rows.map((row) => ({
        shownAt: row.shown_at,
        user: row.user_id,
        encounterId: row.encounter_id,
        modelId: row.model_id,
        channel: row.channel,
        ...summarySchema.parse(JSON.parse(contentOf(vault, row))),
      }));
    },
  };
}
