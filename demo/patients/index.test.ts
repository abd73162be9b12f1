import { validateResource } from "@medplum/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays, ageOn } from "../../lib/engine/dates";
import { loadDefinitions } from "../fhir/definitions";
import { PHQ9, questionnaireResponse, syntheticPatients } from ".";

const resources = syntheticPatients("2026-03-10");

/** Age, and each PHQ total, oldest first. */
const EXPECTED = {
  moderate: [34, [7, 10, 14]],
  "self-harm": [22, [21]],
  responding: [45, [19, 14, 9, 4]],
  "not-responding": [52, [17, 18]],
  well: [40, [2]],
  "total-only": [58, [16]],
  "old-answers": [37, [12]],
  "no-questionnaire": [29, []],
  "too-few": [61, [4]],
  teen: [15, [13]],
  interactions: [78, [11]],
  bipolar: [31, [15]],
  "failed-search": [47, [13]],
};

function phqTotals(all, id) {
  const isTotal = (code) => /44261-6|55758-7|89204-2/.test(code);
  return all
    .filter(({ subject }) => subject?.reference === `Patient/${id}`)
    .flatMap(({ item = [], code, valueQuantity }) => [
      ...item.filter(({ linkId }) => isTotal(linkId)).map(({ answer }) => answer[0].valueDecimal),
      ...(isTotal(code?.coding[0].code) ? [valueQuantity.value] : []),
    ]);
}

test("every resource is valid R4, marked as test data, and has an id of its own", () => {
  loadDefinitions();
  for (const resource of resources) {
    expect(validateResource(resource)).toEqual([]);
    expect(resource.meta.security[0].code).toBe("HTEST");
  }
  expect(new Set(resources.map(({ resourceType, id }) => `${resourceType}/${id}`)).size).toBe(
    resources.length,
  );
});

test("ids, ages and scores are the same on any day, and nothing is dated ahead", () => {
  fc.assert(
    fc.property(fc.nat(4000), (days) => {
      const today = addDays("2024-01-01", days);
      const all = syntheticPatients(today);
      const states = all
        .filter(({ resourceType }) => resourceType === "Patient")
        .map(({ id, birthDate }) => [id, [ageOn(birthDate, today), phqTotals(all, id)]]);
      expect(states).toEqual(Object.entries(EXPECTED));
      expect(all.map(({ id }) => id)).toEqual(resources.map(({ id }) => id));
      expect(
        JSON.stringify(all)
          .match(/\d{4}-\d\d-\d\d/g)
          .filter((date) => date >= today),
      ).toEqual([]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("a form with a skipped item states no total, and a score off the scale is refused", () => {
  expect(questionnaireResponse("a", PHQ9, "2026-01-01", [1, 1, 1, 1, 1, 1, 1, 1, null]).item).toHaveLength(8);
  expect(() => questionnaireResponse("a", PHQ9, "2026-01-01", [4])).toThrow("item 1 has no score of 4");
});
