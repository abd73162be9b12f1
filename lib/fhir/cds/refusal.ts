/** Ends a call with this status. The message goes to the caller and the log, so it quotes nothing of the call. */
export class Refusal extends Error {
  constructor(
    readonly status: 400 | 401 | 404 | 412 | 413 | 503,
    message: string,
  ) {
    super(message);
  }

  toResponse(): Response {
    const code = ISSUE_TYPES[this.status];
    return Response.json(
      { resourceType: "OperationOutcome", issue: [{ severity: "error", code, diagnostics: this.message }] },
      { status: this.status, headers: HEADERS[this.status] },
    );
  }
}

const HEADERS: Partial<Record<number, Record<string, string>>> = {
  401: { "www-authenticate": "Bearer" },
  // The rest of the body is left unread, and would block the connection's next call.
  413: { connection: "close" },
};

const ISSUE_TYPES = {
  400: "invalid",
  401: "login",
  404: "not-found",
  412: "incomplete",
  413: "too-long",
  503: "transient",
} as const;
