import fc from "fast-check";
import { expect, it } from "vitest";
import { checkOrder } from "./order";
import { ago, allergy, chart, drug, icd, model, person, phq9, TODAY, unknownDrug } from "./testing/charts";

const draft = (name, rest = {}) => drug(name, { status: "not-taken", start: null, ...rest });
const on = (...names) => ({ medications: names.map((name) => drug(name)) });
const alerts = (changes, selected, others = []) =>
  checkOrder(chart(changes), { selected, others }, model, TODAY).alerts;
const rules = (...given) => alerts(...given).map(({ rule }) => rule);

it.each([
  ["an SSRI for a well adult", {}, "sertraline", []],
  ["an antipsychotic, whose metabolic risk is everyone's", {}, "olanzapine", []],
  ["bupropion in epilepsy", { conditions: [icd("G40.909")] }, "bupropion", ["S12"]],
  ["another antidepressant in epilepsy", { conditions: [icd("G40.909")] }, "sertraline", []],
  ["a sedative on an opioid", on("oxycodone"), "lorazepam", ["S4"]],
  ["an opioid on a sedative", on("lorazepam"), "oxycodone", ["S4"]],
  ["a second opioid on a sedative", on("lorazepam", "morphine"), "oxycodone", ["S4"]],
  ["an unrelated drug beside a standing conflict", on("lorazepam", "oxycodone"), "sertraline", []],
  ["an NSAID on lithium", on("lithium"), "ibuprofen", ["S8"]],
  ["a tricyclic after a positive item 9", { sittings: [phq9(12, 1, 2)] }, "amitriptyline", ["S14"]],
  ["an SSRI after a positive item 9", { sittings: [phq9(12, 1, 2)] }, "sertraline", []],
  ["an SSRI on an MAOI", on("phenelzine"), "sertraline", ["S11", "S16"]],
  ["a new order in a class already taken", on("sertraline"), "bupropion", ["S16"]],
  ["an antidepressant under 25", { patient: person(22) }, "sertraline", ["S3"]],
  ["a sedative under 25", { patient: person(22), ...on("sertraline") }, "zolpidem", []],
  ["an allergen", { allergies: [allergy("sertraline")] }, "sertraline", ["S15"]],
  ["an allergen outside the four classes", { allergies: [allergy("ibuprofen")] }, "ibuprofen", ["S15"]],
  ["another drug of the allergen's class", { allergies: [allergy("sertraline")] }, "bupropion", []],
  ["cover against mania", { conditions: [icd("F31.9")], ...on("sertraline") }, "quetiapine", []],
])("%s", (_, changes, name, expected) => {
  expect(rules(changes, [draft(name)])).toEqual(expected);
});

it("says that the drug is a draft, and names what it overlaps once", () => {
  expect(alerts(on("sertraline", "bupropion"), [draft("fluoxetine")])).toMatchObject([
    {
      ordered: ["fluoxetine"],
      message: "Overlaps with sertraline and bupropion. Is that intended?",
      evidence: "Draft order for fluoxetine. Takes sertraline. Takes bupropion",
    },
  ]);
});

it.each([{}, { start: null }, { start: ago(3) }, { end: ago(2) }, { status: "on-hold" }])(
  "takes a renewal or dose change for no overlap: %j",
  (record) => {
    const medications = [drug("sertraline", { dailyMg: 50, ...record }), drug("bupropion")];
    for (const dailyMg of [50, 100])
      expect(rules({ medications }, [draft("sertraline", { dailyMg })])).toEqual([]);
  },
);

it("takes a drug that was lately stopped for a new order", () => {
  const medications = [drug("sertraline", { status: "stopped", end: ago(10) }), drug("bupropion")];
  expect(rules({ medications }, [draft("sertraline")])).toEqual(["S16"]);
});

it("repeats the boxed warning unless the dose is known to stay", () => {
  const young = { patient: person(19), medications: [drug("sertraline", { dailyMg: 50 })] };
  const atDose = (dailyMg) => rules(young, [draft("sertraline", { dailyMg })]);
  expect([50, 100, null].map(atDose)).toEqual([[], ["S3"], ["S3"]]);
});

it("reports a conflict that only the new dose brings", () => {
  const older = { patient: person(80), medications: [drug("doxepin", { dailyMg: 6 })] };
  expect(rules(older, [draft("doxepin", { dailyMg: 25 })])).toEqual(["S5"]);
});

it("reports an allergy on a renewal, and by family", () => {
  const allergies = [allergy("SSRIs", { ingredients: [], families: ["ssri"] })];
  expect(rules({ allergies, ...on("sertraline") }, [draft("sertraline")])).toEqual(["S15"]);
});

it("checks against the session's other drafts, and leaves their own alerts out", () => {
  const epilepsy = { conditions: [icd("G40.909")] };
  expect(alerts(epilepsy, [draft("lorazepam")], [draft("oxycodone"), draft("bupropion")])).toMatchObject([
    { rule: "S4", evidence: "Draft order for lorazepam. Draft order for oxycodone" },
  ]);
  expect(rules(epilepsy, [draft("bupropion")], [draft("bupropion")])).toEqual(["S12"]);
});

it("adds nothing for a gel or an unidentified drug", () => {
  expect(rules(on("lithium"), [draft("diclofenac", { topical: true }), unknownDrug])).toEqual([]);
});

it("never alerts on renewing what an adult without allergies takes", () => {
  const names = [
    "sertraline",
    "escitalopram",
    "phenelzine",
    "lithium",
    "lorazepam",
    "oxycodone",
    "quetiapine",
  ];
  const conditions = ["F31.9", "G40.9", "J44.9", "E11.9"].map((code) => icd(code));
  fc.assert(
    fc.property(
      fc.shuffledSubarray(names, { minLength: 1 }),
      fc.subarray(conditions),
      (taken, conditions) => {
        expect(rules({ ...on(...taken), conditions }, [draft(taken[0])])).toEqual([]);
      },
    ),
    { seed: 1 },
  );
});
