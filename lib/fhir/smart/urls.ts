const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Whether a credential may travel to this address: over TLS, or without leaving the machine. */
export function isSecureUrl(text: string): boolean {
  const url = URL.parse(text);
  if (url === null || url.username !== "" || url.password !== "") return false;
  return url.protocol === "https:" || (url.protocol === "http:" && LOOPBACK.test(url.hostname));
}

/** One spelling for a base URL, whatever its host's case, default port or trailing slash. */
export function canonicalBase(text: string): string | undefined {
  return URL.parse(text)?.href.replace(/(?<!\/)\/+$/, "");
}

/** Servers and proxies disagree on whether these climb out of a folder. */
const AMBIGUOUS_PATH = /%2f|%5c|\/(\.|%2e){2};/i;

/** Resolves `text` against a FHIR base, or gives null if it leads elsewhere, such as to another tenant. */
export function resolveWithin(base: string, text: string): URL | null {
  const url = URL.parse(text, `${base}/`);
  if (url === null || url.username !== "" || url.password !== "") return null;
  const inside = `${url.origin}${url.pathname}/`.startsWith(`${base}/`);
  return inside && !AMBIGUOUS_PATH.test(url.pathname) ? url : null;
}
