import { CLASS_NAMES, DRUG_CLASSES } from "../../drugs/classes";
import { casesOf, peopleFor } from "../../network/counts";
import type { Model } from "../../network/model";
import { isDemographic } from "../../network/variables";
import { isUseOfCare } from "../answer-sets";
import type { Evaluation } from "../evaluation";
import { count, procedure, provenance, summaryTable } from "../tables";
import type { Attribute, Block, Card } from "./blocks";
import { composition, countAndShare, fairness, mispredictions, testedGroups, validity } from "./results";

const NOT_DONE = "Not done.";
function howToRead({ items }: Model): string {
  const always = items.filter(isDemographic).length === 2 ? "Age and sex are always among the answers. " : "";
  return `The hybrid is the method that the screen shows. ${always}AUROC is one half by chance, and one when a ranking is perfect. Calibration error is the mean gap between the shares predicted and observed. Brackets hold 95% intervals.`;
}

const attribute = (name: string, ...blocks: Block[]): Attribute => ({ name, blocks });

/**
 * The source attributes that 45 CFR 170.315(b)(11) lists for predictive decision support, in its nine groups.
 * An evaluation of any other model is ignored.
 */
export function cardOf(model: Model, given: Evaluation | null): Card {
  const evaluation = given?.model === model.id ? given : null;
  const internal = evaluation?.cohort.external ? null : evaluation;
  const external = evaluation?.cohort.external ? evaluation : null;
  return {
    title: "Model card",
    summary: [
      `Model ${model.id} shows what similar people ${outcomeOf(model)}, among ${model.population.description}. It does not say what helps, and it has not been shown to improve care.`,
      "Regulatory status not determined. The card follows the source attributes of 45 CFR 170.315(b)(11) (HTI-1), and claims no certification or clearance.",
      ...(evaluation
        ? [provenance(evaluation).join(" "), { table: summaryTable(evaluation) }, howToRead(model)]
        : ["Evaluation: not done. No figures on this model's accuracy or fairness are available."]),
    ],
    sections: [
      { title: "Details", attributes: details(model) },
      { title: "Purpose", attributes: purpose(model) },
      { title: "Cautions", attributes: cautions(model) },
      { title: "Development", attributes: development(model, evaluation) },
      { title: "Fairness", attributes: approachToFairness(evaluation) },
      { title: "External validation", attributes: externalValidation(external) },
      { title: "Performance", attributes: performance(internal, external) },
      { title: "Maintenance", attributes: maintenance(external) },
      { title: "Updates", attributes: updates() },
    ],
  };
}

function outcomeOf({ population }: Model): string {
  return population.outcome === "taking" ? "were taking" : "were started on";
}

function agesOf({ population: { minAge, maxAge } }: Model): string {
  if (maxAge !== null) return `aged ${minAge ?? 0} to ${maxAge}`;
  return minAge === null ? "of any age" : `aged ${minAge} and over`;
}

function details(model: Model): Attribute[] {
  const classes = DRUG_CLASSES.map((name) => `${CLASS_NAMES[name].toLowerCase()} (${name})`).join(", ");
  return [
    attribute(
      "Developer and contact",
      "The software is by the Symptom Atlas maintainers. A model file records no author or contact: ask whoever runs this installation.",
    ),
    attribute("Funding", "Not recorded."),
    attribute(
      "Output value",
      `The share of similar people with no prescription and, among the treated, the share who ${outcomeOf(model)} each class: ${classes}. Each has a 95% interval and the number of people behind it. The patient is also placed in one of ${model.network.clusters.length} symptom clusters.`,
    ),
    attribute(
      "Output type",
      "A prediction of observed prescribing, shown as a ranking. It is not a diagnosis, a treatment recommendation or a forecast of response.",
    ),
  ];
}

function purpose(model: Model): Attribute[] {
  return [
    attribute("Intended use", "Context for a prescriber who is reviewing a patient's questionnaire answers."),
    attribute(
      "Intended patients",
      `People ${agesOf(model)} who resemble ${model.population.description}, and who have answered a symptom questionnaire.`,
    ),
    attribute(
      "Intended users",
      "Prescribers and the clinicians who work with them. It is not for patients to read alone.",
    ),
    attribute("Role in the decision", "It informs. The clinician decides, and the app places no order."),
  ];
}

function cautions(model: Model): Attribute[] {
  const care = model.items.some(isUseOfCare)
    ? [
        "Questions on use of care partly measure access to care, so someone with poor access can look as if they need less.",
      ]
    : [];
  return [
    attribute(
      "Out-of-scope tasks and populations",
      "Diagnosis, choosing a drug or dose, judging suicide risk, emergencies, and decisions on coverage or a clinician's performance. The model declines a patient outside its ages or with too few answers. It does not adjust for pregnancy, allergies or interactions: the safety rules run apart from it.",
    ),
    attribute(
      "Known risks and limits",
      "The model repeats the prescribing that it saw, with any undertreatment, overtreatment and inequity. A drug counts toward its class whatever it was prescribed for. A class that is common in the population ranks high for nearly everyone, so read each share against its base rate.",
      model.population.outcome === "taking"
        ? "Answers were given while on treatment, so someone whom a drug has helped looks like a well person who takes it."
        : "Only new starts are counted, so treatment that was already under way is not seen.",
      "Figures for a whole population can flatter the model, because it is easy to tell the well from the unwell. Read those for the people with symptoms.",
      ...care,
      ...(model.holdsPersonalData
        ? ["This model's cells are small enough to show one person's answers."]
        : []),
    ),
  ];
}

