/** What one reading of a chart may cost. Past any of these, the section has a gap that says so. */
export interface Limits {
  /** For everything, retries included. */
  readonly deadlineMs: number;
  readonly pagesPerSearch: number;
  readonly bytesPerResponse: number;
  readonly bytesPerChart: number;
  /** Medications, Questionnaires and panel members that are read one by one. */
  readonly references: number;
  readonly requestsAtOnce: number;
}

export const LIMITS: Limits = {
  deadlineMs: 20_000,
  pagesPerSearch: 200,
  bytesPerResponse: 32 * 2 ** 20,
  bytesPerChart: 128 * 2 ** 20,
  references: 1000,
  requestsAtOnce: 64,
};
