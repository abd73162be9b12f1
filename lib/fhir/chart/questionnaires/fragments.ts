import type { RecordedDate } from "../../../engine/dates";
import { INSTRUMENTS, ITEMS, SELF_HARM_PRESENT } from "../../../engine/instruments/definitions";
import type { InstrumentId, Item } from "../../../engine/instruments/instrument";
import { list, object, sourceOf, statusCode, string, type Element } from "../elements";
import { parseReference, referencesIn, type Resolve } from "../references";
import { updatedAt } from "../versions";
import { answerValues, type AnswerKey } from "./answer-values";
import { familyOf, totalKey, type Edition, type Target } from "./targets";
import { bySelfHarmWording, type Label, type Scope } from "./wording";

export interface Reading extends Edition {
  /** An item id or a `totalKey`. */
  readonly key: string;
  /** On the item's scale, or `null` for an answer that could not be understood. */
  readonly value: number | null;
}

/** What one record holds of one instrument. */
export interface Fragment {
  readonly family: InstrumentId;
  /** What the record calls itself, as opposed to what its items belong to. */
  readonly named: Edition | null;
  readonly readings: readonly Reading[];
  readonly source: string;
  readonly date: RecordedDate | null;
  readonly draft: boolean;
  /** 0 for an original, and higher for each later amendment. */
  readonly revision: number;
  /** Records of one sitting have one of these in common. */
  readonly links: readonly string[];
}

export interface AnsweredQuestion {
  readonly target: Target | null;
  readonly labels: readonly Label[];
  readonly scope: Scope;
  readonly answers: readonly Element[];
  readonly options: AnswerKey["options"];
}

const DRAFT = new Set(["in-progress", "stopped", "preliminary", "registered"]);
const AMENDED = new Set(["amended", "corrected"]);

/** The MDS total of an interview that could not be finished. */
const NOT_COMPLETED = 99;

/** Forms code "refused" and "unknown" from here up. */
const FIRST_REFUSAL_CODE = 7;

/** The GAD-7 ends with this question too, so alone it is no sign of a PHQ-9. */
export const DIFFICULTY = "phq.difficulty";

/** Whether a reading is an answer that counts toward a score and could not be understood. */
export function isLost({ key, value }: Reading): boolean {
  return value === null && key !== DIFFICULTY;
}

export function isDraft(resource: Element): boolean {
  return DRAFT.has(statusCode(resource.status) ?? "");
}

/** Whether a question counts as its target's, and not as part of a form that only borrows it. */
export function isRecognised({ target, scope }: Pick<AnsweredQuestion, "target" | "scope">): boolean {
  return target !== null && !(scope.lookalike && familyOf(target.instrument).id === "phq9");
}

/** Of a form that we do not know, only a report of self-harm is read. */
export function readingsOf(question: AnsweredQuestion): Reading[] {
  const target =
    question.target ?? question.labels.map((label) => bySelfHarmWording(label, question.scope)).find(Boolean);
  if (!target) return [];
  const key = { options: question.options, site: target.answers };
  const readings = question.answers.flatMap((answer) => read(target, answer, key));
  if (isRecognised(question)) return readings;
  return readings.filter(({ key, value }) => value !== 0 && ITEMS.get(key)?.selfHarm);
}

