import { randomUUID } from "node:crypto";
import type { Database } from "./schema";

type Access = {
  readonly issuer: string;
  readonly user: string | null;
  readonly patientId: string;
  readonly modelId: string;
};

/** Who saw which patient. It is not encrypted, so it outlives a change of secret and answers plain SQL. */
export function accessLog(db: Database) {
  return {
    async record({ issuer, user, patientId, modelId }: Access): Promise<void> {
      await db
        .insertInto("access_log")
        .values({
          id: randomUUID(),
          seen_at: new Date().toISOString(),
          issuer,
          user_id: user,
          patient_id: patientId,
          model_id: modelId,
        })
        .execute();
    },
  };
}
