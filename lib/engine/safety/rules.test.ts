import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findings } from "../report/findings";
import {
  ago,
  allergy,
  assessed,
  drug,
  gap,
  icd,
  measurement,
  person,
  phq9,
  sitting,
  unknownDrug,
} from "../testing/charts";

/** "alert" or "note" when the rule raises one, else the classes that it cautions, else its kind. */
function outcome(rule, changes) {
  const result = assessed(changes).safety.find((each) => each.rule === rule);
  if (result.kind !== "fired") return result.kind;
  const levels = result.findings.map(({ level }) => level);
  return (
    ["alert", "note"].find((level) => levels.includes(level)) ??
    result.findings.flatMap(({ options }) => options).join()
  );
}

const on = (...names) => ({
  medications: names.map((name) => (typeof name === "string" ? drug(name) : name)),
});
const has = (code, rest) => ({ conditions: [icd(code, rest)] });
const aged = (age, sex) => ({ patient: person(age, sex) });
const sat = (...sittings) => ({ sittings });
const measured = (...args) => ({ measurements: [measurement(...args)] });
const unread = (section) => ({ gaps: [gap(section)] });
const stopped = (name, days) => drug(name, { status: "stopped", end: days === null ? null : ago(days) });
const lost = (instrument, days, selfHarmLost = false) => ({
  gaps: [{ ...gap("questionnaires"), about: { instrument, date: ago(days), selfHarmLost } }],
});
const [NOT, UNCHECKED] = ["not-fired", "could-not-check"];

