import { createHash, randomBytes } from "node:crypto";
import { parse, serialize } from "cookie";

/** 192 random bits: a state, a session handle or a browser's key. */
export function randomToken(): string {
  return randomBytes(24).toString("base64url");
}

const TOKEN = /^[\w-]{32}$/;

/**
 * Chrome keeps even a `no-store` page for the Back button, until one of the site's cookies changes. A
 * partitioned one does not count. Only a window's own page is kept, so frames don't need it.
 */
export function cookieThatDropsPages(): string {
  return serialize("left-at", String(Date.now()), {
    path: "/",
    httpOnly: true,
    secure: true,
    sameSite: "lax",
    maxAge: 60,
  });
}

export function fingerprint(key: string): string {
  return createHash("sha256").update(key).digest("base64url");
}

/**
 * Ties launches and sessions to the browser that started them.
 *
 * The cookie names the browser, and the URL names the session. Later launches reuse the cookie, so
 * cookies don't pile up. Each new one has a name of its own, so two first launches at the same moment
 * don't overwrite each other's.
 */
export function createBrowserBinding(publicUrl: string) {
  // `__Host-` stops a sibling subdomain from planting a key. Not every browser takes it on loopback http.
  const prefix = publicUrl.startsWith("https:") ? "__Host-atlas-" : "atlas-";

  function keysIn(cookieHeader: string | null): string[] {
    return Object.entries(parse(cookieHeader ?? "")).flatMap(([name, key = ""]) =>
      name.startsWith(prefix) && TOKEN.test(key) ? [key] : [],
    );
  }

  return {
    /** The browser's fingerprint, and the headers that give it a key if it had none. */
    identify(cookieHeader: string | null): { browser: string; headers: Record<string, string> } {
      const [known] = keysIn(cookieHeader);
      if (known !== undefined) return { browser: fingerprint(known), headers: {} };
      const key = randomToken();
      const cookie = serialize(prefix + randomBytes(4).toString("hex"), key, {
        path: "/",
        httpOnly: true,
        secure: true,
        sameSite: "none",
        partitioned: true,
      });
      return { browser: fingerprint(key), headers: { "set-cookie": cookie } };
    },

    /** Every fingerprint that this browser can prove. */
    proven: (cookieHeader: string | null): string[] => keysIn(cookieHeader).map(fingerprint),
  };
}

/**
 * Whether one of the app's own pages posted this. The cookie can't tell, being `SameSite=None`.
 * `Origin` is only the fallback, because a `no-referrer` policy turns it into "null".
 */
export function isOwnPost(
  { method, headers }: { method: string; headers: Pick<Headers, "get"> },
  publicUrl: string,
): boolean {
  const site = headers.get("sec-fetch-site");
  return method === "POST" && (site === null ? headers.get("origin") === publicUrl : site === "same-origin");
}