function read(target: Target, answer: Element, key: AnswerKey): Reading[] {
  const { instrument, form } = target;
  const reading = (key: string, value: number | null): Reading => ({ instrument, form, key, value });
  const onScale = (key: string, values: readonly number[], max: number) =>
    values.map((value) => reading(key, Number.isInteger(value) && value >= 0 && value <= max ? value : null));
  const asItem = ({ id, options }: Item, values: readonly number[]) =>
    onScale(id, values, options.length - 1);

  if (target.kind === "presence") {
    const values = answerValues(answer, SELF_HARM_PRESENT, key).filter(
      (value) => !(value >= FIRST_REFUSAL_CODE),
    );
    const absent = values.length > 0 && values.every((value) => value === 0);
    if (absent) return [reading(target.item.id, 0)];
    return target.item.selfHarm ? asItem(SELF_HARM_PRESENT, values) : [];
  }

  if (target.kind === "total") {
    if (instrument === "cssrs") return readColumbiaResult(answer, key, asItem);
    const totals = answerValues(answer, null, key).filter(
      (total) => form !== "mds" || total !== NOT_COMPLETED,
    );
    // A source that prorates may not round.
    const rounded = totals.map((total) => (total < 0 ? total : Math.round(total)));
    return onScale(totalKey(instrument), rounded, INSTRUMENTS[instrument].max);
  }

  const values = answerValues(answer, target.item, key);
  const readings = asItem(target.item, values);
  if (!target.item.selfHarm || instrument === "cssrs" || readings.every(({ value }) => value !== null)) {
    return readings;
  }
  // "Yes", or a 4 on a scale of 0 to 3, is no score, and is still a report of self-harm.
  if (values.some((value) => value > 0 && value < FIRST_REFUSAL_CODE)) {
    return [...readings, reading(SELF_HARM_PRESENT.id, 1)];
  }
  const presence = asItem(SELF_HARM_PRESENT, answerValues(answer, SELF_HARM_PRESENT, key));
  const understood = presence.filter(({ value }) => value !== null);
  return understood.length > 0 ? understood : readings;
}

/** The C-SSRS has no total. Sites chart a risk level, a verdict, or the highest question answered yes. */
function readColumbiaResult(
  answer: Element,
  key: AnswerKey,
  asItem: (item: Item, values: readonly number[]) => Reading[],
): Reading[] {
  const [screen, risk] = [ITEMS.get("cssrs.screen"), ITEMS.get("cssrs.risk")];
  if (screen === undefined || risk === undefined) return [];
  const verdicts = answerValues(answer, screen, key);
  if (verdicts.some(Number.isNaN)) return asItem(risk, answerValues(answer, risk, key));
  return asItem(screen, verdicts.map(Math.sign));
}

/** One fragment for each instrument that the record names or holds answers to. */
export function fragmentsOf(
  resource: Element,
  date: RecordedDate | null,
  named: readonly Edition[],
  readings: readonly Reading[],
  resolve: Resolve,
): Fragment[] {
  const familyId = ({ instrument }: Edition) => familyOf(instrument).id;
  const families = new Set([...named, ...readings].map(familyId));
  if (families.size === 0) return [];
  const amended = AMENDED.has(statusCode(resource.status) ?? "");
  const issuedAt = Date.parse(string(resource.issued) ?? "") || 0;
  const record = {
    source: sourceOf(resource),
    date,
    draft: isDraft(resource),
    revision: amended ? Math.max(1, updatedAt(resource), issuedAt) : 0,
    links: linksOf(resource, resolve),
  };
  return [...families].map((family) => ({
    family,
    named: named.findLast((edition) => familyId(edition) === family) ?? null,
    readings: readings.filter((reading) => familyId(reading) === family),
    ...record,
  }));
}

function linksOf(resource: Element, resolve: Resolve): string[] {
  const related = [...referencesIn(resource.hasMember), ...referencesIn(resource.derivedFrom)].flatMap(
    (text) => {
      const found = resolve(text);
      const reference = found ? null : parseReference(text);
      const source = found ? sourceOf(found) : `${reference?.type ?? ""}/${reference?.id ?? ""}`;
      // One scanned document may be the source of many sittings.
      return /^(Observation|QuestionnaireResponse)\//.test(source) ? source : [];
    },
  );
  const identifiers = list(resource.identifier)
    .map(object)
    .flatMap(({ system, value }) => (string(value) ? `${string(system) ?? ""}|${string(value) ?? ""}` : []));
  return [...(string(resource.id) === null ? [] : [sourceOf(resource)]), ...related, ...identifiers];
}
