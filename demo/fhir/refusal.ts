import type { OperationOutcome, OperationOutcomeIssue } from "@medplum/fhirtypes";

const ISSUE_CODES = {
  400: "invalid",
  401: "login",
  403: "forbidden",
  404: "not-found",
  405: "not-supported",
  500: "exception",
} as const satisfies Record<number, OperationOutcomeIssue["code"]>;

export interface Answer {
  readonly status: number;
  readonly body: object;
}

export function refusal(status: keyof typeof ISSUE_CODES, diagnostics: string): Answer {
  const body: OperationOutcome = {
    resourceType: "OperationOutcome",
    issue: [{ severity: "error", code: ISSUE_CODES[status], diagnostics }],
  };
  return { status, body };
}
