/** A questionnaire as an EHR codes it, in LOINC. Kept apart from the app's own tables, so each checks the other. */
export interface Form {
  readonly name: string;
  readonly panel?: string;
  readonly total: string;
  readonly items: readonly Item[];
}

export interface Item {
  readonly code: string;
  readonly text: string;
  /** In order of score, from 0. */
  readonly options: readonly (readonly [code: string, display: string])[];
}

const FREQUENCY: Item["options"] = [
  ["LA6568-5", "Not at all"],
  ["LA6569-3", "Several days"],
  ["LA6570-1", "More than half the days"],
  ["LA6571-9", "Nearly every day"],
];

const NO_YES: Item["options"] = [
  ["LA32-8", "No"],
  ["LA33-6", "Yes"],
];

function items(options: Item["options"], texts: Record<string, string>): Item[] {
  return Object.entries(texts).map(([code, text]) => ({ code, text, options }));
}

export const PHQ9: Form = {
  name: "PHQ-9",
  panel: "44249-1",
  total: "44261-6",
  items: items(FREQUENCY, {
    "44250-9": "Little interest or pleasure",
    "44255-8": "Feeling down, depressed or hopeless",
    "44259-0": "Trouble sleeping, or sleeping too much",
    "44254-1": "Feeling tired",
    "44251-7": "Poor appetite or overeating",
    "44258-2": "Feeling bad about yourself",
    "44252-5": "Trouble concentrating",
    "44253-3": "Moving slowly, or being restless",
    "44260-8": "Thoughts of death or self-harm",
  }),
};

export const TEEN_PHQ9: Form = { name: "PHQ-9 for teens", total: "89204-2", items: PHQ9.items };

export const PHQ2: Form = {
  name: "PHQ-2",
  panel: "55757-9",
  total: "55758-7",
  items: PHQ9.items.slice(0, 2),
};

export const GAD7: Form = {
  name: "GAD-7",
  panel: "69737-5",
  total: "70274-6",
  items: items(FREQUENCY, {
    "69725-0": "Feeling nervous, anxious or on edge",
    "68509-9": "Not being able to stop worrying",
    "69733-4": "Worrying too much",
    "69734-2": "Trouble relaxing",
    "69735-9": "Being restless",
    "69689-8": "Becoming easily annoyed",
    "69736-7": "Feeling afraid",
  }),
};

export const AUDIT_C: Form = {
  name: "AUDIT-C",
  panel: "72109-2",
  total: "75626-2",
  items: [
    {
      code: "68518-0",
      text: "How often do you have a drink containing alcohol?",
      options: [
        ["LA6270-8", "Never"],
        ["LA18926-8", "Monthly or less"],
        ["LA18927-6", "2-4 times a month"],
        ["LA18928-4", "2-3 times a week"],
        ["LA18929-2", "4 or more times a week"],
      ],
    },
    {
      code: "68519-8",
      text: "How many drinks do you have on a typical day?",
      options: [
        ["LA15694-5", "1 or 2"],
        ["LA15695-2", "3 or 4"],
        ["LA18930-0", "5 or 6"],
        ["LA18931-8", "7 to 9"],
        ["LA18932-6", "10 or more"],
      ],
    },
    {
      code: "68520-6",
      text: "How often do you have six or more drinks on one occasion?",
      options: [
        ["LA6270-8", "Never"],
        ["LA18933-4", "Less than monthly"],
        ["LA18876-5", "Monthly"],
        ["LA18891-4", "Weekly"],
        ["LA18934-2", "Daily or almost daily"],
      ],
    },
  ],
};

export const PC_PTSD5: Form = {
  name: "PC-PTSD-5",
  panel: "102010-6",
  total: "102017-1",
  items: items(NO_YES, {
    "102012-2": "Nightmares or unwanted thoughts",
    "102013-0": "Avoidance",
    "102014-8": "Being on guard",
    "102015-5": "Numbness or detachment",
    "102016-3": "Guilt or blame",
  }),
};
