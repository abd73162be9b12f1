import { DRUG_CLASSES } from "../drugs/classes";
import { InputError } from "../input-error";
import { range } from "../math/matrix";
import type { Cohort } from "../network/cohort";
import { addCounts, casesOf, type Counts, noCounts, OUTCOMES, peopleFor, shareOf } from "../network/counts";
import type { Model } from "../network/model";
import { cellCounter } from "../network/paper-methods";
import { rankerFor } from "../network/ranker";
import { totalsOf, type Values } from "../network/variables";
import { type AnswerSet, answerSetsOf } from "./answer-sets";
import { RESAMPLES } from "./bootstrap";
import { type AnswerSetResult, type Evaluation, EVALUATION_FORMAT } from "./evaluation";
import { measureGroups, type Shares } from "./measure";
import type { Variable } from "./one-hot-space";
import { personCounter } from "./person-level";
import { subgroupsOf } from "./subgroups";

interface Options extends Pick<Evaluation["cohort"], "source" | "public" | "external" | "weight"> {
  /** Lists of instruments and items, each to be evaluated alone. */
  readonly items?: readonly (readonly string[])[] | undefined;
  /** The model's training cohort, to fit the paper's methods to. */
  readonly training?: Cohort | undefined;
  /** A model that has seen this cohort, and whose card takes its figures from the one evaluated. */
  readonly standsFor?: Model | undefined;
  readonly progress?: (step: string) => void;
}

/** A cohort's people whose prescriptions are known. */
interface Labeled {
  readonly cohort: Cohort;
  readonly people: readonly { readonly row: number; readonly taken: Counts; readonly weight: number }[];
}

const ALWAYS_NONE: Shares = OUTCOMES.map(() => 0);
const ALWAYS_AD: Shares = OUTCOMES.map((outcome) => Number(outcome === "treated" || outcome === "AD"));

/** Cohorts hold the model's items. The same inputs always give the same evaluation. */
export function evaluate(cohort: Cohort, model: Model, options: Options): Evaluation {
  const { source, external, weight, items = [], standsFor = model, progress } = options;
  if (String(standsFor.items.map(({ id }) => id)) !== String(model.items.map(({ id }) => id))) {
    throw new InputError(`Model ${model.id} cannot stand in for ${standsFor.id}: their items differ.`);
  }
  const test = labeled(cohort, "The cohort", weight === null ? null : weightsOf(cohort, weight));
  const training = options.training && labeled(options.training, "The training cohort", null);
  const learnedFrom = peopleFor(model.counts, 0);
  if (training && training.people.length < learnedFrom) {
    throw new InputError(
      `The model learned from ${learnedFrom} people and the training cohort has ${training.people.length}, ` +
        "so the comparison would be unfair. Train a model on that cohort, and pass it as --model.",
    );
  }

  return {
    format: EVALUATION_FORMAT,
    model: standsFor.id,
    scored: {
      id: model.id,
      population: model.population.description,
      people: learnedFrom,
      treated: casesOf(model.counts, 0),
    },
    cohort: {
      source,
      public: options.public,
      external,
      rows: cohort.ids.length,
      leftOut: cohort.ids.length - test.people.length,
      seenInTraining: seenInTraining(test, training, model),
      weight,
    },
    training: training ? { groups: composition(training) } : null,
    resamples: RESAMPLES,
    answerSets: answerSetsOf(cohort, items).map((set) => {
      progress?.(`Evaluating: ${set.label}.`);
      return evaluateSet(set, test, training, model);
    }),
  };
}

