import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { assess } from "./assess";
import { chartAsOf } from "./assessment/as-of";
import { selfHarmUnknown } from "./report/findings";
import { writeNote } from "./report/note";
import { leads } from "./report/wording";
import {
  ago,
  assessed,
  chart,
  drug,
  gap,
  icd,
  model,
  person,
  phq9,
  sitting,
  unknownDrug,
} from "./testing/charts";

const order = (changes) => assessed(changes).ranking.options.map(({ option }) => option);
const headlines = (changes) => leads(assessed(changes)).map(({ headline }) => headline);

describe("when it ranks", () => {
  it("needs only a PHQ-9, age and sex", () => {
    const { kind, ranking } = assessed({ sittings: [phq9(14)], answers: [] });
    expect(kind).toBe("ranked");
    expect(ranking.basis).toBe("items");
    expect(ranking.keyItems.length).toBeGreaterThan(0);
  });

  it("ranks a total alone, with no key items and item 9 unknown", () => {
    const assessment = assessed({ sittings: [sitting("phq9", 16)] });
    expect(assessment.ranking).toMatchObject({ basis: "total", keyItems: [] });
    expect(selfHarmUnknown(assessment).headline).toBe("Item 9 unknown");
    expect(writeNote(assessment)).toContain("PHQ-9 total alone");
  });

  it("does not call item 9 unknown when it was read, and only the search was cut short", () => {
    expect(selfHarmUnknown(assessed({ gaps: [gap("questionnaires")] })).headline).toBe(
      "Item 9 not confirmed",
    );
  });

  it("never splices another day's answers into the latest sitting", () => {
    const total = sitting("phq9", 16);
    const { ranking } = assessed({ sittings: [total, phq9(3, 40), sitting("phq2", [0, 0], 9)] });
    expect(ranking).toEqual(assessed({ sittings: [total] }).ranking);
  });

  it("keeps a draft out of the scores and the ranking", () => {
    const { scores, unscored, kind } = assessed({ sittings: [{ ...phq9(14), draft: true }] });
    expect([scores.length, unscored.length, kind]).toEqual([0, 1, "incomplete"]);
  });

  it.each([
    ["no questionnaire", { sittings: [] }, "incomplete", /holds no questionnaire/],
    [
      "a failed search",
      { sittings: [], gaps: [gap("questionnaires")] },
      "incomplete",
      /could not all be read/,
    ],
    ["six answers", { sittings: [sitting("phq9", [1, 1, 1, 1, 1, 1])] }, "incomplete", /PHQ-9|answer/],
    ["a PHQ-2", { sittings: [sitting("phq2", [2, 2])] }, "incomplete", /PHQ-9|answer/],
    ["no patient", { patient: null }, "incomplete", /No patient record/],
    ["no birth date", { patient: { ...person(40), birthDate: null } }, "incomplete", /age|birth/i],
    ["a minor", { patient: person(17) }, "ineligible", /18/],
    ["a death", { patient: { ...person(40), deceased: true } }, "ineligible", /died/],
  ])("declines for %s, says why, and still checks safety", (_name, changes, kind, reason) => {
    const assessment = assessed(changes);
    expect(assessment).toMatchObject({ kind, reason: expect.stringMatching(reason) });
    expect(assessment.safety).toHaveLength(19);
  });
});

