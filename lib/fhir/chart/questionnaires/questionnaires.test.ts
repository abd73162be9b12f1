import { describe, expect, it } from "vitest";
import { INSTRUMENTS } from "../../../engine/instruments/definitions";
import { codeMapSchema } from "../code-map";
import { readChart } from "../read-chart";
import {
  answered,
  AT,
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

const TWELVE = [2, 2, 2, 1, 1, 1, 1, 1, 1];
const EIGHT = [1, 1, 1, 1, 1, 1, 1, 1, 0];
const named = (name) => ({ questionnaire: `https://ehr.example/Questionnaire/${name}` });
const weight = (name, valueDecimal) => [
  { url: `http://hl7.org/fhir/StructureDefinition/${name}`, valueDecimal },
];
const reference = ({ resourceType, id }) => ({ reference: `${resourceType}/${id}` });
const total = (valueInteger, fields = {}) => observation("44261-6", { valueInteger, ...fields });

describe("answers", () => {
  const item9 = (answer) => scoresOf([response(phqItems([...EIGHT.slice(0, 8), answer]))])[0];

  it.each([
    { valueCoding: { code: "LA6570-1" } },
    { valueCoding: { system: "urn:local", code: "x", display: "MORE THAN HALF THE DAYS" } },
    { valueCoding: { system: "urn:local", code: "2" } },
    { valueCoding: { system: "urn:local", code: "3", display: "More than half the days" } },
    { valueCoding: { system: "urn:local", code: "more-than-half-the-days" } },
    { valueCoding: { code: "c", extension: weight("ordinalValue", 2) } },
    { valueCoding: { code: "17", display: "Más de la mitad" }, extension: weight("itemWeight", 2) },
    { valueCoding: { display: "7-11 days (half or more of the days)" } },
    { valueCodeableConcept: { text: "Over half the days" } },
    { valueDecimal: 2 },
    { valueQuantity: { value: 2, unit: "{score}" } },
    { valueString: " 2 " },
    { valueString: "2 - More than half the days" },
    { valueString: "2=More than half the days" },
    { valueString: "More than half the days (2)" },
  ])("reads %j as 2", (answer) => {
    expect(item9(answer)).toMatchObject({ total: 10, answers: { "phq.selfHarm": 2 }, conflicts: [] });
  });

  it.each([
    {},
    { valueString: "" },
    { valueCoding: { code: "LA10996-9", extension: weight("ordinalValue", 0) } },
    { valueCoding: { code: "0", display: "Patient declined" } },
    { valueCoding: { code: "ASKU" } },
    { valueString: "2 weeks ago, not now" },
    { valueInteger: 9 },
    { valueInteger: -1 },
  ])("leaves item 9 unknown for %j", (answer) => {
    expect(item9(answer)).toMatchObject({ basis: "prorated", selfHarm: { kind: "unknown" } });
  });

  it.each([{ valueBoolean: true }, { valueString: "Yes" }, { valueInteger: 4 }, { valueDecimal: 1.5 }])(
    "takes %j on item 9 as a report of self-harm and as no score",
    (answer) => {
      expect(item9(answer)).toMatchObject({ basis: "prorated", selfHarm: { kind: "positive" } });
    },
  );

  it.each([
    { valueCoding: { code: "LA6568-5", display: "Nearly every day" } },
    { valueCoding: { code: "LA6571-9", extension: weight("itemWeight", 0) } },
    { valueCoding: { code: "3", display: "Not at all" } },
  ])("takes the worse reading of %j, and says so", (answer) => {
    const conflicts = ["Thoughts of self-harm is recorded as 0 and 3. The higher is used."];
    expect(item9(answer)).toMatchObject({ total: 11, conflicts });
  });

  it.each(["12", "12/27", "12 (moderate)", "12 - Moderate", "11.6"])(
    "reads a total written %j",
    (valueString) => {
      expect(summary([observation("44261-6", { valueString })])).toEqual(["PHQ-9 12 unknown"]);
    },
  );

  it.each([
    { valueInteger: 28 },
    { valueString: "10-14" },
    { valueQuantity: { value: 9, comparator: ">" } },
    {},
  ])("leaves a gap for a total of %j", (value) => {
    const resources = [observation("44261-6", value)];
    expect(scoresOf(resources).filter((score) => score.total !== null)).toEqual([]);
    expect(readChart(resources).gaps).toMatchObject([{ section: "questionnaires", kind: "unreadable" }]);
  });

  it("reads every option of every instrument by its label", () => {
    for (const item of Object.values(INSTRUMENTS).flatMap(({ items }) => items)) {
      for (const { label, value } of item.options) {
        const [sitting] = readChart([response([answered(item.id, { valueString: label })])]).sittings;
        expect(sitting).toMatchObject({ answers: { [item.id]: value }, conflicts: [] });
      }
    }
  });
});

describe("recognition", () => {
  const numbered = (linkId, values = TWELVE) =>
    values.map((value, index) => answered(linkId(index + 1), value));
  const worded = TWELVE.map((value, index) => answered(`x${"abcdefghi"[index]}`, value, PHQ[index].wording));

  it.each([
    ["wording", worded],
    ["bare numbers", numbered(String)],
    ["q numbers", numbered((n) => `Q${n}`)],
    ["dotted numbers", numbered((n) => `1.${n}`)],
    ["numbers from 0", numbered((n) => `q${n - 1}`)],
    ["phq1 to phq9", numbered((n) => `phq${n}`)],
    ["phq-1 to phq-9", numbered((n) => `phq-${n}`)],
    ["phq9_1 to phq9_9", numbered((n) => `phq9_${n}`)],
    [
      "numbers and a translation",
      numbered(String).map((item) => ({ ...item, text: "¿Con qué frecuencia?" })),
    ],
    ["nested groups", [{ linkId: "g", item: [{ linkId: "h", answer: [{ item: worded }] }] }]],
  ])("reads a named PHQ-9 by %s", (by, items) => {
    const extras = [answered("10", 3), answered("notes", { valueString: "3" }), answered("total", 12)];
    const [score, ...others] = scoresOf([
      response([...items, ...extras.slice(by === "numbers from 0" ? 1 : 0)], named("phq-9")),
    ]);
    expect(PHQ.map(({ id }) => score.answers[id])).toEqual(TWELVE);
    expect([score.total, score.conflicts, others]).toEqual([12, [], []]);
  });

  it("reads every instrument by its own wording", () => {
    for (const { name, items } of [
      INSTRUMENTS.gad7,
      INSTRUMENTS.gad2,
      INSTRUMENTS.auditc,
      INSTRUMENTS.phq2,
    ]) {
      const form = response(
        items.map(({ wording }) => answered("x", 1, wording)),
        named(name),
      );
      expect(scoresOf([form])).toMatchObject([{ name, total: items.length }]);
    }
  });

  it("reads each group of a battery as the instrument it names", () => {
    const groups = [
      { linkId: "a", text: "PHQ-9", item: numbered(String) },
      { linkId: "b", text: "GAD-7", item: numbered(String, [1, 1, 1, 1, 1, 1, 1, 3]) },
    ];
    expect(summary([response(groups)]).sort()).toEqual(["GAD-7 7 not-asked", "PHQ-9 12 positive"]);
  });

  it("reads phq1 and gad1 side by side in a form that names both", () => {
    const items = [...numbered((n) => `phq${n}`), ...numbered((n) => `gad${n}`, [1, 1, 1, 1, 1, 1, 1])];
    expect(summary([response(items, named("phq9-gad7/1.0/"))]).sort()).toEqual([
      "GAD-7 7 not-asked",
      "PHQ-9 12 positive",
    ]);
    expect(summary([response(items, { questionnaire: "https://phq9.example/form" })])).toEqual([]);
  });

  it("keeps a positive item 9 that a named form paraphrases, and takes no verdict for a total", () => {
    const extras = [
      answered("si", 2, "Suicidal thoughts"),
      answered("band", { valueString: "Mild" }, "PHQ-9 severity"),
    ];
    const form = response([...phqItems(EIGHT.slice(0, 8)), ...extras], named("phq-9"));
    expect(scoresOf([form])).toMatchObject([{ total: 10, selfHarm: { kind: "positive" }, conflicts: [] }]);
  });

  it("reads an item by the LOINC code in its definition", () => {
    const item = { ...answered("a", 2), definition: "http://loinc.org/q/44249-1#44260-8" };
    expect(summary([response([item])])).toEqual(["PHQ-9 null positive"]);
  });

  it("distrusts numbers that the wording contradicts", () => {
    const items = [answered("1", 3), answered("2", 1, PHQ[0].wording), answered("9", 0)];
    expect(scoresOf([response(items, named("phq9"))])[0].answers).toEqual({ "phq.interest": 1 });
  });

  it("reads codes and weights from the Questionnaire, contained or not", () => {
    const answerOption = [0, 1, 2, 3].map((n) => ({
      valueCoding: { code: `o${n}` },
      extension: weight("itemWeight", n),
    }));
    const item = PHQ.map((question, n) => ({
      linkId: `k${n}`,
      code: loinc(question.loinc[0]).coding,
      answerOption,
    }));
    const form = {
      resourceType: "Questionnaire",
      id: "f",
      url: "urn:form:77",
      item: [{ linkId: "g", item }],
    };
    const items = TWELVE.map((value, n) => answered(`k${n}`, { valueCoding: { code: `o${value}` } }));
    for (const resources of [
      [response(items, { questionnaire: "#f", contained: [form] })],
      [response(items, { questionnaire: "urn:form:77|2" }), form],
      [response(items, { questionnaire: "Questionnaire/f" }), form],
    ]) {
      expect(summary(resources)).toEqual(["PHQ-9 12 positive"]);
    }
  });

  it("follows a site's map", () => {
    const codeMap = codeMapSchema.parse({
      codes: [
        { system: "urn:oid:1.2", code: "100", to: "phq9.total" },
        { system: "urn:oid:1.2", code: "109", to: "phq.selfHarm", answers: { B: 1 } },
      ],
      linkIds: [{ questionnaire: "urn:form:1", linkId: "a", to: "gad7.total" }],
    });
    const row = (system, code, value) => observation({ coding: [{ system, code }] }, value);
    const resources = [
      row("urn:oid:1.2", "100", { valueQuantity: { value: 14 } }),
      row("urn:oid:1.2", "109", { valueCodeableConcept: { coding: [{ code: "B" }] } }),
      row("urn:oid:9.9", "100", { valueInteger: 20 }),
      response([answered("a", 6)], { questionnaire: "urn:form:1|3" }),
      response([answered("a", 20)], { questionnaire: "urn:form:2" }),
    ];
    expect(summary(resources, { codeMap }).sort()).toEqual(["GAD-7 6 not-asked", "PHQ-9 14 positive"]);
    expect(
      codeMapSchema.safeParse({ codes: [{ system: "s", code: "c", to: "phq.nine" }] }).error.message,
    ).toContain("phq.selfHarm");
  });

  it.each([
    ["PHQ-9 Total Score", ["PHQ-9 2 unknown"]],
    ["PHQ-9 Modified for Teens score", ["PHQ-9 (teen) 2 unknown"]],
    ["GAD7", ["GAD-7 2 not-asked"]],
    ["PHQ-9 item 9 score", ["PHQ-9 null positive"]],
    ["EPDS question 10", ["EPDS null positive"]],
    ["The thought of harming myself has occurred to me", ["EPDS null positive"]],
    ["PHQ-9 change from baseline", []],
    ["PHQ-15 total score", []],
    ["AUDIT total score", []],
    ["Staff assessment of resident mood total severity score [Observed PHQ-9 CMS]", []],
  ])("reads an Observation named %j", (text, expected) => {
    const resources = [observation({ text }, { valueInteger: 2, category: SURVEY })];
    expect(summary(resources)).toEqual(expected);
    if (expected.length === 0) expect(readChart(resources).unrecognised).toEqual([{ name: text, date: AT }]);
  });

  it.each([
    ["sleep-diary", numbered(String)],
    ["PHQ-8", phqItems(TWELVE.slice(0, 8))],
    ["PHQ-15", [answered("14", 2, "Feeling tired or having low energy")]],
  ])("lists %s as unrecognised", (name, items) => {
    expect(readChart([response(items, named(name))])).toMatchObject({
      sittings: [],
      unrecognised: [{ name }],
    });
  });

  it("keeps a positive item 9 from a form that it does not know", () => {
    expect(summary([response(worded, named("mood"))])).toEqual(["PHQ-9 null positive"]);
  });

  it("leaves a gap for a named response that it cannot read", () => {
    for (const items of [[], [answered("zz", 2)]]) {
      expect(readChart([response(items, named("phq-9"))]).gaps).toMatchObject([{ kind: "unreadable" }]);
    }
  });

  it("reads MDS presence beside frequency", () => {
    const items = [
      answered("D0200I1", { valueCoding: { code: "LA33-6" } }),
      answered("D0200I2", 0),
      answered("D0300", 99),
    ];
    expect(summary([response(items)])).toEqual(["PHQ-9 (MDS) null positive"]);
    expect(readChart([response(items)]).gaps).toEqual([]);
  });

  it.each([
    ["93246-7", { valueBoolean: true }, "positive"],
    ["93374-7", { valueCodeableConcept: loinc("LA9193-9") }, "positive"],
    ["93373-9", { valueString: "High Risk" }, "positive"],
    ["93373-9", { valueString: "Negative" }, "negative"],
  ])("reads C-SSRS %s %j", (code, value, kind) => {
    expect(summary([observation(code, value)])).toEqual([`C-SSRS null ${kind}`]);
  });

  it("splits an intake into instruments and answers", () => {
    const items = [
      ...phqItems(TWELVE),
      answered("history.mania", { valueBoolean: true }),
      answered("smoking", { valueCoding: { code: "ASKU" } }),
      answered("sleep.hours", { valueDecimal: 6.5 }),
      answered("health.general", { valueCoding: { code: "4" } }),
    ];
    const questionnaire = "urn:symptom-atlas:intake";
    const chart = readChart([response(items, { questionnaire })]);
    expect(chart.answers.map(({ item, value }) => `${item} ${value}`)).toEqual([
      "health.general 4",
      "history.mania 1",
      "sleep.hours 6.5",
    ]);
    expect(chart).toMatchObject({ sittings: [{ instrument: "phq9" }], unrecognised: [], gaps: [] });
    expect(readChart([response(items, { questionnaire, status: "in-progress" })]).answers).toEqual([]);
  });
});

describe("sittings", () => {
  const minutesLater = (minutes) => new Date(Date.parse(AT) + minutes * 60_000).toISOString();

  it("reads a panel held as components, or as undated members", () => {
    const members = phqObservations(TWELVE, { effectiveDateTime: undefined });
    const component = members.map(({ code, valueInteger }) => ({ code, valueInteger }));
    for (const resources of [
      [observation("44249-1", { component, valueString: "Positive" })],
      [...members, observation("44249-1", { hasMember: members.map(reference) })],
    ]) {
      expect(scoresOf(resources)).toMatchObject([{ total: 12, date: AT, conflicts: [] }]);
    }
  });

  it("leaves a gap for a panel whose members are missing", () => {
    const panel = observation("44249-1", { hasMember: [{ reference: "Observation/gone" }] });
    expect(readChart([panel]).gaps).toMatchObject([{ section: "questionnaires", kind: "unreadable" }]);
  });

  it.each([AT, "2026-03-04T05:00:00-05:00", "2026-03-04", minutesLater(3), minutesLater(240)])(
    "counts a response and its total at %s once",
    (effectiveDateTime) => {
      const scores = scoresOf([response(phqItems(TWELVE)), total(12, { effectiveDateTime })]);
      expect(scores.map((score) => [score.total, Date.parse(score.date)])).toEqual([[12, Date.parse(AT)]]);
    },
  );

  it("counts one evening once when its records fall on either side of midnight UTC", () => {
    const form = response(phqItems(TWELVE), { authored: "2026-03-05T02:00:00Z" });
    expect(summary([form, total(12, { effectiveDateTime: "2026-03-04T20:30:00-05:00" })])).toHaveLength(1);
  });

  it("joins a total to the response it derives from, and shows that they disagree", () => {
    const form = response(phqItems(EIGHT));
    const derived = total(15, { effectiveDateTime: "2026-03-05", derivedFrom: [reference(form)] });
    expect(scoresOf([form, derived])).toMatchObject([{ total: 15, conflicts: [expect.any(String)] }]);
  });

  it("keeps apart two sittings of one day, row by row or form by form", () => {
    const rows = (values, start) =>
      phqObservations(values).map((row, index) => ({
        ...row,
        effectiveDateTime: minutesLater(start + index),
      }));
    const both = ["PHQ-9 12 positive", "PHQ-9 8 negative"];
    expect(summary([...rows(EIGHT, 0), ...rows(TWELVE, 300)])).toEqual(both);
    const forms = [EIGHT, TWELVE].map((values) => response(phqItems(values), { authored: "2026-03-04" }));
    expect(summary(forms).sort()).toEqual(both);
    expect(
      summary([response(phqItems(EIGHT)), total(20, { effectiveDateTime: minutesLater(300) })]),
    ).toHaveLength(2);
  });

  it("keeps apart records of different days that share an id", () => {
    const later = total(5, { id: "1", effectiveDateTime: "2026-06-01" });
    expect(summary([total(12, { id: "1" }), later])).toEqual(["PHQ-9 5 unknown", "PHQ-9 12 unknown"]);
  });

  it("tells a PHQ-2 from the start of a PHQ-9", () => {
    const screen = observation("55758-7", { valueInteger: 4 });
    expect(summary([response(phqItems(TWELVE)), screen])).toEqual(["PHQ-9 12 positive"]);
    expect(summary([response(phqItems(TWELVE)), response(phqItems([2, 2]), named("phq-2"))])).toEqual([
      "PHQ-9 12 positive",
    ]);
    expect(summary([...phqObservations([2, 2]), screen])).toEqual(["PHQ-2 4 not-asked"]);
    expect(summary([response(phqItems([1, 0]), named("phq-9"))])).toEqual(["PHQ-2 1 not-asked"]);
    expect(summary([response(phqItems([1, 0]), { ...named("phq-9"), status: "in-progress" })])).toEqual([
      "PHQ-9 null unknown draft",
    ]);
  });

  it("makes no PHQ-9 of a GAD-7's difficulty item", () => {
    expect(summary([response([answered("/70274-6", 9), answered("/69722-7", 2)])])).toEqual([
      "GAD-7 9 not-asked",
    ]);
  });

  it("lets an amendment win, and says what it replaced", () => {
    const original = response([...phqItems(TWELVE), answered("/44261-6", 12)]);
    const [score, ...others] = scoresOf([original, response(phqItems(EIGHT), { status: "amended" })]);
    expect([score.total, score.selfHarm.kind, others]).toEqual([8, "negative", []]);
    expect(score.conflicts).toContain("Thoughts of self-harm was amended from 1 to 0.");
  });

  it("reads the latest version of a record, and none that was entered in error", () => {
    const version = (versionId, value, status = "final") =>
      total(value, { id: "v", meta: { versionId }, status });
    expect(summary([version("10", 5), version("9", 20)])).toEqual(["PHQ-9 5 unknown"]);
    expect(summary([version("2", 20, "entered-in-error"), version("1", 20)])).toEqual([]);
  });

  it("keeps a draft until a finished sitting says the same", () => {
    const draft = response([answered("/44260-8", 1)], { status: "in-progress" });
    expect(summary([draft, response(phqItems(TWELVE))])).toEqual(["PHQ-9 12 positive"]);
    expect(summary([draft, response(phqItems(EIGHT))])).toEqual([
      "PHQ-9 8 negative",
      "PHQ-9 null positive draft",
    ]);
  });
});
