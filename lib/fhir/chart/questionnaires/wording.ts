import { INSTRUMENTS } from "../../../engine/instruments/definitions";
import type { InstrumentId } from "../../../engine/instruments/instrument";
import { familyOf, TARGETS, type Edition, type Target } from "./targets";

/** Longer than any question or title, and short enough that matching is cheap. */
const MAX_LENGTH = 500;

/** Lower-case words and numbers with one space between: "PHQ9_Total" is "phq 9 total". */
export function words(text: string): string {
  return (
    text
      .slice(0, MAX_LENGTH)
      .toLowerCase()
      .match(/\p{L}+|\d+/gu) ?? []
  ).join(" ");
}

const PHQ = "(?:phq|patient ?health ?questionnaire)";
const GAD = "(?:gad|generali[sz]ed ?anxiety ?disorder)";

const NAMES = (
  [
    [`${PHQ} (?:(?:2 (?:and |to )?)?9|nine item)|phq a`, "phq9"],
    [`${PHQ} 2`, "phq2"],
    [`${PHQ} 4`, "phq2", "gad2"],
    [`${GAD} (?:(?:2 (?:and |to )?)?7|seven item)`, "gad7"],
    [`${GAD} 2`, "gad2"],
    ["audit c|auditc", "auditc"],
    ["(?:pc ptsd|pcptsd) 5", "pcptsd5"],
    ["epds|edinburgh p\\w+ depression", "epds"],
    ["c ssrs|cssrs|columbia suicide severity rating", "cssrs"],
  ] as const
).map(([pattern, ...instruments]) => ({ pattern: new RegExp(`\\b(?:${pattern})\\b`, "g"), instruments }));

/** These share questions with the PHQ-9 and are scored otherwise. */
const LOOKALIKE = new RegExp(`\\b(?:${PHQ} (?:8|15|9 ov)|observed phq|staff assessment)\\b`);

const TEEN = /\b(?:teens?|adolescents?|phq a|phq 9 [am])\b/;
const MDS = /\b(?:mds|cms)\b/;

/** The instruments that a title, or the titles above a question, name. */
export interface Scope {
  readonly editions: readonly Edition[];
  readonly lookalike: boolean;
}

export const NO_SCOPE: Scope = { editions: [], lookalike: false };

export interface Label extends Scope {
  /** The words that are left once the instruments' names are taken out. */
  readonly rest: string;
}

export function readLabel(text: string): Label {
  const all = words(text);
  if (LOOKALIKE.test(all)) return { editions: [], lookalike: true, rest: all };
  let rest = all;
  const named = new Set<InstrumentId>();
  for (const { pattern, instruments } of NAMES) {
    const without = rest.replace(pattern, "");
    if (without === rest) continue;
    for (const instrument of instruments) named.add(instrument);
    rest = words(without);
  }
  const phqForm = () => (TEEN.test(all) ? "teen" : MDS.test(all) ? "mds" : "standard");
  const editions = [...named].map((instrument): Edition => ({
    instrument,
    form: instrument === "phq9" ? phqForm() : "standard",
  }));
  return { editions, lookalike: false, rest };
}

/** The few words of each question that survive rephrasing and truncation. */
const PHRASES = Object.entries({
  "phq.selfHarm":
    /better off? dead|(hurting|harming) yourself in some way|thoughts of hurting (your)?self|mejor muert[oa]/,
  "phq.interest": /little interest/,
  "phq.mood": /feeling down/,
  "phq.sleep": /trouble (falling|staying)/,
  "phq.energy": /feeling tired/,
  "phq.appetite": /poor appetite/,
  "phq.selfWorth": /feeling bad about/,
  "phq.concentration": /trouble concentrating/,
  "phq.psychomotor": /moving or speaking/,
  "phq.difficulty": /how difficult/,
  "gad.nervous": /feeling nervous/,
  "gad.control": /control worrying/,
  "gad.worry": /worrying too much/,
  "gad.relax": /trouble relaxing/,
  "gad.restless": /being so restless/,
  "gad.irritable": /easily annoyed/,
  "gad.afraid": /feeling afraid/,
  "audit.binge": /(six|6) or more drinks/,
  "audit.quantity": /how many .*typical day/,
  "audit.frequency": /how often .*drink containing alcohol/,
  "ptsd.intrusions": /nightmares/,
  "ptsd.avoidance": /not to think about/,
  "ptsd.vigilance": /on guard/,
  "ptsd.numbness": /numb or detached/,
  "ptsd.guilt": /felt guilty/,
  "ptsd.trauma": /ever experienced/,
  "epds.selfHarm": /harming myself/,
  "cssrs.wishDead": /wish\w* (you were|to be) dead/,
  "cssrs.plan": /with (a )?specific plan|work\w* out the details/,
  "cssrs.method": /method|how you might/,
  "cssrs.intent": /intent/,
  "cssrs.thoughts": /thoughts of killing|suicidal thoughts/,
  "cssrs.behavior": /end your life|suicid\w+ behavior/,
  "cssrs.risk": /risk (level|score|category)|^risk$/,
}).flatMap(([id, phrase]) => {
  const target = TARGETS.get(id);
  return target === undefined ? [] : { target, phrase };
});