describe("no prescription", () => {
  it("leads for a well, untreated patient", () => expect(order({})[0]).toBe("none"));

  it.each([
    ["PHQ-9 10", { sittings: [phq9(10)] }],
    ["GAD-7 10", { sittings: [phq9(2), sitting("gad7", 10)] }],
    ["a positive item 9", { sittings: [phq9(0, 1, 1)] }],
    ["an unanswered item 9", { sittings: [phq9(2, 1, null)] }],
    ["charted ideation", { conditions: [icd("R45.851")] }],
    ["bipolar disorder", { conditions: [icd("F31.9")] }],
    ["psychosis", { conditions: [icd("F20.9")] }],
    ["psychosis in remission", { conditions: [icd("F20.9", { active: false })] }],
    ["treatment", { medications: [drug("sertraline")] }],
    ["an unidentified drug", { medications: [unknownDrug] }],
    ["an unread problem list", { gaps: [gap("conditions")] }],
    ["old answers", { sittings: [phq9(2, 31)] }],
  ])("comes last with %s", (_name, changes) => expect(order(changes).at(-1)).toBe("none"));

  it("moves without any number changing", () => {
    const byName = (changes) =>
      assessed(changes).ranking.options.toSorted((a, b) => a.option.localeCompare(b.option));
    expect(byName({ conditions: [icd("F31.9")] })).toEqual(byName({}));
  });

  it("never leads with symptoms, whatever the answers", () => {
    const answers = fc.array(fc.option(fc.integer({ min: 0, max: 3 }), { freq: 12 }), {
      minLength: 9,
      maxLength: 9,
    });
    const property = fc.property(answers, fc.integer({ min: 18, max: 105 }), (values, age) => {
      const assessment = assessed({ patient: person(age), sittings: [sitting("phq9", values)] });
      fc.pre(assessment.kind === "ranked");
      const hasSymptoms = assessment.scores[0].total >= 10 || values[8] !== 0;
      expect(assessment.ranking.options[0].option === "none").toBe(!hasSymptoms);
      expect(writeNote(assessment)).not.toMatch(/undefined|NaN|null/);
    });
    fc.assert(property, { seed: 2, numRuns: 300 });
  });
});

describe("what leads", () => {
  it.each([
    [[], "Give the PHQ-9"],
    [[sitting("phq2", [2, 1])], "Complete the PHQ-9"],
    [[sitting("phq2", [2, 1]), phq9(2, 20)], "Complete the PHQ-9"],
    [[sitting("phq2", [0, 0]), sitting("gad7", 18)], "Follow up the positive screen"],
    [[sitting("phq2", [0, 0]), sitting("cssrs", [1, 1])], "Follow up the positive screen"],

    [[phq9(4)], "Few symptoms reported"],
    [[phq9(5)], "Support, and repeat in 4 weeks"],
    [[phq9(2), sitting("gad7", 12)], "Discuss psychotherapy or medication"],
    [[phq9(15, 30)], "Offer psychotherapy, medication or both"],
    [[phq9(15, 31)], "Repeat the questionnaire"],
    [[phq9(15, null)], "Repeat the questionnaire"],
    [[phq9(20)], "Offer psychotherapy and medication"],
    [[phq9(1, 1, 1)], "Discuss psychotherapy or medication"],
  ])("case %#", (sittings, headline) => expect(headlines({ sittings })).toEqual([headline]));

  it("mentions a positive screen that came after old answers", () => {
    expect(assessed({ sittings: [sitting("phq2", [3, 3]), phq9(12, 400)] }).nextStep).toMatchObject({
      headline: "Repeat the questionnaire",
      detail: expect.stringContaining("PHQ-2 6, positive screen"),
    });
  });

  it("does not advise starting a drug when the medication list was not read", () => {
    expect(headlines({ sittings: [phq9(15)], gaps: [gap("medications")] })).toEqual([
      "Check current medications, then plan care",
    ]);
  });

  const treated = (...sittings) => ({ medications: [drug("sertraline", { start: ago(70) })], sittings });

  it.each([
    [4, "In remission on sertraline"],
    [9, "Responding on sertraline"],
    [12, "Partly improved on sertraline"],
    [13, "No reliable change on sertraline"],
    [24, "Worse on sertraline"],
  ])("from 18 to %i: %s", (total, headline) => {
    expect(headlines(treated(phq9(total), phq9(20, 40), phq9(18, 71), phq9(5, 400)))[0]).toBe(headline);
  });

  it("follows a poor response with a review, and a good one with nothing", () => {
    expect(headlines(treated(phq9(17), phq9(18, 71))).slice(1)).toEqual(["Review the treatment"]);
    expect(headlines(treated(phq9(2), phq9(18, 71))).slice(1)).toEqual([]);
  });

  it("calls a slide from the best reading a relapse, though it is still half the baseline", () => {
    expect(leads(assessed(treated(phq9(12), phq9(2, 30), phq9(24, 71))))[0]).toEqual({
      headline: "Worse after improving on sertraline",
      detail: "PHQ-9 from 2 (May 16, 2026) to 12 (Jun 14, 2026): up 10 points.",
    });
  });

  it("measures against the antidepressant, not a new sleep aid", () => {
    const { sittings, medications } = treated(phq9(3), phq9(18, 71));
    const trazodone = drug("trazodone", { start: ago(0), dailyMg: 50 });
    expect(headlines({ sittings, medications: [...medications, trazodone] })).toEqual([
      "In remission on sertraline",
    ]);
  });

  it("puts the risk assessment first in every next step", () => {
    for (const changes of [
      treated(phq9(1, 1, 2), phq9(18, 71)),
      { sittings: [phq9(9, 60, 1)] },
      { conditions: [icd("R45.851", { date: ago(2) })] },
    ]) {
      expect(leads(assessed(changes)).at(-1).detail).toMatch(/^First assess suicide risk/);
    }
  });

  it("claims no remission beside a positive item 9", () => {
    expect(headlines(treated(phq9(1, 1, 2), phq9(18, 71)))[0]).toBe("Responding on sertraline");
  });

  it("still offers treatment to someone who takes only a sedative", () => {
    expect(headlines({ sittings: [phq9(16)], medications: [drug("hydroxyzine")] })[1]).toBe(
      "Offer psychotherapy, medication or both",
    );
  });

  it("claims no response without a baseline, or without a score since the start", () => {
    expect(headlines(treated(phq9(3), phq9(18, 400)))[0]).toBe("Response unknown on sertraline");
    expect(headlines(treated(phq9(18, 71)))).toEqual([
      "Repeat the questionnaire",
      "Response not yet measured on sertraline",
    ]);
  });
});

