import { expect, test } from "vitest";
import { handleOf, setUp, signal } from "./testing/app";
import { startServer, status } from "./testing/mock-ehr";

const body = { resourceType: "DocumentReference" };

async function launched() {
  const { ehr, browser } = await setUp();
  const session = await browser.session(await browser.launch());
  return { ehr, session, posts: () => ehr.requests.filter(({ path }) => path === "/fhir/DocumentReference") };
}

test("a post is FHIR JSON with the session's token, and is sent again after a 401", async () => {
  const { ehr, session, posts } = await launched();
  ehr.accessTokens.clear();
  const headers = { "If-None-Exist": "identifier=1", Authorization: "Bearer other" };
  expect((await session.post("DocumentReference", { signal, body, headers })).status).toBe(200);
  const sent = {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "content-type": "application/fhir+json", "if-none-exist": "identifier=1" },
  };
  expect(posts()).toMatchObject([sent, sent]);
});

test.each([429, 503, 307])("a post answered %i is not sent again, or sent on", async (code) => {
  const { ehr, session, posts } = await launched();
  const outside = await startServer(status(200));
  ehr.routes.fhir = status(code, { location: outside.url });
  expect((await session.post("DocumentReference", { signal, body })).status).toBe(code);
  await expect(session.post(outside.url, { signal, body })).rejects.toThrow("outside the EHR's FHIR base");
  expect([posts().length, outside.requests.length]).toEqual([1, 0]);
});

test.each([
  ["e.1", "e.1"],
  [undefined, null],
  ["../Patient/2", null],
  [7, null],
])("the encounter %j is kept as %j, under an id that is not the handle", async (encounter, kept) => {
  const { ehr, browser } = await setUp();
  ehr.tokenResponse = { encounter };
  const [first, second] = [await browser.launch(), await browser.launch()];
  const { id, encounterId } = await browser.session(first);
  expect(encounterId).toBe(kept);
  expect((await browser.session(first)).id).toBe(id);
  expect([handleOf(first), (await browser.session(second)).id]).not.toContain(id);
});
