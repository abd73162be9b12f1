import { describe, expect, it } from "vitest";
import { codeMapSchema } from "../code-map";
import { readChart } from "../read-chart";
import {
  answered,
  loinc,
  observation,
  PHQ,
  phqItems,
  phqObservations,
  response,
  scoresOf,
  summary,
  SURVEY,
} from "../testing/resources";
import { unmappedCodes } from "../unmapped";

const TWELVE = [2, 2, 2, 1, 1, 1, 1, 1, 1];
const ZEROS = Array(9).fill(0);
const named = (name) => ({ questionnaire: `https://ehr.example/Questionnaire/${name}` });
const numbered = (pattern, values = TWELVE) =>
  values.map((value, index) =>
    answered(pattern.replace("#", index + 1).replace("@", "abcdefghi"[index]), value),
  );
const extension = (name, value) => [{ url: `http://hl7.org/fhir/StructureDefinition/${name}`, ...value }];

describe("item 9", () => {
  const read = (answer) => summary([response(phqItems([...ZEROS.slice(1), answer]))]);

  it.each([
    ["Several days - 1", "1 positive"],
    ["Several days [1]", "1 positive"],
    ["1-->several days", "1 positive"],
    ["+1", "1 positive"],
    ["2 points", "2 positive"],
    ["Casi todos los días", "3 positive"],
    ["Several days, no plan", "1 positive"],
    ["Yes - passive", "0 positive"],
    ["Sometimes", "0 positive"],
    ["Denies", "0 negative"],
    ["0-->not at all", "0 negative"],
    ["Not at all, until last night", "0 unknown"],
    ["No - see note", "0 unknown"],
  ])("written %j is %s", (valueString, expected) =>
    expect(read({ valueString })).toEqual([`PHQ-9 ${expected}`]),
  );

  it("takes the weight on a primitive", () => {
    const _valueString = { extension: extension("itemWeight", { valueDecimal: 2 }) };
    expect(read({ valueString: "B", _valueString })).toEqual(["PHQ-9 2 positive"]);
  });

  it("is not denied by a 0 that is marked absent", () => {
    const absent = extension("data-absent-reason", { valueCode: "asked-declined" });
    expect(read({ valueInteger: 0, extension: absent })).toEqual(["PHQ-9 0 unknown"]);
    expect(read({ valueInteger: 1, extension: absent })).toEqual(["PHQ-9 1 positive"]);
    expect(
      summary([observation("44260-8", { valueInteger: 0, dataAbsentReason: { text: "Declined" } })]),
    ).toEqual([]);
  });

  it.each([
    "PHQ-9 item 9 - suicidal ideation",
    "PHQ9 Suicidal Thoughts",
    "PHQ-9 #9",
    "R PHQ-9 THOUGHTS OF HURTING SELF",
    "Thoughts of hurting yourself",
    "Pensamientos de que estaría mejor muerto(a)",
  ])("is found in a row named %j", (text) => {
    expect(summary([observation({ text }, { valueInteger: 2 })])).toEqual(["PHQ-9 null positive"]);
  });

  it.each([
    answered("selfHarm", 2),
    answered("q9_suicide", 2),
    answered(
      "x",
      { valueBoolean: true },
      "In the past month, have you had serious thoughts about ending your life?",
    ),
  ])("is found in a named form as %j", (item) => {
    expect(scoresOf([response([...phqItems(ZEROS.slice(1)), item], named("phq-a"))])).toMatchObject([
      { name: "PHQ-9 (teen)", selfHarm: { kind: "positive" } },
    ]);
  });
});

it.each(["12 of 27", "12 out of 27", "Score: 12", "PHQ-9 = 12", "12 Moderate depression", "Moderate (12)"])(
  "reads a total written %j",
  (valueString) => expect(summary([observation("44261-6", { valueString })])).toEqual(["PHQ-9 12 unknown"]),
);

