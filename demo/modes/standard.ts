import { randomUUID } from "node:crypto";
import type { Mode } from "./mode";

export const STANDARD: Mode = {
  // Short, so that a demo left open exercises the app's refresh.
  tokenSeconds: 570,
  codeMap: {},
  absentTypes: [],
  grantsWildcards: true,
  fhirUser: "absolute",
  search: { pageSize: 200 },
  export: { exportSeconds: 2, retryAfterSeconds: 1 },
  hooks: { alg: "ES384", prefetches: true },
  notes: {
    demands: () => ({}),
    kept: (note) => note,
    newId: randomUUID,
    honorsIfNoneExist: true,
    location: "absolute",
    echoes: "always",
  },
};