function evaluateSet(
  set: AnswerSet,
  test: Labeled,
  training: Labeled | undefined,
  model: Model,
): AnswerSetResult {
  const { read, check, estimate } = rankerFor(model);
  const answersOf = ({ cohort, people }: Labeled) => {
    const kept = set.restrict(cohort);
    return people.map((person) => ({ ...person, values: read.ofRow(kept, person.row) }));
  };
  const people = answersOf(test).filter(({ values }) => check(values).kind === "eligible");
  if (people.length === 0) {
    throw new InputError(
      `The model can rank nobody from these answers (${set.label}). ` +
        "Each person needs an age within the model's, and enough symptom answers or a total.",
    );
  }

  const answers = people.map(({ values }) => values);
  const paperCounts = training
    ? personCounter(answersOf(training), variablesIn(answers, model))
    : cellCounter(model);
  const paper = answers.map((values) => paperCounts(values)!);
  // A cluster with no treated people can only fall back on the population.
  const sharesOf = (counts: Counts) =>
    OUTCOMES.map((_, i) => shareOf(peopleFor(counts, i) > 0 ? counts : model.counts, i));
  const scored = {
    taken: people.map(({ taken }) => taken),
    weights: Float64Array.from(people, ({ weight }) => weight),
    shares: {
      hybrid: answers.map((values) => estimate(values).map(({ share }) => share)),
      cluster: paper.map(({ cluster }) => sharesOf(cluster)),
      network: paper.map(({ network }) => sharesOf(network)),
      alwaysNone: people.map(() => ALWAYS_NONE),
      alwaysAD: people.map(() => ALWAYS_AD),
    },
  };
  return {
    label: set.label,
    items: [...set.items],
    declined: test.people.length - people.length,
    groups: measureGroups(
      scored,
      subgroupsOf(
        test.cohort,
        people.map(({ row }) => row),
      ),
    ),
  };
}

/** The items that anyone answered, and a total where it is all that the cohort has of its instrument. */
function variablesIn(answers: readonly Values[], { items }: Model): Variable[] {
  const isAnswered = (index: number) => answers.some((values) => !Number.isNaN(values[index]));
  const totals = totalsOf(items).filter(({ members }) => !members.some(isAnswered));
  return [
    ...items.map(({ type }, index) => ({ index, isNumber: type === "number" })),
    ...totals.map(({ variable }) => ({ index: variable, isNumber: true })),
  ].filter(({ index }) => isAnswered(index));
}

function labeled(cohort: Cohort, name: string, weights: Float64Array | null): Labeled {
  const people = range(cohort.ids.length).flatMap((row) => {
    const classes = DRUG_CLASSES.map((each) => cohort.classes?.[each][row] ?? NaN);
    const weight = weights?.[row] ?? 1;
    return classes.includes(NaN) || weight === 0
      ? []
      : { row, weight, taken: [1, Math.max(...classes), ...classes] };
  });
  if (people.length > 0) return { cohort, people };
  throw new InputError(
    `${name} has nobody whose prescriptions are known. Add the columns ${DRUG_CLASSES.join(", ")}, or name the drugs.`,
  );
}

function weightsOf({ weights, ids }: Cohort, column: string): Float64Array {
  if (!weights) throw new InputError(`The cohort has no column named ${column} to weigh by.`);
  const lacking = weights.findIndex(Number.isNaN);
  if (lacking >= 0) {
    throw new InputError(
      `"${column}" is empty for id ${ids[lacking]!}. Give everyone a weight, or 0 to leave them out.`,
    );
  }
  if (weights.every((weight) => weight === 0)) throw new InputError(`"${column}" is 0 for everyone.`);
  return weights;
}

function composition({ cohort, people }: Labeled) {
  const groups = subgroupsOf(
    cohort,
    people.map(({ row }) => row),
  );
  return groups.map(({ by, label, rows }) => ({ by, label, people: rows.length }));
}

/** A model keeps no ids, so without its training cohort only the whole of that cohort can be recognized. */
function seenInTraining(test: Labeled, training: Labeled | undefined, model: Model): number | null {
  if (!training) {
    const counts = noCounts();
    for (const { taken } of test.people) addCounts(counts, taken);
    return String(counts) === String(model.counts) ? test.people.length : null;
  }
  // An id may be a mere row number, so the answers must match too.
  const keysOf = ({ cohort, people }: Labeled) =>
    people.map(({ row }) => String([cohort.ids[row], ...cohort.columns.map((column) => column[row])]));
  const seen = new Set(keysOf(training));
  return keysOf(test).filter((key) => seen.has(key)).length;
}
