import fc from "fast-check";
import { expect, test } from "vitest";
import { isSecureUrl, resolveWithin } from "./urls";

const BASE = "https://ehr.test/r4/tenant";

test.each([
  ["Patient/1", `${BASE}/Patient/1`],
  [`${BASE}?page=a%2Fb`, `${BASE}?page=a%2Fb`],
  ["https://EHR.test:443/r4/tenant/Patient", `${BASE}/Patient`],
])("%s is within the base", (text, href) => {
  expect(resolveWithin(BASE, text).href).toBe(href);
});

test.each([
  "http://ehr.test/r4/tenant/Patient",
  "https://ehr.test:8443/r4/tenant/Patient",
  "https://ehr.test.other.test/r4/tenant/Patient",
  "https://ehr.test@other.test/r4/tenant/Patient",
  "https://user@ehr.test/r4/tenant/Patient",
  "//other.test/r4/tenant/Patient",
  "blob:https://ehr.test/r4/tenant/Patient",
  `${BASE}2/Patient`,
  "../other/Patient",
  "%2e%2e/other/Patient",
  "..%2Fother/Patient",
  "..;/other/Patient",
])("%s is not", (text) => {
  expect(resolveWithin(BASE, text)).toBeNull();
});

test("no link resolves outside the base, even on a server that decodes its path first", () => {
  const piece = fc.constantFrom(
    BASE,
    "https:",
    "/",
    "\\",
    "..",
    "%2e",
    "%2f",
    "%5C",
    "@",
    "?",
    "#",
    "\t",
    "x",
    "tenant",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      const url = resolveWithin(BASE, pieces.join(""));
      if (url === null) return;
      const served = new URL(url.origin + decodeURIComponent(url.pathname));
      expect(`${served.href}/`.startsWith(`${BASE}/`)).toBe(true);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("plain http is secure on loopback only", () => {
  const hosts = ["localhost:3000", "127.0.0.1", "[::1]", "localhost.test", "127.0.0.1.test", "0.0.0.0"];
  expect(hosts.map((host) => isSecureUrl(`http://${host}`))).toEqual([true, true, true, false, false, false]);
});
