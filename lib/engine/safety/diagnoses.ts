import type { Condition } from "../chart";

interface Diagnosis {
  /** Matched against ICD-10-CM codes without their dot. */
  readonly icd10: RegExp;
  /** The concept and its common descendants. The text catches the rarer ones. */
  readonly snomed: string;
  readonly text: RegExp;
  /** Words that rule a record out, whatever its code. */
  readonly unless?: RegExp;
  /** Resolved records count too. */
  readonly ever?: true;
}

const DIAGNOSES = {
  bipolar: {
    icd10: /^(F3[01]|F250)/,
    snomed:
      "13746004 371596008 83225003 231494001 31446002 38368003 191618007 191627008 16506000 68569003 85248005",
    text: /\b(BPAD|bi-?polar[12]?(?! (hemi|hip|prosth|electro|lead|caut))|(hypo)?mani[ac])\b/i,
    ever: true,
  },
  dementia: {
    icd10: /^(F0[1-3]|F1[0389][29]7|G30|G310|G3183)/,
    snomed: "52448006 56267009 26929004 230265002 429998004 312991009 80098002 230270009",
    text: /\b(dementia|alzheimer|major neurocognitive|lewy bod)/i,
  },
  pregnancy: {
    // Leaves out pregnancies that have ended: O00-O08, delivery (O80-O82) and the puerperium (O85-O92).
    icd10: /^(Z3201|Z331|Z34|Z3A|O09|O[1-4]|O60|O9[89A])/,
    snomed: "77386006 72892002 47200007",
    unless: /\b(puerperium|post-?partum|childbirth)\b/i,
    text: /^(?!.*\b(negative|ectopic|tubal|loss|terminat\w+)\b)(?!.*\b(history|past|desires?|prevent\w+|plann\w+)\b.*\bpregnan).*\b(pregnan(t|cy)\b(?! test)|positive pregnancy test)/i,
  },
  kidneyDisease: {
    icd10: /^(N17|N18[3-6]|N19|I120|I1311|I132|Z992)/,
    snomed: "433144002 700378005 700379002 431857002 433146000 46177005 14669001 42399005",
    text: /\b((kidney|renal) failure|acute (kidney|renal) injury|end.stage (kidney|renal)|AKI|ESRD|ESKD|(hemo)?dialysis|(CKD|(kidney|renal) (disease|insufficiency))\W*(stage |G)?([345]|III|IV|V)[ab]?|stage ([345]|III|IV|V)[ab]? (chronic (kidney|renal)|CKD))\b/i,
  },
  substanceUse: {
    icd10: /^F1[0-689]/,
    snomed: "66214007 7200002 15167005 66590003 5602001 75544000 191816009 26416006 6525002 361055000",
    text: /\b(alcoholism|[AOS]UD|IVDU|(IV|intravenous|injection) drug use|(alcohol|opioid|cocaine|substance).induced (mood|depress|anxiety|psycho)\w*|dependence on (alcohol|opioids?|opiates?|cocaine|benzodiazepines?)|(alcohol|opioid|opiate|heroin|cannabis|marijuana|cocaine|(meth)?amphetamine|stimulant|sedative|anxiolytic|benzodiazepine|hallucinogen|inhalant|drug|(poly)?substance)( type)? (use disorder|abuse|misuse|dependence|addiction|(?<!drug )withdrawal))\b/i,
    ever: true,
  },
  breathingDisorder: {
    icd10: /^(G473|J4[34])/,
    snomed: "73430006 78275009 27405005 13645005 87433001 185086009",
    text: /\b(sleep apno?ea|OSA|COPD|chronic obstructive|(?<!subcutaneous )emphysema)\b/i,
  },
  seizures: {
    icd10: /^(G40|R56)/,
    snomed: "84757009 128613002 91175000 703151001",
    text: /\b(?<!non-?epileptic |non-)(epilep\w+|seizures?|convulsions?|(grand|petit) mal|sz disorder)\b/i,
    ever: true,
  },
  eatingDisorder: {
    icd10: /^F50[02]/,
    snomed: "56882008 78004001",
    text: /\b(anorexia(,? (nervosa|restricting|binge))|bulimia)\b/i,
    ever: true,
  },
  longQt: {
    icd10: /^I4581/,
    snomed: "9651007 111975006",
    text: /\b((long|prolonged) Q-?Tc?|Q-?Tc? (interval )?prolongation)\b/i,
  },
  suicidalIdeation: {
    icd10: /^R45851/,
    snomed: "6471006",
    text: /\b(suicidal(ity)?|(passive|active) SI|suicide ideation|thoughts of suicide|high risk (for|of) suicide)\b/i,
  },
  selfHarm: {
    // In T36-T65 and T71 a 2 marks intent: the sixth character, or the fifth where a placeholder X follows.
    icd10: /^(Z915|R4588|T1491|X[67]\d|X8[0-4]|T(3[6-9]|[45]\d|6[0-5]|71)(\w\w2|\d2X))/,
    snomed: "82313006 248062006",
    text: /\b(suicid(e|al) (attempts?|behaviou?r)|attempted suicide|self.(harm|injur\w+|poisoning|mutilation)|(intentional|deliberate) (\w+ )?overdose|overdose\W+(intentional|deliberate))\b/i,
    ever: true,
  },
  metabolicRisk: {
    icd10: /^(E1[013]|E66|E78)/,
    snomed: "73211009 44054006 46635009 414916001 162864005 238136002 55822004 302870006 13644009 370992007",
    text: /\b((?<!pre-|gestational )diabet(es|ic)(?! insipidus)|T[12]DM|obesity|(hyper|dys)lipida?emia|hyper(cholesterol|triglycerid)a?emia)\b/i,
  },
  psychosis: {
    icd10: /^(F06[02]|F2\d|F302|F312|F315|F3164|F323|F333|F531)/,
    snomed: "69322001 83746006 58214004 68890003 48500005 64905009 73867007",
    text: /\b((?<!non-|anti-)psycho(sis|tic)|schizophreni\w+|schizoaffective|delusional disorder)\b/i,
  },
} as const satisfies Record<string, Diagnosis>;

