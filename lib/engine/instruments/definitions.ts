import type { AnswerOption, Instrument, InstrumentId, Item, ItemId } from "./instrument";

// PHQ and GAD wording: Spitzer, Williams, Kroenke and colleagues; Pfizer lets it be reproduced freely.
// AUDIT-C is in the public domain. The other instruments ship labels of our own and no wording.

/** Options in order of value, each a label and its LOINC answer codes. */
function scale(...options: readonly (readonly [string, ...string[]])[]): AnswerOption[] {
  return options.map(([label, ...loinc], value) => ({ value, label, loinc }));
}

function item(
  id: ItemId,
  label: string,
  loinc: string | readonly string[],
  options: readonly AnswerOption[],
  wording: string | null = null,
): Item {
  return { id, label, wording, loinc: [loinc].flat(), options };
}

const FREQUENCY = scale(
  ["Not at all", "LA6568-5"],
  ["Several days", "LA6569-3"],
  ["More than half the days", "LA6570-1", "LA18938-3"],
  ["Nearly every day", "LA6571-9"],
);

const NO_YES = scale(["No", "LA32-8"], ["Yes", "LA33-6"]);

const TWO_WEEKS = "Over the last 2 weeks, how often have you been bothered by any of the following problems?";

// prettier-ignore
const PHQ_ITEMS: readonly Item[] = [
  item("phq.interest", "Loss of interest", "44250-9", FREQUENCY, "Little interest or pleasure in doing things"),
  item("phq.mood", "Low mood", "44255-8", FREQUENCY, "Feeling down, depressed, or hopeless"),
  item("phq.sleep", "Sleep problems", "44259-0", FREQUENCY, "Trouble falling or staying asleep, or sleeping too much"),
  item("phq.energy", "Fatigue", "44254-1", FREQUENCY, "Feeling tired or having little energy"),
  item("phq.appetite", "Appetite change", "44251-7", FREQUENCY, "Poor appetite or overeating"),
  item("phq.selfWorth", "Low self-worth", "44258-2", FREQUENCY,
    "Feeling bad about yourself, or that you are a failure or have let yourself or your family down"),
  item("phq.concentration", "Poor concentration", "44252-5", FREQUENCY,
    "Trouble concentrating on things, such as reading the newspaper or watching television"),
  item("phq.psychomotor", "Slowed or restless", "44253-3", FREQUENCY,
    "Moving or speaking so slowly that other people could have noticed? Or the opposite, being so fidgety or restless that you have been moving around a lot more than usual"),
  {
    ...item("phq.selfHarm", "Thoughts of self-harm", "44260-8", FREQUENCY,
      "Thoughts that you would be better off dead or of hurting yourself in some way"),
    selfHarm: true,
  },
];

const PHQ_DIFFICULTY = item(
  "phq.difficulty",
  "Difficulty functioning",
  "69722-7",
  // The last two codes are not in the order of their severity.
  scale(
    ["Not difficult at all", "LA6572-7"],
    ["Somewhat difficult", "LA6573-5"],
    ["Very difficult", "LA6575-0"],
    ["Extremely difficult", "LA6574-3"],
  ),
  "If you checked off any problems, how difficult have these problems made it for you to do your work, take care of things at home, or get along with other people?",
);

// prettier-ignore
const GAD_ITEMS: readonly Item[] = [
  item("gad.nervous", "Nervousness", "69725-0", FREQUENCY, "Feeling nervous, anxious, or on edge"),
  item("gad.control", "Uncontrollable worry", "68509-9", FREQUENCY, "Not being able to stop or control worrying"),
  item("gad.worry", "Excessive worry", "69733-4", FREQUENCY, "Worrying too much about different things"),
  item("gad.relax", "Trouble relaxing", "69734-2", FREQUENCY, "Trouble relaxing"),
  item("gad.restless", "Restlessness", "69735-9", FREQUENCY, "Being so restless that it is hard to sit still"),
  item("gad.irritable", "Irritability", "69689-8", FREQUENCY, "Becoming easily annoyed or irritable"),
  item("gad.afraid", "Dread", "69736-7", FREQUENCY, "Feeling afraid, as if something awful might happen"),
];

const AUDIT_ITEMS: readonly Item[] = [
  item(
    "audit.frequency",
    "Drinking frequency",
    "68518-0",
    scale(
      ["Never", "LA6270-8"],
      ["Monthly or less", "LA18926-8"],
      ["2-4 times a month", "LA18927-6"],
      ["2-3 times a week", "LA18928-4"],
      ["4 or more times a week", "LA18929-2"],
    ),
    "How often do you have a drink containing alcohol?",
  ),
  item(
    "audit.quantity",
    "Drinks on a typical day",
    "68519-8",
    scale(
      ["1 or 2", "LA15694-5"],
      ["3 or 4", "LA15695-2"],
      ["5 or 6", "LA18930-0"],
      ["7 to 9", "LA18931-8"],
      ["10 or more", "LA18932-6"],
    ),
    "How many standard drinks containing alcohol do you have on a typical day?",
  ),
  item(
    "audit.binge",
    "Six or more drinks at once",
    "68520-6",
    scale(
      ["Never", "LA6270-8"],
      ["Less than monthly", "LA18933-4"],
      ["Monthly", "LA18876-5"],
      ["Weekly", "LA18891-4"],
      ["Daily or almost daily", "LA18934-2"],
    ),
    "How often do you have six or more drinks on one occasion?",
  ),
];

