import { createHash, randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { cookieThatDropsPages } from "../../lib/fhir/smart/browser";
import type { Config } from "../config";
import { pathOf } from "./gate";

/** The one inline style allowed: React hides streamed SVG with it until it moves into place. */
const HIDDEN_STYLE = `sha256-${createHash("sha256").update("display:none").digest("base64")}`;

const IDLE_PAGE = "/problem/idle";

/** Set here, and not in `next.config.js`, because the frame ancestors come from the site's configuration. */
export function setSecurityHeaders(
  request: IncomingMessage,
  response: ServerResponse,
  { publicUrl, ehrs, sessionLimits }: Pick<Config, "publicUrl" | "ehrs" | "sessionLimits">,
): void {
  const path = pathOf(request);
  const frameAncestors = [...new Set(ehrs.flatMap((ehr) => ehr.frameAncestors))];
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
  if (publicUrl.startsWith("https:")) response.setHeader("strict-transport-security", "max-age=31536000");
  if (!path.startsWith("/_next/static/")) response.setHeader("cache-control", "no-store");
  // It leads away from the chart, since loading that again would reset the limit.
  if (path.startsWith("/chart/"))
    response.setHeader("refresh", `${Math.ceil(sessionLimits.idleMinutes * 60)}; url=${IDLE_PAGE}`);
  if (path === IDLE_PAGE) response.setHeader("set-cookie", cookieThatDropsPages());
}
