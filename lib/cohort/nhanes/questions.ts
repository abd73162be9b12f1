import type { Item } from "../../engine/network/cohort";
import type { Answers } from "../infer-answers";
import { itemsOf } from "../instrument-items";
import { allNo, amount, anyOf, changesAt, levels, NO, YES, yesNo, zeroWhen } from "./recode";
import type { Codes, Recode } from "./recode";
import type { Cycle } from "./table";

/** An item, and how it is read from one of CDC's tables. */
export interface Question {
  readonly item: Item;
  readonly table: string;
  readonly recode: Recode;
}

const numbered = (labels: readonly string[]) => labels.map((label, value) => ({ value, label }));
const ordinal = (...labels: string[]): Answers => ({ type: "ordinal", options: numbered(labels) });
const nominal = (...labels: string[]): Answers => ({ type: "nominal", options: numbered(labels) });
const NUMBER: Answers = { type: "number", options: [] };
const NO_YES = ordinal("No", "Yes");
const DIFFICULTY = ordinal("No difficulty", "Some difficulty", "Much difficulty", "Unable to do");
const HOW_TRUE = ordinal("Never true", "Sometimes true", "Often true");

function inCategory(category: string, role: Item["role"]) {
  return (
    id: string,
    label: string,
    text: string,
    answers: Answers,
    table: string,
    recode: Recode,
  ): Question => ({
    item: { id, label, text, category, role, ...answers },
    table,
    recode,
  });
}

const sleep = inCategory("Sleep", "symptom");
const substance = inCategory("Substance use", "symptom");
const thinking = inCategory("Thinking and movement", "symptom");
const person = inCategory("Demographics", "context");
const health = inCategory("Physical health", "context");
const care = inCategory("Use of care", "context");
const limits = inCategory("Daily limits", "context");
const living = inCategory("Living situation", "context");
const insurance = inCategory("Insurance", "context");

export const PHQ_VARIABLES = Array.from({ length: 9 }, (_, index) => `DPQ0${index + 1}0`);

const PHQ = itemsOf("phq9").map((item, index): Question => {
  const variable = PHQ_VARIABLES[index];
  const noProblems = (codes: Codes) => PHQ_VARIABLES.every((name) => codes(name) === 0);
  const recode = levels(variable ?? "DPQ100", 0, 1, 2, 3);
  return { item, table: "DPQ", recode: variable ? recode : zeroWhen(noProblems, recode) };
});

const neverDrank = (codes: Codes, cycle: Cycle) => codes(cycle < "J" ? "ALQ110" : "ALQ111") === NO;
const dryYear = (codes: Codes, cycle: Cycle) =>
  neverDrank(codes, cycle) || codes(cycle < "J" ? "ALQ120Q" : "ALQ121") === 0;

/** Until J, people gave days a week, month or year. The bounds lie between J's choices. */
const drinkingDays: Recode = (codes) => {
  const days = codes("ALQ120Q");
  const perYear = days < 777 ? days * ([52, 12, 1][codes("ALQ120U") - 1] ?? NaN) : NaN;
  return Number.isNaN(perYear) ? NaN : [0, 18, 78, 234].filter((bound) => perYear > bound).length;
};

/** People under 60 who report no limit at all are not asked about single activities. */
const noLimits = allNo("PFQ049", "PFQ051", "PFQ054", "PFQ057", "PFQ059");

function activity(id: string, label: string, doing: string, variable: string): Question {
  const text = `Because of a long-term health problem, how much difficulty do you have ${doing}?`;
  const skipped = (codes: Codes) => Number.isNaN(codes(variable)) && noLimits(codes);
  return limits(id, label, text, DIFFICULTY, "PFQ", zeroWhen(skipped, levels(variable, 1, 2, 3, 4)));
}

/** People who have some difficulty name up to five causes, and 14 is an emotional problem. */
const emotionalCause: Recode = (codes) => {
  const causes = ["A", "B", "C", "D", "E"].map((slot) => codes(`PFQ063${slot}`));
  if (causes.includes(14)) return 1;
  if (causes.includes(77) || causes.includes(99)) return NaN;
  return noLimits(codes) || codes("PFQ061A") < 7 || codes("PFQ063A") > 0 ? 0 : NaN;
};

const reasonNotWorking = levels("OCQ380", [], 5, 1, 2, 3, [4, 6], 7);
const workLastWeek = levels("OCD150", [1, 2], 3);
const workStatus: Recode = (codes, cycle) =>
  (codes("OCD150") === 4 ? reasonNotWorking : workLastWeek)(codes, cycle);

const adultSchooling = levels("DMDEDUC2", 1, 2, 3, [4, 5]);
const teenSchooling = levels("DMDEDUC3", [0, 1, 2, 3, 4, 5, 6, 7, 8, 55, 66], [9, 10, 11, 12], [13, 14], 15);
const schooling: Recode = (codes, cycle) => {
  if (codes("RIDAGEYR") < 20) return teenSchooling(codes, cycle);
  return codes("DMDEDUC2") === 5 ? 4 : adultSchooling(codes, cycle);
};

