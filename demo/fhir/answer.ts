import type { OperationOutcome, OperationOutcomeIssue } from "@medplum/fhirtypes";

import { type Exchange, send } from "../http";

const ISSUE_CODES = {
  400: "invalid",
  401: "login",
  403: "forbidden",
  404: "not-found",
  405: "not-supported",
  412: "multiple-matches",
  413: "too-long",
  415: "not-supported",
  422: "business-rule",
  429: "throttled",
  500: "exception",
  503: "transient",
} as const satisfies Record<number, OperationOutcomeIssue["code"]>;

export interface Answer {
  readonly status: number;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: object;
  /** Sent as NDJSON, in place of a body. */
  readonly lines?: readonly unknown[];
  /** When the connection is cut. */
  readonly drop?: "at once" | "midway";
}

export function refusal(status: keyof typeof ISSUE_CODES, diagnostics: string): Answer {
  const body: OperationOutcome = {
    resourceType: "OperationOutcome",
    issue: [{ severity: "error", code: ISSUE_CODES[status], diagnostics }],
  };
  return { status, body, ...(status === 401 && { headers: { "WWW-Authenticate": "Bearer" } }) };
}

export const UNAUTHENTICATED = refusal(401, "The bearer token is missing, unknown or expired.");

export function wrongMethod(allowed: readonly string[]): Answer {
  const Allow = allowed.join(", ");
  return { ...refusal(405, `This address takes only ${Allow}.`), headers: { Allow } };
}

export async function deliver(
  { response, due }: Exchange,
  { status, headers = {}, body, lines, drop }: Answer,
): Promise<void> {
  const json = body ? JSON.stringify(body) : "";
  const type = body && "resourceType" in body ? "application/fhir+json" : "application/json";
  await due();
  response.setHeaders(new Map(Object.entries(headers)));
  if (drop === "at once") response.destroy();
  else if (drop === "midway") {
    response
      .writeHead(status, { "Content-Type": type })
      .write(json.slice(0, json.length / 2), () => response.destroy());
  } else if (lines) {
    send(
      response,
      status,
      "application/fhir+ndjson",
      lines.map((line) => `${JSON.stringify(line)}\n`).join(""),
    );
  } else send(response, status, type, json);
}