export type DiagnosisId = keyof typeof DIAGNOSES;

const RELATIVE =
  "mother|father|parent|sister|brother|sibling|son|daughter|spouse|husband|wife|aunt|uncle|grand\\w+";
const SOMEONE_ELSES = new RegExp(
  `^\\W*(family (history|hx)|FHx?|caregiver|(${RELATIVE}) (has|had|with))\\b|\\bin (${RELATIVE})\\b`,
  "i",
);
const CLAUSE_BREAK = /[,;.]\s| - |\b(?:with|and|but)\b/i;
/** "Not" denies only the word after it: "not intractable epilepsy" is epilepsy. */
const DENIED =
  /\b(no|without|w\/o|denies|negative for|screening for|rule out|r\/o|(?<!high )risk (of|for)|family (history|hx))\b|\bnot (currently )?\S+$/i;

function mentions(text: string, pattern: RegExp): boolean {
  const match = pattern.exec(text);
  if (match === null || SOMEONE_ELSES.test(text)) return false;
  const end = match.index + match[0].length;
  const clause = text.slice(0, end).split(CLAUSE_BREAK).at(-1) ?? "";
  return !DENIED.test(clause) && !/^[\w ]*\W*(ruled out|absent)/i.test(text.slice(end));
}

const BY_CONCEPT = new Map(
  Object.entries(DIAGNOSES).flatMap(([id, { snomed }]) => snomed.split(" ").map((code) => [code, id])),
);

export function findDiagnosis(id: DiagnosisId, conditions: readonly Condition[]): Condition[] {
  const { icd10, text, unless, ever }: Diagnosis = DIAGNOSES[id];
  const isIcd10 = (code: string) => icd10.test(code);
  const isConcept = (code: string) => BY_CONCEPT.get(code) === id;
  return conditions.filter(
    (condition) =>
      (ever ?? condition.active) &&
      !unless?.test(condition.text) &&
      (condition.icd10.some(isIcd10) || condition.snomed.some(isConcept) || mentions(condition.text, text)),
  );
}

/** A SNOMED code with no words may be a descendant that the lists above lack. */
export function isUnmapped({ text, icd10, snomed }: Condition): boolean {
  return icd10.length === 0 && snomed.includes(text) && !snomed.some((code) => BY_CONCEPT.has(code));
}