// prettier-ignore
const CASES = {
  S1: [
    ["item 9 positive", "alert", sat(phq9(3, 1, 1))],
    ["positive 90 days ago, negative since", "alert", sat(phq9(3), phq9(9, 90, 1))],
    ["positive 91 days ago, negative since", NOT, sat(phq9(3), phq9(9, 91, 1))],
    ["positive on the latest sitting, years ago", "alert", sat(phq9(9, 900, 2))],
    ["an old positive, then only a total", "alert", sat(sitting("phq9", 8), phq9(9, 200, 2))],
    ["an old positive, then only a PHQ-2", "alert", sat(sitting("phq2", [0, 0]), phq9(9, 200, 2))],
    ["an undated positive", "alert", sat(phq9(3), phq9(9, null, 1))],
    ["a positive dated tomorrow", "alert", sat(phq9(3), phq9(9, -1, 1))],
    ["a positive draft", "alert", sat(phq9(3, 5), { ...phq9(0, 0, 1), draft: true })],
    ["a positive despite a failed search", "alert", sat(phq9(3, 1, 1)), unread("questionnaires")],
    ["EPDS item 10", "alert", sat(phq9(3), sitting("epds", [1]))],
    ["a positive C-SSRS", "alert", sat(phq9(3), sitting("cssrs", [0, 1]))],
    ["item 9 skipped", UNCHECKED, sat(phq9(3, 1, null))],
    ["a total alone", UNCHECKED, sat(sitting("phq9", 12))],
    ["a total after a negative", UNCHECKED, sat(sitting("phq9", 12), phq9(3, 20))],
    ["a positive PHQ-2 since the last denial", UNCHECKED, sat(sitting("phq2", [3, 3]), phq9(0, 400))],
    ["an unreadable AUDIT-C", NOT, lost("auditc", 0)],
    ["an unreadable PHQ-9 from years before", NOT, lost("phq9", 900)],
    ["an empty PHQ-9 panel on the day of a whole one", NOT, lost("phq9", 1)],
    ["an unreadable item 9 on that day", UNCHECKED, lost("phq9", 1, true)],
    ["an unreadable PHQ-9 last month", UNCHECKED, lost("phq9", 30)],
    ["a PHQ-2 alone", UNCHECKED, sat(sitting("phq2", [0, 0]))],
    ["a negative draft alone", UNCHECKED, sat({ ...phq9(0), draft: true })],
    ["a negative, and a failed search", UNCHECKED, unread("questionnaires")],
  ],
  S2: [
    ["bipolar, untreated", "AD", has("F31.9")],
    ["resolved mania on an SSRI", "alert", has("F30.1", { active: false }), on("sertraline")],
    ["mania reported at intake", "AD", { answers: [{ item: "history.mania", value: 1, date: ago(1) }] }],
    ["covered by lithium", NOT, has("F31.9"), on("sertraline", "lithium")],
    ["lithium on hold", "alert", has("F31.9"), on("sertraline", drug("lithium", { status: "on-hold" }))],
    ["lithium since reported as stopped", "alert", has("F31.9"), on("sertraline", "lithium", { ...stopped("lithium", 30), reported: true })],
    ["lamotrigine alone", "alert", has("F25.0"), on("sertraline", "lamotrigine")],
    ["quetiapine 100 mg", "alert", has("F31.9"), on("sertraline", drug("quetiapine", { dailyMg: 100 }))],
    ["quetiapine 300 mg", NOT, has("F31.9"), on("sertraline", drug("quetiapine", { dailyMg: 300 }))],
    ["bipolar, and no medication list", "AD", has("F31.9"), unread("medications")],
    ["nobody asked", UNCHECKED, { answers: [] }],
  ],
  S3: [["24", "AD", aged(24)], ["24 on an SSRI", "note", aged(24), on("fluoxetine")], ["25", NOT, aged(25)], ["no patient", UNCHECKED, { patient: null }]],
  S4: [
    ["an opioid", "SH", on("oxycodone")],
    ["with a benzodiazepine", "alert", on("acetaminophen+oxycodone", "lorazepam")],
    ["with gabapentin", "alert", on("methadone", "gabapentin")],
    ["a stopped opioid", NOT, on(stopped("oxycodone", 40), "zolpidem")],
    ["a cancelled opioid", NOT, on(drug("oxycodone", { status: "not-taken" }), "zolpidem")],
    ["an unidentified drug", UNCHECKED, on(unknownDrug, "zolpidem")],
  ],
  S5: [
    ["65", "AD,SH", aged(65)],
    ["65 on paroxetine", "alert", aged(65), on("paroxetine")],
    ["65 on hydroxyzine", "alert", aged(65), on("hydroxyzine")],
    ["doxepin 6 mg", "AD,SH", aged(70), on(drug("doxepin", { dailyMg: 6 }))],
    ["doxepin of unknown dose", "alert", aged(70), on("doxepin")],
    ["64", NOT, aged(64), on("diazepam")],
  ],
  S6: [["dementia", "AP", has("G30.9")], ["on prochlorperazine", "alert", has("G31.83"), on("prochlorperazine")], ["mild impairment", NOT, has("G31.84")], ["no problem list", UNCHECKED, unread("conditions")]],
  S7: [
    ["a woman of 55", "MS", aged(55, "female")],
    ["a woman of 56", NOT, aged(56, "female")],
    ["a girl of 12 on valproate", "alert", aged(12, "female"), on("valproate")],
    ["on topiramate", "alert", aged(30, "female"), on("topiramate")],
    ["on lamotrigine", "MS", aged(30, "female"), on("lamotrigine")],
    ["pregnant, recorded as male", "MS", has("Z34.90")],
    ["pregnant by observation", "MS", aged(57, "female"), measured("pregnant", 1)],
    ["a pregnancy left on the list for years", NOT, aged(60, "female"), has("Z34.90", { date: ago(9000) })],
    ["sex unknown", UNCHECKED, aged(30, null)],
  ],
  S8: [
    ["lithium with an NSAID", "alert", on("lithium", "ibuprofen")],
    ["lithium with a gel", NOT, on("lithium", drug("diclofenac", { topical: true }))],
    ["lithium with eGFR 59", "alert", on("lithium"), measured("egfr", 59)],
    ["an ACE inhibitor", "MS", on("lisinopril")],
    ["stage 3", "MS", has("N18.31")],
    ["stage 2", NOT, has("N18.2")],
    ["eGFR >59", NOT, on("lithium"), measured("egfr", 59, 10, ">")],
    ["eGFR <60", "MS", measured("egfr", 60, 10, "<")],
    ["eGFR over a year old", UNCHECKED, on("lithium"), measured("egfr", 90, 366)],
  ],
  S9: [
    ["past alcohol use disorder", "SH", has("F10.21", { active: false })],
    ["AUDIT-C 4 on zolpidem", "alert", sat(sitting("auditc", 4)), on("zolpidem")],
    ["AUDIT-C 3 in a man", NOT, sat(sitting("auditc", 3))],
    ["AUDIT-C 3 in a woman", "SH", sat(sitting("auditc", 3)), aged(40, "female")],
    ["nicotine", NOT, has("F17.210")],
    ["a positive from years ago", UNCHECKED, sat(sitting("auditc", 8, 2000))],
    ["no AUDIT-C", UNCHECKED, sat(phq9(2))],
  ],
  S10: [["sleep apnea", "SH", has("G47.33")], ["COPD on temazepam", "alert", has("J44.9"), on("temazepam")], ["insomnia", NOT, has("G47.00")]],
  S11: [
    ["an MAOI", "AD,SH", on("phenelzine")],
    ["with tramadol", "alert", on("selegiline", "tramadol")],
    ["linezolid with an SSRI", "alert", on("linezolid", "sertraline")],
    ["with a stimulant", "alert", on("phenelzine", "amphetamine")],
    ["an unidentified drug just stopped", UNCHECKED, on("sertraline", { ...unknownDrug, status: "stopped", end: ago(3) })],
    ["both stopped", "AD,SH", on(stopped("phenelzine", 5), stopped("fluoxetine", 30))],
    ["a long course with no stop date, then a new SSRI", UNCHECKED, on(drug("phenelzine", { status: "stopped", start: ago(400) }), drug("sertraline", { start: ago(1) }))],
    ["two MAOIs", "alert", on("phenelzine", "rasagiline")],
    ["stopped 14 days before an SSRI", "alert", on(stopped("phenelzine", 14), "sertraline")],
    ["stopped 15 days before", NOT, on(stopped("phenelzine", 15), "sertraline")],
    ["35 days after fluoxetine", "alert", on("phenelzine", stopped("fluoxetine", 35))],
    ["36 days after fluoxetine", "AD,SH", on("phenelzine", stopped("fluoxetine", 36))],
    ["stopped on an unknown date", UNCHECKED, on(stopped("phenelzine", null), "sertraline")],
    ["ordered years ago, and stopped", NOT, on(drug("phenelzine", { status: "stopped", start: ago(900) }))],
  ],
  S12: [["past seizures", "AD", has("R56.9", { active: false })], ["bulimia on bupropion", "alert", has("F50.2"), on("bupropion")], ["binge eating", NOT, has("F50.81")]],
  S13: [
    ["one QT drug", "AD,AP,SH", on("escitalopram")],
    ["two QT drugs", "alert", on("citalopram", "quetiapine")],
    ["QTc 500 on one", "alert", measured("qtc", 500), on("methadone")],
    ["long QT", "AD,AP,SH", has("I45.81")],
    ["two QTcs on one day", "AD,AP,SH", { measurements: [measurement("qtc", 450), measurement("qtc", 520)] }],
    ["QTc 499", NOT, measured("qtc", 499)],
    ["no QTc", UNCHECKED, { measurements: [] }],
  ],
  S14: [
    ["item 9 positive", "AD,MS", sat(phq9(9, 1, 1))],
    ["a past attempt on a tricyclic", "alert", has("T14.91XA", { active: false }), on("nortriptyline")],
    ["intentional poisoning", "AD,MS", has("T42.4X2A")],
    ["intentional, by an unspecified drug", "AD,MS", has("T43.92XA")],
    ["ideation charted this week", "alert", has("R45.851", { date: ago(2) })],
    ["an attempt charted this week", "alert", has("T71.162A", { date: ago(2) })],
    ["old ideation entered this week", "alert", has("R45.851", { date: ago(120), recorded: ago(1) })],
    ["a history in its official words", "AD,MS", has("Z91.51", { text: "Personal history of suicidal behavior", date: null })],
    ["a history charted this week", "AD,MS", has("Z91.51", { date: ago(2) })],
    ["accidental poisoning", NOT, has("T43.221A")],
    ["item 9 unknown", UNCHECKED, sat(sitting("phq9", 12))],
  ],
  S15: [
    ["to a class member", "AD", { allergies: [allergy("sertraline")] }],
    ["to a drug being taken", "alert", { allergies: [allergy("sertraline")] }, on("sertraline")],
    ["to a family being taken", "alert", { allergies: [allergy("benzos", { ingredients: [], families: ["benzodiazepine"] })] }, on("lorazepam")],
    ["to an antiemetic phenothiazine", "AP", { allergies: [allergy("prochlorperazine")] }],
    ["to its mirror image", "alert", { allergies: [allergy("citalopram")] }, on("escitalopram")],
    ["to another drug being taken", "alert", { allergies: [allergy("ibuprofen")] }, on("ibuprofen")],
    ["to another drug", NOT, { allergies: [allergy("ibuprofen")] }],
    ["an empty list", UNCHECKED, { allergies: [] }],
    ["an unidentified allergen", UNCHECKED, { allergies: [allergy("blue pill", { ingredients: [], identified: false })] }],
  ],
  S16: [
    ["two SSRIs", "alert", on("sertraline", "fluoxetine")],
    ["an SSRI and an SNRI", "alert", on("sertraline", "venlafaxine")],
    ["new trazodone for sleep", NOT, on("sertraline", drug("trazodone", { start: ago(1), dailyMg: 50 }))],
    ["two antipsychotics", "alert", on("haloperidol", "olanzapine")],
    ["one drug recorded twice", NOT, on("sertraline", "sertraline")],
    ["a settled combination", NOT, on("sertraline", "bupropion")],
    ["a new order in the class", "alert", on("sertraline", drug("bupropion", { start: ago(2) }))],
    ["a refill in the class", NOT, on("sertraline", stopped("bupropion", 3), drug("bupropion", { start: ago(2) }))],
  ],
  S17: [["diabetes", "AP", has("E11.9")], ["BMI 30 on an antipsychotic", "alert", measured("bmi", 30), on("risperidone")], ["no risk factor", "note", on("aripiprazole")], ["no BMI", UNCHECKED, { measurements: [] }]],
  S18: [["an SSRI", "note", on("sertraline")], ["an anticonvulsant", "note", on("topiramate")], ["a statin", NOT, on("atorvastatin")], ["no list", UNCHECKED, unread("medications")]],
  S19: [["schizophrenia", "alert", has("F20.9")], ["psychotic depression", "alert", has("F33.3")], ["a SNOMED code without words", UNCHECKED, has("", { text: "191542003", icd10: [], snomed: ["191542003"] })], ["severe depression", NOT, has("F33.2")]],
};

