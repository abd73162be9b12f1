import { ALLERGY_RULE } from "./allergy";
import { cautions, conflict } from "./conflict";
import { named, tagged, type Drug, type Facts } from "./facts";
import { MAOI_RULE } from "./maoi";
import { distinctDrugs, OVERLAP_RULE } from "./overlap";
import { highBmi, longQtc, lowEgfr, pastMania, positiveAuditC, possiblePregnancy } from "./risk-factors";
import { ABSENT, anyOf, found, groundsOf, isMet, unknown } from "./rule";
import type { Finding, Rule, RuleId, RuleResult, Signal } from "./rule";
import { recentlyCharted, selfHarmThoughts } from "./self-harm";

export const METABOLIC_RISK = "Metabolic risk. Monitor weight, blood pressure, glucose, lipids.";

const SEDATIVES = "Benzodiazepines, Z-drugs";
const isSedative = tagged("benzodiazepine", "z-drug", "gabapentinoid");

/** A rule about the patient alone, whatever is prescribed. */
function alertOn(
  id: RuleId,
  title: string,
  message: string,
  trigger: (facts: Facts) => Signal,
  marks?: Pick<Finding, "suicideRisk">,
): Rule {
  return {
    id,
    title,
    check(facts) {
      const signal = trigger(facts);
      const alert: Finding = { level: "alert", options: [], message, ...groundsOf(signal), ...marks };
      return { findings: isMet(signal) ? [alert] : [], missing: signal.missing };
    },
  };
}

/** Lamotrigine alone is no cover against mania, nor is quetiapine at a sleeping dose or a drug on hold. */
function maniaWithoutCover(facts: Facts): Signal {
  const current = facts.drugs.filter(({ medication }) => medication.use === "current");
  const isCover = (drug: Drug) =>
    named("lithium", "valproate", "carbamazepine")(drug) ||
    (drug.name === "quetiapine"
      ? drug.medication.records.some(({ dailyMg, strengthMg }) => (dailyMg ?? strengthMg ?? 0) > 100)
      : drug.tags.includes("atypical-antipsychotic"));
  if (current.some(isCover)) return ABSENT;

  const mania = pastMania(facts);
  if (!isMet(mania)) return mania;
  const doseUnknown = current
    .filter(named("quetiapine"))
    .some(({ medication }) => medication.records.some(({ dailyMg }) => dailyMg === null));
  // Cover has to be shown. Where it can't be, the warning stands and says so.
  const unsure = doseUnknown ? unknown("the daily dose of quetiapine") : facts.otherDrugs;
  const cover =
    unsure.missing.length > 0
      ? `No cover against mania found (not known: ${unsure.missing.join(", ")})`
      : "No cover against mania";
  return anyOf(mania, found(cover));
}

function isBeersDrug(drug: Drug): boolean {
  if (drug.name === "doxepin") {
    return drug.medication.records.some(({ dailyMg, strengthMg }) => (dailyMg ?? strengthMg ?? Infinity) > 6);
  }
  return tagged("benzodiazepine", "z-drug", "tca")(drug) || named("paroxetine", "hydroxyzine")(drug);
}

const QT_RULE: Rule = {
  id: "S13",
  title: "QT prolongation",
  check(facts) {
    const message = "Added QT risk. Check ECG, potassium, magnesium.";
    const heart = anyOf(facts.diagnosed("longQt"), longQtc(facts));
    const taken = facts.taking(tagged("qt"));
    const risk = anyOf(taken, heart);
    if (!isMet(risk)) return { findings: [], missing: risk.missing };

    const grounds = groundsOf(risk);
    const atIssue = {
      AD: "Citalopram, escitalopram, tricyclics, trazodone",
      AP: "Ziprasidone, thioridazine, haloperidol, quetiapine",
      SH: "Hydroxyzine",
    };
    const findings = cautions(atIssue, message, grounds);
    const addsUp = (isMet(heart) && isMet(taken)) || distinctDrugs(facts, tagged("qt")).length > 1;
    if (addsUp) findings.unshift({ level: "alert", options: [], message, ...grounds });
    return { findings, missing: addsUp ? [] : [...heart.missing, ...facts.otherDrugs.missing] };
  },
};

const overdose = conflict({
  id: "S14",
  title: "Overdose risk",
  message: "Dangerous in overdose. Limit supply. Not a reason to stop lithium.",
  risk: (facts) =>
    anyOf(selfHarmThoughts(facts), facts.diagnosed("suicidalIdeation"), facts.diagnosed("selfHarm")),
  drugs: (drug) => drug.name === "lithium" || drug.tags.includes("tca"),
  atIssue: { AD: "Tricyclics", MS: "Lithium" },
});

const OVERDOSE_RULE: Rule = {
  ...overdose,
  check(facts) {
    const { findings, missing } = overdose.check(facts);
    const charted = recentlyCharted(facts);
    if (!isMet(charted)) return { findings, missing };
    const message = "Recent suicidal thoughts or self-harm on the problem list. Assess suicide risk.";
    return {
      findings: [
        { level: "alert", options: [], message, ...groundsOf(charted), suicideRisk: true },
        ...findings,
      ],
      missing,
    };
  },
};