/** Each kind of plan has a variable that holds its code or is blank. A refusal to list them is in the first. */
function plan(id: string, label: string, name: string, variable: string, code: number): Question {
  return insurance(id, label, `Are you covered by ${name}?`, NO_YES, "HIQ", (codes) => {
    if (codes(variable) === code) return 1;
    const listed = codes("HIQ011") === YES && ![77, 99].includes(codes("HIQ031A"));
    return listed || codes("HIQ011") === NO ? 0 : NaN;
  });
}

function illness(id: string, label: string, name: string, table: string, recode: Recode): Question {
  return health(
    id,
    label,
    `Has a health professional ever told you that you had ${name}?`,
    NO_YES,
    table,
    recode,
  );
}

// prettier-ignore
export const QUESTIONS: readonly Question[] = [
  person("age", "Age", "How old are you, in years?", NUMBER, "DEMO", amount("RIDAGEYR", Infinity)),
  person("sex", "Sex", "What is your sex?", nominal("Male", "Female"), "DEMO", levels("RIAGENDR", 1, 2)),
  ...PHQ,

  sleep("sleep.hours", "Hours of sleep", "How many hours do you usually sleep on weekdays or workdays?",
    NUMBER, "SLQ", changesAt("I", amount("SLD010H", 77, 12), amount("SLD012", 77, 12))),
  thinking("memory.problems", "Memory problems or confusion",
    "Are you limited in any way by difficulty remembering, or by periods of confusion?",
    NO_YES, "PFQ", yesNo("PFQ057")),

  substance("smoking.current", "Smoking", "Do you now smoke cigarettes?",
    ordinal("Not at all", "Some days", "Every day"), "SMQ", zeroWhen(allNo("SMQ020"), levels("SMQ040", 3, 2, 1))),
  substance("cannabis.ever", "Cannabis, ever", "Have you ever used marijuana or hashish?",
    NO_YES, "DUQ", yesNo("DUQ200")),
  substance("hardDrugs.ever", "Cocaine, heroin or meth, ever",
    "Have you ever used cocaine, crack cocaine, heroin or methamphetamine?", NO_YES, "DUQ", yesNo("DUQ240")),
  substance("alcohol.heavyEver", "Daily heavy drinking, ever",
    "Was there ever a time when you had 5 or more drinks (4 or more for women) almost every day?",
    NO_YES, "ALQ", zeroWhen(neverDrank, changesAt("G", yesNo("ALQ150"), yesNo("ALQ151")))),
  substance("alcohol.drinks", "Drinks per drinking day",
    "In the past 12 months, on days that you drank alcohol, how many drinks did you have on average?",
    NUMBER, "ALQ", zeroWhen(dryYear, amount("ALQ130", 777, 15))),
  substance("alcohol.frequency", "Drinking days", "In the past 12 months, how often did you drink alcohol?",
    ordinal("Never", "Once a month or less", "2-4 times a month", "2-4 times a week", "Nearly every day, or daily"),
    "ALQ", zeroWhen(dryYear, changesAt("J", drinkingDays, levels("ALQ121", 0, [7, 8, 9, 10], [5, 6], [3, 4], [1, 2])))),

  care("care.sleep", "Told a doctor about sleep",
    "Have you ever told a doctor or other health professional that you have trouble sleeping?",
    NO_YES, "SLQ", yesNo("SLQ050")),
  care("care.mentalHealth", "Saw a mental health professional",
    "In the past 12 months, have you seen or talked to a mental health professional about your health?",
    NO_YES, "HUQ", yesNo("HUQ090")),
  care("care.visits", "Health care visits",
    "In the past 12 months, how many times have you seen a doctor or other health professional?",
    ordinal("None", "1", "2-3", "4-9", "10-12", "13 or more"), "HUQ",
    changesAt("H", levels("HUQ050", 0, 1, 2, 3, 4, 5), levels("HUQ051", 0, 1, 2, [3, 4, 5], 6, [7, 8]))),
  care("care.usualPlace", "Usual place for care",
    "Is there a place that you usually go when you are sick or need advice about your health?",
    NO_YES, "HUQ", levels("HUQ030", 2, [1, 3])),
  care("care.hospital", "Hospital stay", "In the past 12 months, were you a patient in a hospital overnight?",
    NO_YES, "HUQ", yesNo("HUQ071")),
  care("care.rehab", "Drug rehabilitation, ever", "Have you ever been in a drug rehabilitation program?",
    NO_YES, "DUQ", zeroWhen(allNo("DUQ200", "DUQ240", "DUQ370"), yesNo("DUQ430"))),

  limits("limits.keptFromWork", "Kept from working",
    "Does a long-term physical, mental or emotional problem now keep you from working?",
    NO_YES, "PFQ", yesNo("PFQ049")),
  limits("limits.work", "Limited in work",
    "Are you limited in the kind or amount of work you can do by a physical, mental or emotional problem?",
    NO_YES, "PFQ", yesNo("PFQ051")),
  limits("limits.walking", "Difficulty walking",
    "Because of a health problem, do you have difficulty walking without special equipment?",
    NO_YES, "PFQ", yesNo("PFQ054")),
  activity("limits.money", "Difficulty managing money", "managing your money", "PFQ061A"),
  activity("limits.chores", "Difficulty with chores", "doing chores around the house", "PFQ061F"),
  activity("limits.goingOut", "Difficulty going out", "going out to shops, movies or events", "PFQ061Q"),
  activity("limits.social", "Difficulty socializing", "taking part in social activities", "PFQ061R"),
  limits("limits.emotional", "Limited by an emotional problem",
    "Does depression, anxiety or another long-term emotional problem make everyday activities difficult for you?",
    NO_YES, "PFQ", emotionalCause),

  health("health.general", "Poor general health", "How is your health in general?",
    ordinal("Excellent", "Very good", "Good", "Fair", "Poor"), "HUQ", levels("HUQ010", 1, 2, 3, 4, 5)),
  health("health.change", "Worsening health", "How is your health now, compared with 12 months ago?",
    ordinal("Better", "About the same", "Worse"), "HUQ", levels("HUQ020", 1, 3, 2)),
  health("health.bmi", "Body mass index", "Body mass index, from height and weight (kg/m²)",
    NUMBER, "BMX", amount("BMXBMI", Infinity)),
  health("exercise.vigorous", "Vigorous exercise",
    "In a typical week, do you do any vigorous sport or exercise, such as running, for 10 minutes or more?",
    NO_YES, "PAQ", changesAt("E", levels("PAD200", [2, 3], 1), yesNo("PAQ650"))),
  health("exercise.moderate", "Moderate exercise",
    "In a typical week, do you do any moderate exercise, such as brisk walking, for 10 minutes or more?",
    NO_YES, "PAQ", changesAt("E", levels("PAD320", [2, 3], 1), yesNo("PAQ665"))),
  illness("illness.asthma", "Asthma", "asthma", "MCQ", yesNo("MCQ010")),
  illness("illness.arthritis", "Arthritis", "arthritis", "MCQ", yesNo("MCQ160A")),
  illness("illness.heart", "Heart disease", "heart failure, coronary heart disease, angina or a heart attack",
    "MCQ", anyOf("MCQ160B", "MCQ160C", "MCQ160D", "MCQ160E")),
  illness("illness.stroke", "Stroke", "a stroke", "MCQ", yesNo("MCQ160F")),
  illness("illness.lung", "Lung disease", "emphysema or chronic bronchitis", "MCQ", anyOf("MCQ160G", "MCQ160K")),
  illness("illness.liver", "Liver condition", "a liver condition", "MCQ", yesNo("MCQ160L")),
  illness("illness.thyroid", "Thyroid problem", "a thyroid problem", "MCQ", yesNo("MCQ160M")),
  illness("illness.cancer", "Cancer", "cancer", "MCQ", yesNo("MCQ220")),
  illness("illness.hypertension", "High blood pressure", "high blood pressure", "BPQ", yesNo("BPQ020")),
  illness("illness.diabetes", "Diabetes", "diabetes, other than in pregnancy", "DIQ", levels("DIQ010", [2, 3], 1)),

  living("work.status", "Work", "Which best describes what you were doing last week?",
    nominal("Working, or away from a job", "Looking for work or laid off", "Caring for home or family", "In school",
      "Retired", "Disabled or too ill to work", "Not working for another reason"), "OCQ", workStatus),
  living("school.level", "Education", "What is the highest level of school you have completed?",
    ordinal("Less than 9th grade", "Some high school", "High school or GED", "Some college", "College graduate"),
    "DEMO", schooling),
  living("household.marital", "Marital status", "What is your marital status?",
    nominal("Married", "Widowed", "Divorced", "Separated", "Never married", "Living with a partner"),
    "DEMO", levels("DMDMARTL", 1, 2, 3, 4, 5, 6)),
  living("household.size", "Household size", "How many people live in your household, counting you?",
    NUMBER, "DEMO", amount("DMDHHSIZ", Infinity)),
  living("food.worried", "Worried about food",
    "In the past 12 months, you worried that food would run out before you had money for more.",
    HOW_TRUE, "FSQ", levels("FSD032A", 3, 2, 1)),
  living("food.ranOut", "Ran out of food",
    "In the past 12 months, the food you bought didn't last, and you had no money for more.",
    HOW_TRUE, "FSQ", levels("FSD032B", 3, 2, 1)),
  living("food.emergency", "Emergency food",
    "In the past 12 months, did your household get food from a church, food pantry, food bank or soup kitchen?",
    NO_YES, "FSQ", yesNo("FSD151")),

  insurance("insurance.any", "Health insurance", "Are you covered by health insurance or another health plan?",
    NO_YES, "HIQ", yesNo("HIQ011")),
  plan("insurance.private", "Private insurance", "private insurance", "HIQ031A", 14),
  plan("insurance.medicare", "Medicare", "Medicare", "HIQ031B", 15),
  plan("insurance.medicaid", "Medicaid", "Medicaid", "HIQ031D", 17),
];