/** A follow-up may quote the question that it follows. */
const FOLLOW_UP = /\b(comments?|describe|explain|how long|how many (days|weeks|months|years)|when did)\b/;

/** The item of a named instrument that has this wording. */
export function byWording({ rest }: Label, editions: readonly Edition[]): Target | null {
  if (FOLLOW_UP.test(rest)) return null;
  for (const { instrument, form } of editions) {
    const family = familyOf(instrument).id;
    const match = PHRASES.find(({ target, phrase }) => target.instrument === family && phrase.test(rest));
    if (match !== undefined) return { ...match.target, form };
  }
  return null;
}

const PARAPHRASE =
  /self ?harm|suicidal ?(thoughts|ideation)|thoughts (of|about) (suicide|death|(ending your|killing your|hurting|harming))|(^|\d |phq )suicid(e|al|ality)$/;

/** As suicide screens that we do not score, such as the ASQ, put the question. */
const PUT_TO_THE_PATIENT =
  /kill(ing)? yourself|(end|ending|take|taking) your (own )?life|wished you were dead/;

/** A self-harm question by wording that is its own anywhere, or by a paraphrase under its instrument's name. */
export function bySelfHarmWording(label: Label, scope: Scope): Target | null {
  const { rest } = label;
  const editions = [...label.editions, ...scope.editions];
  const match = PHRASES.find(({ target, phrase }) => {
    if (target.kind !== "item" || !target.item.id.endsWith(".selfHarm")) return false;
    const isNamed = editions.some(({ instrument }) => instrument === target.instrument);
    if (phrase.test(rest) || (isNamed && PARAPHRASE.test(rest))) return true;
    return target.instrument === "phq9" && editions.length === 0 && PUT_TO_THE_PATIENT.test(rest);
  });
  if (match === undefined) return null;
  const edition = editions.find(({ instrument }) => instrument === match.target.instrument);
  return { ...match.target, ...edition };
}

const FILLER =
  /\b(?:total|score|sum|severity|raw|result|calculated|reported|items?|scale|panel|screen|screening|screener|questionnaire|assessment|depression|anxiety|modified|for|adult|patient|initial|observable entity|teens?|adolescents?|phq|m|r)\b/g;

/** "PHQ-9 total score" anywhere, or "Total" under one instrument's name. "PHQ-9 goal" is neither. */
export function byTotalWording(label: Label, scope: Scope): Target | null {
  const named = label.editions.length > 0;
  const [edition, another] = named ? label.editions : scope.editions;
  if (edition === undefined || another !== undefined) return null;
  // Without a word for a number, "severity" and "result" hold a verdict.
  const isVague = !named || /\b(severity|result)\b/.test(label.rest);
  if (isVague && !/\b(total|score|sum)\b/.test(label.rest)) return null;
  return label.rest.replace(FILLER, "").trim() === "" ? { kind: "total", ...edition } : null;
}

export interface Numbered {
  readonly edition: Edition;
  readonly number: number;
}

const ITEM_NUMBER =
  /^(?:\d+ ){0,2}(?:(?:(?<prefix>phq|gad) )?(?:q|i|item|question) )?(?<digits>\d\d?)(?: score)?$/;

/** "PHQ-9 item 3" anywhere, or "q3", "3" or "1.3" under one instrument's name. */
export function byNumber(label: Label, scope: Scope): Numbered | null {
  const [edition, another] = label.editions.length > 0 ? label.editions : scope.editions;
  if (edition === undefined || another !== undefined) return null;
  const { prefix = "", digits } = ITEM_NUMBER.exec(label.rest)?.groups ?? {};
  return digits === undefined || !edition.instrument.startsWith(prefix)
    ? null
    : { edition, number: Number(digits) };
}

/** The item that a form prints under this number. */
export function itemNumbered({ edition, number }: Numbered): Target | null {
  const { instrument, form } = edition;
  let id = INSTRUMENTS[instrument].items[number - 1]?.id;
  if (instrument === "epds") id = number === 10 ? "epds.selfHarm" : undefined;
  else if (instrument === "cssrs" && number > 6) id = undefined;
  else if (instrument === "phq9" && form === "standard" && number === 10) id = "phq.difficulty";
  const target = id === undefined ? undefined : TARGETS.get(id);
  return target === undefined ? null : { ...target, form };
}