const METABOLIC_RULE: Rule = {
  id: "S17",
  title: "Metabolic risk",
  check(facts) {
    const risk = anyOf(facts.diagnosed("metabolicRisk"), highBmi(facts));
    const taken = facts.taking(tagged("antipsychotic"));
    const stronger = anyOf(risk, facts.taking(named("olanzapine", "clozapine")));
    const finding = { message: METABOLIC_RISK, ...groundsOf(taken, risk) };
    const findings: Finding[] = [];
    if (isMet(taken)) findings.push({ ...finding, level: isMet(risk) ? "alert" : "note", options: [] });
    if (isMet(stronger)) findings.push({ ...finding, level: "caution", options: ["AP"] });
    return { findings, missing: [...risk.missing, ...taken.missing] };
  },
};

const STOPPING_RULE: Rule = {
  id: "S18",
  title: "Stopping a drug",
  check(facts) {
    const isAtIssue = (drug: Drug) => drug.modelClass !== null || drug.tags.includes("anticonvulsant");
    const taken = facts.taking(isAtIssue);
    const drugs = distinctDrugs(facts, isAtIssue).join(" or ");
    const message = `This is not advice to stop ${drugs}. Sudden stopping can cause withdrawal or relapse.`;
    const note: Finding = { level: "note", options: ["none"], message, ...groundsOf(taken) };
    return { findings: isMet(taken) ? [note] : [], missing: taken.missing };
  },
};

const RULES: readonly Rule[] = [
  alertOn(
    "S1",
    "Suicide risk",
    "Thoughts of death or self-harm. Assess suicide risk before the patient leaves.",
    selfHarmThoughts,
    { suicideRisk: true },
  ),
  conflict({
    id: "S2",
    title: "Mania on an antidepressant",
    message: "An antidepressant alone may trigger mania.",
    risk: maniaWithoutCover,
    drugs: tagged("antidepressant"),
    atIssue: { AD: "" },
  }),
  conflict({
    id: "S3",
    title: "Antidepressants under 25",
    message: "Boxed warning: suicidality under 25. Monitor at start and dose changes.",
    risk: (facts) => facts.aged((age) => age < 25),
    drugs: tagged("antidepressant"),
    atIssue: { AD: "" },
    onceTaken: "note",
  }),
  conflict({
    id: "S4",
    title: "Opioid with a sedative",
    message: "Risk of fatal respiratory depression. Do not withhold buprenorphine or methadone.",
    risk: (facts) => facts.taking(tagged("opioid")),
    drugs: isSedative,
    atIssue: { SH: SEDATIVES },
  }),
  conflict({
    id: "S5",
    title: "Age 65 or over",
    message: "Beers criteria advise avoiding: falls, confusion.",
    risk: (facts) => facts.aged((age) => age >= 65),
    drugs: isBeersDrug,
    atIssue: { AD: "Tricyclics, paroxetine", SH: `${SEDATIVES}, hydroxyzine` },
  }),
  conflict({
    id: "S6",
    title: "Antipsychotics in dementia",
    message: "Boxed warning: more deaths in older people with dementia.",
    risk: (facts) => facts.diagnosed("dementia"),
    drugs: tagged("antipsychotic"),
    atIssue: { AP: "" },
  }),
  conflict({
    id: "S7",
    title: "Pregnancy",
    message:
      "Risk of birth defects; avoid valproate. Ask about pregnancy and contraception. Get advice before stopping.",
    risk: possiblePregnancy,
    drugs: named("valproate", "carbamazepine", "topiramate", "lithium"),
    atIssue: { MS: "Valproate, carbamazepine, lithium" },
  }),
  conflict({
    id: "S8",
    title: "Lithium toxicity",
    message: "Lithium may reach toxic levels. Check level and kidney function.",
    risk: (facts) =>
      anyOf(
        facts.diagnosed("kidneyDisease"),
        lowEgfr(facts),
        facts.taking(tagged("nsaid", "ace-inhibitor", "arb", "thiazide")),
      ),
    drugs: named("lithium"),
    atIssue: { MS: "" },
  }),
  conflict({
    id: "S9",
    title: "Substance use with a sedative",
    message: "Risk of misuse, dependence and overdose.",
    risk: (facts) => anyOf(facts.diagnosed("substanceUse"), positiveAuditC(facts)),
    drugs: isSedative,
    atIssue: { SH: SEDATIVES },
  }),
  conflict({
    id: "S10",
    title: "Sleep apnea or COPD",
    message: "May suppress breathing.",
    risk: (facts) => facts.diagnosed("breathingDisorder"),
    drugs: isSedative,
    atIssue: { SH: SEDATIVES },
  }),
  MAOI_RULE,
  conflict({
    id: "S12",
    title: "Bupropion and seizures",
    message: "Bupropion is contraindicated: seizures.",
    risk: (facts) => anyOf(facts.diagnosed("seizures"), facts.diagnosed("eatingDisorder")),
    drugs: named("bupropion"),
    atIssue: { AD: "" },
  }),
  QT_RULE,
  OVERDOSE_RULE,
  ALLERGY_RULE,
  OVERLAP_RULE,
  METABOLIC_RULE,
  STOPPING_RULE,
  alertOn(
    "S19",
    "Psychosis",
    "These questionnaires do not measure psychosis. Seek specialist assessment.",
    (facts) => facts.diagnosed("psychosis"),
  ),
];

export function checkSafety(facts: Facts): RuleResult[] {
  return RULES.map((rule) => {
    const outcome = rule.check(facts);
    const missing = [...new Set(outcome.missing)];
    const head = { rule: rule.id, title: rule.title };
    if (outcome.findings.length > 0) return { ...head, kind: "fired", findings: outcome.findings, missing };
    return missing.length > 0
      ? { ...head, kind: "could-not-check", missing }
      : { ...head, kind: "not-fired" };
  });
}