function development(model: Model, evaluation: Evaluation | null): Attribute[] {
  const { counts, items, population } = model;
  const outcomes = [
    "Any of the four classes",
    ...DRUG_CLASSES.map((name) => `${CLASS_NAMES[name]}, among the treated`),
  ];
  const rates = outcomes.map((name, i) => [name, ...countAndShare(casesOf(counts, i), peopleFor(counts, i))]);
  const categories = [...new Set(items.map(({ category }) => category))].map((category) => [
    category,
    items.flatMap((item) => (item.category === category ? item.label : [])).join("; "),
  ]);
  return [
    attribute(
      "Training inclusion and exclusion",
      `${count(model.people)} people ${agesOf(model)} with a symptom answer or total, from ${population.description}. The ranking was learned from the ${count(peopleFor(counts, 0))} whose prescriptions were known.`,
      { table: { caption: "Prescriptions in training", head: ["Outcome", "People", "Share"], rows: rates } },
    ),
    attribute(
      "Demographic, social and health-status inputs",
      "These are all of the inputs, and most may be left unanswered. The cohort's race column is used only to report results.",
      {
        table: {
          caption: `The model's ${items.length} items`,
          head: ["Category", "Items"],
          rows: categories,
        },
      },
    ),
    attribute(
      "Representativeness",
      "Training is unweighted, so the model follows its sample, with any oversampling. A comparison with a reference population is not done.",
      evaluation?.training
        ? composition(
            `The training cohort of model ${evaluation.scored.id}: ${evaluation.scored.population}`,
            evaluation.training.groups,
          )
        : "A breakdown of the training cohort is not done.",
    ),
    attribute(
      "Relevance to the deployed setting",
      `The model describes ${population.description}. In another setting, country or period, both the rates and the clusters can differ. A site should evaluate it on its own patients, or train its own.`,
    ),
  ];
}

function approachToFairness(evaluation: Evaluation | null): Attribute[] {
  return [
    attribute(
      "Approach to fairness",
      "Race is not an input, though other answers can stand in for it. An evaluation measures discrimination and calibration by age, sex, race and severity. Agreeing with past prescribing is not the same as being fair.",
    ),
    attribute(
      "Bias management",
      "No correction is made for any group. Where a group was treated less often than others with the same answers, the model over-predicts its treatment, and a correction would build that gap in.",
      ...(evaluation ? mispredictions(evaluation) : ["Measuring bias is not done."]),
    ),
  ];
}

function externalValidation(external: Evaluation | null): Attribute[] {
  if (!external) {
    return ["Data source", "Who tested", "Representativeness of the test data", "Process"].map((name) =>
      attribute(name, NOT_DONE),
    );
  }
  return [
    attribute("Data source", `${external.cohort.source}.`),
    attribute("Who tested", "Not recorded: ask whoever runs this installation."),
    attribute(
      "Representativeness of the test data",
      composition("The people tested", testedGroups(external)),
    ),
    attribute(
      "Process",
      "The evaluate command scored the model, unchanged, on that cohort. See External validity.",
    ),
  ];
}

function performance(internal: Evaluation | null, external: Evaluation | null): Attribute[] {
  const results = (kind: string, evaluation: Evaluation | null) => [
    attribute(
      `${kind} validity`,
      ...(evaluation ? [...procedure(evaluation), ...validity(evaluation)] : [NOT_DONE]),
    ),
    attribute(`${kind} fairness`, ...(evaluation ? fairness(evaluation) : [NOT_DONE])),
  ];
  return [
    ...results("Internal", internal),
    ...results("External", external),
    attribute("Outcome studies", NOT_DONE),
  ];
}

function maintenance(external: Evaluation | null): Attribute[] {
  const local = external
    ? `Not done, unless this site's patients are those of ${external.cohort.source}.`
    : NOT_DONE;
  return [
    attribute(
      "Validity monitoring",
      "Not done. A site can repeat the evaluate command on its recent patients.",
    ),
    attribute("Local validity", `${local} The figures above hold only for the cohort that they name.`),
    attribute(
      "Fairness monitoring",
      "Not done. Each run of the evaluate command reports the subgroups again.",
    ),
    attribute("Local fairness", local),
  ];
}

function updates(): Attribute[] {
  return [
    attribute(
      "Update process and frequency",
      "The model does not learn in use, and has no update schedule. Training again gives a new id, and this card drops its figures until the new model is evaluated.",
    ),
    attribute(
      "How often problems are corrected",
      "There is no schedule. A correction takes a new model file.",
    ),
  ];
}
