import { createHash, randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";

/** The one inline style allowed: React hides streamed SVG with it until it moves into place. */
const HIDDEN_STYLE = `sha256-${createHash("sha256").update("display:none").digest("base64")}`;

/** Set here, and not in `next.config.js`, because the frame ancestors come from the site's configuration. */
export function setSecurityHeaders(
  request: IncomingMessage,
  response: ServerResponse,
  frameAncestors: readonly string[],
): void {
  const policy = [
    "default-src 'self'",
    `script-src 'nonce-${randomBytes(16).toString("base64")}' 'strict-dynamic'`,
    `style-src-attr 'unsafe-hashes' '${HIDDEN_STYLE}'`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    `frame-ancestors ${frameAncestors.join(" ") || "'none'"}`,
  ].join("; ");
  // Next finds the nonce for its own scripts in the request's copy.
  request.headers["content-security-policy"] = policy;
  response.setHeader("content-security-policy", policy);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("referrer-policy", "same-origin");
  if (!request.url?.startsWith("/_next/static/")) response.setHeader("cache-control", "no-store");
}