describe.each(Object.entries(CASES))("%s", (rule, cases) => {
  it.each(cases)("%s: %s", (_name, expected, ...changes) => {
    expect(outcome(rule, Object.assign({}, ...changes))).toBe(expected);
  });
});

it("checks all 19 rules, and fires none for a well adult", () => {
  expect(assessed().safety.map(({ rule, kind }) => [rule, kind])).toEqual(
    Object.keys(CASES).map((rule) => [rule, NOT]),
  );
});

it.each(["sertraline", "escitalopram", "citalopram", "fluoxetine", "paroxetine"])(
  "raises no alert for %s alone",
  (name) => {
    for (const patient of [person(20), person(40, "female")]) {
      expect(findings(assessed({ patient, ...on(name) }), "alert")).toEqual([]);
    }
  },
);

it("names the drugs at issue and dates the evidence", () => {
  expect(findings(assessed({ ...on("lithium"), ...measured("egfr", 48) }), "alert")).toMatchObject([
    { rule: "S8", evidence: "Takes lithium. eGFR 48 (Jun 5, 2026)", drugs: ["lithium"] },
  ]);
});

it("says what a fired rule still could not see", () => {
  expect(assessed(on("phenelzine", stopped("sertraline", null))).safety[10]).toMatchObject({
    kind: "fired",
    missing: ["when sertraline was stopped"],
  });
});

it("never clears a rule because a search failed", () => {
  const charts = Object.values(CASES).flatMap((cases) =>
    cases.map(([, , ...changes]) => Object.assign({}, ...changes)),
  );
  const emptied = {
    questionnaires: { sittings: [], answers: [] },
    medications: { medications: [] },
    conditions: { conditions: [] },
    allergies: { allergies: [] },
    measurements: { measurements: [] },
  };
  const property = fc.property(
    fc.constantFrom(...charts),
    fc.constantFrom(...charts),
    fc.constantFrom(...Object.keys(emptied)),
    (a, b, section) => {
      const whole = { ...a, ...b };
      const before = assessed(whole).safety;
      const after = assessed({
        ...whole,
        ...emptied[section],
        gaps: [...(whole.gaps ?? []), gap(section)],
      }).safety;
      expect(after.filter(({ kind }, index) => kind === NOT && before[index].kind !== NOT)).toEqual([]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