describe("numbering", () => {
  it.each(["i#", "phq_q#", "phq-item-#", "1.1.#", "1@", "@"])("reads linkIds such as %s", (pattern) => {
    expect(summary([response(numbered(pattern), named("PatientHealthQuestionnaire9"))])).toEqual([
      "PHQ-9 12 positive",
    ]);
  });

  const section = { linkId: "1", item: numbered("1.#", ZEROS) };
  const followedUp = { linkId: "9", answer: [{ valueInteger: 0, item: [answered("9.1", 3)] }] };
  it.each([
    ["a difficulty question numbered 2", [section, answered("2", 3)]],
    ["a second section", [section, { linkId: "2", item: [answered("2.1", 3)] }]],
    ["a numbered extra beside coded items", [...phqItems(ZEROS), answered("1", 3)]],
    ["a follow-up", [...numbered("#", ZEROS.slice(1)), followedUp]],
    [
      "a comment that quotes an item",
      [
        ...numbered("#", ZEROS),
        answered("c", { valueString: "3" }, "How many weeks have you been feeling down?"),
      ],
    ],
  ])("does not sum %s", (_, items) => {
    expect(scoresOf([response(items, named("phq-9"))])).toMatchObject([{ total: 0, conflicts: [] }]);
  });

  it("takes no GAD number for a PHQ item", () => {
    expect(summary([response(numbered("gad_q#"), named("phq-9"))])).toEqual([]);
  });

  it("does not pass off nine answers as a PHQ-2", () => {
    expect(readChart([response(numbered("q#"), named("phq-2"))])).toMatchObject({
      sittings: [],
      gaps: [{ kind: "unreadable" }],
    });
  });
});

describe("other instruments", () => {
  const total = observation({ text: "PHQ-8 total" }, { valueInteger: 11, category: SURVEY });

  it("tells a PHQ-8's rows from a PHQ-9's", () => {
    const chart = readChart([...phqObservations(TWELVE.slice(0, 8), { category: SURVEY }), total]);
    expect(chart).toMatchObject({ sittings: [], unrecognised: [{ name: "PHQ-8 total" }] });
    expect(summary([...phqObservations(TWELVE), total])).toEqual(["PHQ-9 12 positive"]);
  });

  it("reads a PHQ-4 as its two screens", () => {
    const texts = [
      "Feeling nervous",
      "Not being able to stop or control worrying",
      PHQ[0].wording,
      PHQ[1].wording,
    ];
    const form = response(
      texts.map((text, index) => answered(`q${index + 1}`, index, text)),
      named("phq-4"),
    );
    expect(summary([form]).sort()).toEqual(["GAD-2 1 not-asked", "PHQ-2 5 not-asked"]);
  });

  it("does not list a form with no answers", () => {
    expect(readChart([response([{ linkId: "tobacco" }])])).toMatchObject({ unrecognised: [], gaps: [] });
  });
});

describe("sittings", () => {
  it.each([
    ["2026-03-05T02:00:00Z", 1],
    ["2026-03-05T15:00:00Z", 2],
    ["2026-03-05T01:00:00-05:00", 2],
  ])("counts a form dated March 4 and its rows at %s as %i", (effectiveDateTime, count) => {
    const form = response(phqItems(TWELVE), { authored: "2026-03-04" });
    expect(summary([form, ...phqObservations(TWELVE, { effectiveDateTime })])).toHaveLength(count);
  });

  it("lets an amended response overrule the total of the first, and says so", () => {
    const form = response(phqItems(ZEROS), { status: "amended" });
    const stale = observation("44261-6", {
      valueInteger: 12,
      derivedFrom: [{ reference: `QuestionnaireResponse/${form.id}` }],
    });
    expect(scoresOf([form, stale])).toMatchObject([
      { total: 0, conflicts: [expect.stringContaining("was 12")] },
    ]);
  });
});

it("lists what is unmapped as a map that changes nothing until it is filled in", () => {
  const local = (code) => ({
    coding: [{ system: "urn:oid:2.999", code }, ...loinc("8716-3").coding],
    text: "Row",
  });
  const resources = [
    observation(local("1"), { valueInteger: 3 }),
    observation("8867-4", { valueInteger: 70 }),
    observation("44261-6", { valueInteger: 3 }),
    response([answered("a", 2, "Mood"), ...phqItems([1])], { questionnaire: "urn:form|2" }),
  ];
  const codeMap = codeMapSchema.parse(unmappedCodes(resources));
  expect(codeMap).toEqual({
    codes: [{ system: "urn:oid:2.999", code: "1", name: "Row", to: "" }],
    linkIds: [{ questionnaire: "urn:form", linkId: "a", name: "Mood", to: "" }],
  });
  expect(readChart(resources, { codeMap })).toEqual(readChart(resources));
});
