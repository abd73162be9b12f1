import { validateResource } from "@medplum/core";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { loadDefinitions } from "../../../demo/fhir/definitions";
import { readDecision } from "../../engine/decision/form";
import { writeFiledNote } from "../../engine/decision/note";
import { anyForm } from "../../engine/decision/testing/forms";
import { assessed, person, phq9, TODAY } from "../../engine/testing/charts";
import { toDocumentReference } from "./document";
import { whyNotFile } from "./permission";

const session = (changes = {}, writeBack = {}) => ({
  patientId: "p",
  user: "Practitioner/7",
  scopes: ["patient/DocumentReference.c"],
  ehr: { name: "Test", writeBack: { enabled: true, minors: false, ...writeBack } },
  ...changes,
});
const NOTE = { reference: "ABC", text: "Text", sentAt: "2026-06-15T14:02:00.000Z", encounterId: "e1" };

beforeAll(loadDefinitions, 60_000);

test("every note is valid R4 and decodes to its text", () => {
  const id = fc.stringMatching(/^[A-Za-z0-9][A-Za-z0-9.-]{0,63}$/);
  const user = fc.option(
    fc
      .tuple(fc.constantFrom("Practitioner/", "PractitionerRole/", "Person/", "sub:"), id)
      .map((parts) => parts.join("")),
  );
  const noteType = fc.constantFrom(undefined, {
    system: "https://ehr.test/codeSet/72",
    code: "1",
    display: "Note",
  });
  const instant = fc.date({ min: new Date("2000-01-01"), max: new Date("2100-01-01"), noInvalidDate: true });
  const assessment = fc.constantFrom(
    assessed(),
    assessed({ sittings: [phq9(20, 1, 3)] }),
    assessed({ sittings: [] }),
  );
  const inputs = fc.record({
    form: anyForm,
    assessment,
    patientId: id,
    encounterId: fc.option(id),
    user,
    noteType,
    instant,
  });
  fc.assert(
    fc.property(inputs, ({ form, assessment, patientId, encounterId, user, noteType, instant }) => {
      const text = writeFiledNote(assessment, readDecision(form), "ABC");
      const note = { ...NOTE, text, encounterId, sentAt: instant.toISOString() };
      const resource = JSON.parse(
        JSON.stringify(toDocumentReference(session({ patientId, user }, { noteType }), note)),
      );
      expect(validateResource(resource)).toEqual([]);
      expect(Buffer.from(resource.content[0].attachment.data, "base64").toString()).toBe(text);
    }),
    { seed: 6, numRuns: 200 },
  );
});

test("the validator does reject a faulty note", () => {
  const resource = toDocumentReference(session(), NOTE);
  expect(() => validateResource({ ...resource, date: "2026-06-15" })).toThrow(/instant/);
  expect(() => validateResource({ ...resource, content: undefined })).toThrow(/content/);
});

test("the author and the visit are given where known, and never guessed", () => {
  expect(toDocumentReference(session(), NOTE)).toMatchObject({
    author: [{ reference: "Practitioner/7" }],
    context: { encounter: [{ reference: "Encounter/e1" }], period: { end: NOTE.sentAt } },
  });
  const bare = toDocumentReference(session({ user: "sub:7" }), { ...NOTE, encounterId: null });
  expect([bare.author, bare.context.encounter]).toEqual([undefined, undefined]);
});

const born = (birthDate) => assessed({ patient: { ...person(40), birthDate } });

test.each([
  ["an adult", session(), assessed(), null],
  ["an 18th birthday", session(), born(`2008${TODAY.slice(4)}`), null],
  ["the day before it", session(), born("2008-06-16"), /is under 18.*a parent may read the portal/],
  ["a birth year that leaves it open", session(), born("2008"), /may be under 18/],
  ["no birth date", session(), born(null), /age is unknown/],
  ["a minor, at a site that allows it", session({}, { minors: true }), born("2012-01-01"), null],
  ["no Patient", session({}, { minors: true }), assessed({ patient: null }), /could not be read/],
  ["filing turned off", session({}, { enabled: false }), assessed(), /turned filing off/],
  ["no write scope", session({ scopes: ["patient/*.rs"] }), assessed(), /did not allow/],
  ["a version 1 scope", session({ scopes: ["user/DocumentReference.write"] }), assessed(), null],
  ["a patient's own sign-in", session({ user: "Patient/p" }), assessed(), /Only a clinician/],
])("permission to file: %s", (_, launch, assessment, reason) => {
  expect(whyNotFile(launch, assessment)).toEqual(reason && expect.stringMatching(reason));
});
