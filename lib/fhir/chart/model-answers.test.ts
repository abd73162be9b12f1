import { expect, test } from "vitest";
import { modelLoincCodes, readModelAnswers } from "./model-answers";
import { resolverFor } from "./references";
import { answered, AT, observation, response } from "./testing/resources";

const options = ["Never", "Some days", "Always"].map((label, value) => ({ value: value + 1, label }));
const item = (id, fields = {}) => ({
  id,
  label: id,
  text: id,
  category: "C",
  role: "symptom",
  type: "ordinal",
  options,
  ...fields,
});
const ITEMS = [
  item("age", { type: "number", loinc: "30525-0" }),
  item("phq.mood", { loinc: "44255-8" }),
  item("panic", { loinc: "90001-1", source: { missing: [9] } }),
  item("dread", { source: { column: "PDS 2" } }),
  item("pds3", { label: "Suicidal thoughts" }),
  item("q1", { text: "Do you avoid crowds?" }),
  item("q2", { source: { questionnaire: "https://clinic.example/Questionnaire/pds" } }),
  item("attacks", { type: "number", options: [], source: { max: 50 } }),
  item("home", {
    type: "nominal",
    options: [
      { value: 0, label: "Rented" },
      { value: 1, label: "Unknown" },
    ],
    source: { wordsOnly: true },
  }),
];

const read = (...resources) =>
  readModelAnswers(
    resources.filter(({ resourceType }) => resourceType !== "Questionnaire"),
    ITEMS,
    resolverFor(resources),
  );
const answersOf = (...resources) =>
  Object.fromEntries(
    read(...resources).findings.flatMap(({ answers = [] }) =>
      answers.map(({ item, value }) => [item, value]),
    ),
  );

test("searches only for the codes of the model's own items", () => {
  expect(modelLoincCodes(ITEMS)).toEqual(["90001-1"]);
});

test.each([
  [{ valueInteger: 2 }],
  [{ valueDecimal: 2 }],
  [{ valueString: " some DAYS" }],
  [{ valueString: "2 - Some days" }],
  [{ valueCoding: { code: "2" } }],
  [{ valueCoding: { code: "LA0000-0", display: "Some days" } }],
  [{ valueCoding: { code: "1", display: "Some days" } }],
])("reads the answer %j", (answer) => {
  expect(read(response([answered("panic", answer)])).findings[0].answers).toEqual([
    { item: "panic", value: 2, date: AT },
  ]);
});

test("finds a question by linkId, column or LOINC code, at any depth", () => {
  const items = [
    { linkId: "g", item: [answered("/90001-1", 1), answered("pds_2", 3), answered("Attacks", 12)] },
  ];
  expect(answersOf(response(items))).toEqual({ panic: 1, dread: 3, attacks: 12 });
});

test("takes codes and answer labels from the Questionnaire", () => {
  const answerOption = [{ valueCoding: { code: "c", display: "Always" } }];
  const form = {
    resourceType: "Questionnaire",
    url: "urn:f",
    item: [{ linkId: "7", code: [{ code: "90001-1" }], answerOption }],
  };
  const given = response([answered("7", { valueCoding: { code: "c" } })], { questionnaire: "urn:f|2" });
  expect(answersOf(form, given)).toEqual({ panic: 3 });
});

test("reads Observations, components and a panel's undated members", () => {
  const member = observation("90001-1", {
    valueCodeableConcept: { text: "Always" },
    effectiveDateTime: undefined,
  });
  const panel = observation("1-1", { hasMember: [{ reference: `Observation/${member.id}` }] });
  const component = [
    { code: { coding: [{ system: "urn:local", code: "attacks" }] }, valueQuantity: { value: 4.5 } },
  ];
  const [holder, other] = [observation("2-2", { component }), observation("3-3", { valueInteger: 1 })];
  const { findings, explained } = read(member, panel, holder, other);
  expect(findings.flatMap(({ answers }) => answers)).toEqual([
    { item: "panic", value: 3, date: AT },
    { item: "attacks", value: 4.5, date: AT },
  ]);
  expect([...explained]).toEqual([member, panel, holder]);
});

test("does not take another form's questions for the model's", () => {
  expect(answersOf(response([answered("q1", 2), answered("q2", 2)]))).toEqual({});
  expect(answersOf(response([answered("panic", 2), answered("diet", 2), answered("pain", 1)]))).toEqual({});
  expect(answersOf(response([answered("q1", 2, "Do you avoid crowds")]))).toEqual({ q1: 2 });
  expect(
    answersOf(response([answered("q2", 3)], { questionnaire: "https://clinic.example/Questionnaire/pds|1" })),
  ).toEqual({ q2: 3 });
});

test.each([
  ["off the scale", [answered("panic", 0)]],
  ["over the maximum", [answered("attacks", 51)]],
  ["in unknown words", [answered("panic", { valueString: "Weekly" })]],
  ["given twice, differently", [answered("panic", 1), answered("panic", 2)]],
  ["a number where training saw only words", [answered("home", 1)]],
])("reports an answer that is %s", (_, items) => {
  expect(read(response(items)).findings).toMatchObject([{ answers: [], unreadable: expect.any(String) }]);
});

test("a code for no answer is no answer, and an option named Unknown is one", () => {
  const { findings } = read(response([answered("panic", 9), answered("home", { valueString: "unknown" })]));
  expect(findings).toEqual([{ fragments: [], answers: [{ item: "home", value: 1, date: AT }] }]);
});

test("a draft gives no answers, but its report of self-harm counts", () => {
  const [draft] = read(response([answered("pds3", 2)], { status: "in-progress" })).findings;
  expect(draft).toEqual({
    fragments: [expect.objectContaining({ draft: true, readings: [expect.objectContaining({ value: 1 })] })],
  });
  expect(read(response([answered("pds3", 1)])).findings[0].fragments).toEqual([]);
});