const CSSRS_ITEMS: readonly Item[] = [
  item("cssrs.wishDead", "Wish to be dead", "93246-7", NO_YES),
  item("cssrs.thoughts", "Suicidal thoughts", "93247-5", NO_YES),
  item("cssrs.method", "Suicidal thoughts with a method", "93248-3", NO_YES),
  item("cssrs.intent", "Suicidal intent", "93249-1", NO_YES),
  item("cssrs.plan", "Suicidal intent with a plan", "93250-9", NO_YES),
  item("cssrs.behavior", "Suicidal behavior, ever", "93267-3", NO_YES),
  item("cssrs.recentBehavior", "Suicidal behavior in the past 3 months", "93269-9", NO_YES),
  item("cssrs.screen", "Screen result", [], scale(["Negative"], ["Positive"])),
  item(
    "cssrs.risk",
    "Suicide risk level",
    "93374-7",
    scale(["No risk"], ["Low", "LA9194-7"], ["Moderate", "LA6751-7"], ["High", "LA9193-9"]),
  ),
];

/** PHQ-9 item 9 answered yes or no, with no frequency: the MDS form asks it so. It is never summed. */
export const SELF_HARM_PRESENT: Item = {
  ...item("phq.selfHarmPresent", "Thoughts of self-harm present", "54652-3", NO_YES),
  selfHarm: true,
};

export const INSTRUMENTS: Readonly<Record<InstrumentId, Instrument>> = {
  phq9: {
    id: "phq9",
    name: "PHQ-9",
    stem: TWO_WEEKS,
    panelLoinc: ["44249-1"],
    totalLoinc: ["44261-6"],
    items: PHQ_ITEMS,
    unscored: [PHQ_DIFFICULTY],
    max: 27,
    maxMissing: 2,
    cutoff: { usual: 10 },
    bands: [
      { from: 0, label: "Minimal" },
      { from: 5, label: "Mild" },
      { from: 10, label: "Moderate" },
      { from: 15, label: "Moderately severe" },
      { from: 20, label: "Severe" },
    ],
  },
  phq2: {
    id: "phq2",
    name: "PHQ-2",
    stem: TWO_WEEKS,
    panelLoinc: ["55757-9", "58120-7"],
    totalLoinc: ["55758-7"],
    items: PHQ_ITEMS.slice(0, 2),
    unscored: [],
    max: 6,
    maxMissing: 0,
    cutoff: { usual: 3 },
    bands: [],
    shortFormOf: "phq9",
  },
  gad7: {
    id: "gad7",
    name: "GAD-7",
    stem: TWO_WEEKS,
    panelLoinc: ["69737-5"],
    totalLoinc: ["70274-6"],
    items: GAD_ITEMS,
    unscored: [],
    max: 21,
    maxMissing: 2,
    cutoff: { usual: 10 },
    bands: [
      { from: 0, label: "Minimal" },
      { from: 5, label: "Mild" },
      { from: 10, label: "Moderate" },
      { from: 15, label: "Severe" },
    ],
  },
  gad2: {
    id: "gad2",
    name: "GAD-2",
    stem: TWO_WEEKS,
    panelLoinc: [],
    totalLoinc: [],
    items: GAD_ITEMS.slice(0, 2),
    unscored: [],
    max: 6,
    maxMissing: 0,
    cutoff: { usual: 3 },
    bands: [],
    shortFormOf: "gad7",
  },
  auditc: {
    id: "auditc",
    name: "AUDIT-C",
    stem: null,
    panelLoinc: ["72109-2"],
    totalLoinc: ["75626-2"],
    items: AUDIT_ITEMS,
    unscored: [],
    max: 12,
    maxMissing: 0,
    gate: "audit.frequency",
    cutoff: { usual: 3, male: 4 },
    bands: [],
  },
  pcptsd5: {
    id: "pcptsd5",
    name: "PC-PTSD-5",
    stem: null,
    panelLoinc: ["102010-6"],
    totalLoinc: ["102017-1"],
    items: [
      item("ptsd.intrusions", "Nightmares or intrusive thoughts", "102012-2", NO_YES),
      item("ptsd.avoidance", "Avoidance", "102013-0", NO_YES),
      item("ptsd.vigilance", "Hypervigilance", "102014-8", NO_YES),
      item("ptsd.numbness", "Numbness or detachment", "102015-5", NO_YES),
      item("ptsd.guilt", "Guilt or blame", "102016-3", NO_YES),
    ],
    unscored: [item("ptsd.trauma", "Trauma exposure", "102011-4", NO_YES)],
    max: 5,
    maxMissing: 0,
    gate: "ptsd.trauma",
    cutoff: { usual: 3 },
    bands: [],
  },
  epds: {
    id: "epds",
    name: "EPDS",
    stem: null,
    panelLoinc: ["71354-5"],
    totalLoinc: ["99046-5"],
    items: [
      {
        ...item(
          "epds.selfHarm",
          "Thoughts of self-harm",
          [],
          scale(["Never"], ["Hardly ever"], ["Sometimes"], ["Yes, quite often"]),
        ),
        selfHarm: true,
      },
    ],
    unscored: [],
    max: 30,
    maxMissing: null,
    cutoff: null,
    bands: [],
  },
  cssrs: {
    id: "cssrs",
    name: "C-SSRS",
    stem: null,
    panelLoinc: ["93373-9"],
    totalLoinc: [],
    items: CSSRS_ITEMS.map((question) => ({ ...question, selfHarm: true })),
    unscored: [],
    max: 0,
    maxMissing: null,
    cutoff: null,
    bands: [],
  },
};

/** Every instrument's items, scored or not. */
export const ITEMS: ReadonlyMap<ItemId, Item> = new Map(
  Object.values(INSTRUMENTS)
    .flatMap(({ items, unscored }) => [...items, ...unscored])
    .concat(SELF_HARM_PRESENT)
    .map((question) => [question.id, question]),
);
