import { standingGaps } from "./assessment/gaps";
import { listMedications, mayBeTaking, type Medication } from "./assessment/medications";
import { isOld, nextStep, type NextStep } from "./assessment/next-step";
import { currentSittings, ownAnswers, toRespondent } from "./assessment/respondent";
import { currentTreatment, earlierTrials, type Course, type Treatment } from "./assessment/treatment";
import type { Answer, Chart, Gap, Patient } from "./chart";
import { ageOn, type IsoDate } from "./dates";
import { INSTRUMENTS } from "./instruments/definitions";
import type { Score } from "./instruments/instrument";
import { scoreAll } from "./instruments/score";
import type { Model } from "./network/model";
import { rank } from "./network/rank";
import type { Ranking, RankResult, Respondent } from "./network/ranking";
import { findDiagnosis } from "./safety/diagnoses";
import { Facts } from "./safety/facts";
import { pastMania } from "./safety/risk-factors";
import { isMet, type RuleResult } from "./safety/rule";
import { hasSuicideRisk } from "./safety/self-harm";
import { checkSafety } from "./safety/rules";

export type DatedScore = Score & { readonly total: number; readonly old: boolean };

/** Scores and safety results are present even when the model declines. */
export type Assessment = {
  readonly date: IsoDate;
  readonly patient: (Patient & { readonly age: number | null }) | null;
  readonly model: Pick<Model, "id" | "population" | "people">;
  /** Finished sittings that have a total, newest first. */
  readonly scores: readonly DatedScore[];
  /** Drafts, and sittings with too few answers for a total. */
  readonly unscored: readonly Score[];
  readonly unrecognised: Chart["unrecognised"];
  readonly medications: readonly Medication[];
  readonly treatment: Treatment | null;
  readonly earlierTrials: readonly Course[];
  readonly safety: readonly RuleResult[];
  readonly nextStep: NextStep;
  readonly gaps: readonly Gap[];
  /** The sittings that the model was given. */
  readonly rankedFrom: readonly Score[];
  /** The latest answers to the model's own questions, newest first. */
  readonly ownAnswers: readonly Answer[];
  /** Those that the model uses and the chart holds. */
  readonly demographics: readonly ("age" | "sex")[];
  /** Whether any answer that the ranking rests on is old. */
  readonly oldAnswers: boolean;
  /** All that the model was given. */
  readonly respondent: Respondent;
} & RankResult;

export function assess(read: Chart, model: Model, date: IsoDate): Assessment {
  const { patient } = read;
  const age = patient?.birthDate ? ageOn(patient.birthDate, date) : null;
  const scores = scoreAll(read.sittings, patient?.sex ?? null);
  const chart = { ...read, gaps: standingGaps(read.gaps, scores, date) };
  const medications = listMedications(chart.medications, date);
  const facts = new Facts(chart, date, age, scores, medications);
  const safety = checkSafety(facts);
  const selfHarm = safety.find(({ rule }) => rule === "S1")?.kind;

  const sittings = currentSittings(scores);
  const rankedFrom = sittings.filter((score) => feedsModel(score, model));
  const own = ownAnswers(chart, model.items, date);
  const respondent = toRespondent(chart, sittings, own, age);
  const result = explained(rank(respondent, model), chart, rankedFrom.length + own.length > 0);
  // Beside a scored instrument, a model's own questions only refine the ranking.
  const restsOn = rankedFrom.length > 0 ? rankedFrom : own.filter(({ role }) => role === "symptom");
  const oldAnswers = restsOn.some((each) => isOld(each, facts));
  const mayLead = selfHarm === "not-fired" && !oldAnswers && noPrescriptionMayLead(facts);

  return {
    ...(result.kind === "ranked" && !mayLead
      ? { ...result, ranking: withNoPrescriptionLast(result.ranking) }
      : result),
    date,
    patient: patient && { ...patient, age },
    model: { id: model.id, population: model.population, people: model.people },
    scores: scores.flatMap((score) =>
      score.draft || score.total === null ? [] : { old: isOld(score, facts), ...score, total: score.total },
    ),
    unscored: scores.filter(({ draft, total }) => draft || total === null),
    unrecognised: chart.unrecognised,
    medications,
    treatment: currentTreatment(medications, scores, date),
    earlierTrials: earlierTrials(medications),
    safety,
    nextStep: nextStep(facts, sittings, oldAnswers && result.kind === "ranked"),
    gaps: [...new Map(chart.gaps.map((gap) => [gap.section + gap.detail, gap])).values()],
    rankedFrom,
    ownAnswers: own,
    demographics: (["age", "sex"] as const).filter(
      (id) => respondent[id] !== null && model.items.some((item) => item.id === id),
    ),
    oldAnswers,
    respondent,
  };
}

function feedsModel({ instrument }: Score, model: Model): boolean {
  const { items } = INSTRUMENTS[instrument];
  return model.items.some(({ id }) => items.some((item) => item.id === id));
}

/** The model sees only answers. The chart can say why they are absent. */
function explained(result: RankResult, { patient, gaps }: Chart, hasAnswers: boolean): RankResult {
  if (!patient) {
    return {
      kind: "incomplete",
      reason: "No patient record was read, so age and sex are unknown.",
      missing: ["age", "sex"],
    };
  }
  if (patient.deceased)
    return { kind: "ineligible", reason: "The chart records that this patient has died." };
  if (result.kind !== "incomplete" || patient.birthDate === null) return result;
  if (gaps.some(({ section }) => section === "questionnaires")) {
    return {
      ...result,
      reason: "The chart's questionnaires could not all be read, and what was read is too little.",
    };
  }
  return !hasAnswers
    ? { ...result, reason: "The chart holds no questionnaire that the model uses." }
    : result;
}

/** Many people with symptoms take nothing. That is unmet need, and must never read as advice. */
function noPrescriptionMayLead(facts: Facts): boolean {
  const latestPositive = (["phq9", "phq2", "gad7", "gad2"] as const).some(
    (id) =>
      facts.scores.find(({ instrument, draft, total }) => instrument === id && !draft && total !== null)
        ?.positive,
  );
  const everRecorded = facts.chart.conditions.map((condition) => ({ ...condition, active: true }));
  return !(
    latestPositive ||
    hasSuicideRisk(facts) ||
    isMet(facts.diagnosed("suicidalIdeation")) ||
    isMet(pastMania(facts)) ||
    findDiagnosis("psychosis", everRecorded).length > 0 ||
    facts.otherDiagnoses.missing.length > 0 ||
    facts.otherDrugs.missing.length > 0 ||
    facts.medications.some((medication) => medication.psychotropic && mayBeTaking(medication))
  );
}

function withNoPrescriptionLast(ranking: Ranking): Ranking {
  const options = ranking.options.toSorted(
    (a, b) => Number(a.option === "none") - Number(b.option === "none"),
  );
  return { ...ranking, options };
}
