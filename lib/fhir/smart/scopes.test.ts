import { expect, test } from "vitest";
import { grants, inVersion1 } from "./scopes";
import { locationOf, setUp } from "./testing/app";

test.each([
  ["patient/Observation.rs", "rs"],
  ["patient/Observation.read", "rs"],
  ["user/Observation.write", "c"],
  ["user/*.*", "crs"],
  ["patient/*.cruds", "crs"],
  ["patient/Observation.s?category=survey", "s"],
  ["patient/Observation.ud", ""],
  ["patient/Observation.sr", ""],
  ["patient/ObservationDefinition.rs", ""],
  ["system/Observation.rs", ""],
  ["launch/patient", ""],
])("%s grants '%s'", (scope, actions) => {
  expect([..."crs"].filter((action) => grants([scope], "Observation", action)).join("")).toBe(actions);
});

test("version 1 has no form for a filtered scope, which is never widened", () => {
  const scopes = ["openid", "patient/Observation.rs?category=survey", "user/Patient.read"];
  expect(inVersion1(scopes)).toEqual(scopes);
});

const V1 = "launch patient/DocumentReference.read patient/DocumentReference.write";
const V2 = "launch patient/DocumentReference.crs";

test.each([
  [undefined, undefined, V2],
  [["permission-v1", "permission-v2"], undefined, V2],
  [["permission-v1"], undefined, V1],
  [["permission-v1"], 2, V2],
  [["permission-v2"], 1, V1],
])("a server with %j and the setting %s is asked for %s", async (capabilities, scopeVersion, asked) => {
  const { ehr, browser } = await setUp({ scopes: ["patient/DocumentReference.crs"], scopeVersion });
  ehr.discovery = { capabilities };
  expect(locationOf(await browser.begin()).searchParams.get("scope")).toBe(asked);
});