describe("medications", () => {
  it("follows a course back through a dose change, and not across a break", () => {
    const medications = [
      drug("sertraline", { start: ago(30), dailyMg: 100 }),
      drug("sertraline", { status: "stopped", start: ago(90), end: ago(30), dailyMg: 50 }),
      drug("sertraline", { status: "stopped", start: ago(900), end: ago(700) }),
      drug("fluoxetine", { status: "stopped", start: ago(400) }),
    ];
    expect(assessed({ medications })).toMatchObject({
      treatment: { current: [{ drug: "sertraline", start: ago(90), dailyMg: 100 }] },
      earlierTrials: [{ drug: "fluoxetine", start: ago(400), end: null }],
    });
  });

  it("lists an order and a statement of one drug once", () => {
    expect(
      assessed({ medications: [drug("sertraline"), drug("sertraline", { name: "Zoloft" })] }).medications,
    ).toMatchObject([
      { ingredients: ["sertraline"], classes: ["AD"], status: "active", records: { length: 2 } },
    ]);
  });

  it("does not take an active order past its own end for treatment", () => {
    const assessment = assessed({ medications: [drug("sertraline", { start: ago(900), end: ago(800) })] });
    expect(assessment.treatment).toBeNull();
    expect(writeNote(assessment)).toContain("active, but dated to end");
  });
});

it("assesses a past day from what was known then", () => {
  const medications = [
    drug("sertraline", { status: "stopped", start: ago(90), end: ago(10) }),
    drug("lithium", { start: ago(5) }),
  ];
  const then = assess(
    chartAsOf(chart({ sittings: [phq9(20, 1, 3), phq9(8, 30)], medications }), ago(30)),
    model,
    ago(30),
  );
  expect(then.scores).toMatchObject([{ total: 8, old: false }]);
  expect(then.safety[0].kind).toBe("not-fired");
  expect(then.medications).toMatchObject([{ ingredients: ["sertraline"], status: "active" }]);
});
