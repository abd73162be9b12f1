import { AMBIGUOUS, FILLERS, GENERIC_ENDING, KINDS, REMARK_WORDS } from "./data/words";

export interface Identification {
  readonly ingredients: string[];
  /** False when nothing was recognized, or when a combination has a part that was not. */
  readonly identified: boolean;
  /** RxNorm's names for the product's ingredients that the dictionary lacks. */
  readonly unlisted?: readonly string[];
}

/** A word, a number, a bracket, or a mark that can join the parts of a combination. */
const TOKEN = /[a-z]+|\d+(?:\.\d+)?|[-–/;,+&#()[\]]/g;
/** After a strength, these may open a remark ("50 mg - take with food") and not another part. */
const LOOSE_JOINERS = new Set(["-", "–", ";", ",", "with", "in"]);
const JOINERS = new Set([...LOOSE_JOINERS, "/", "+", "&", "and"]);

/** A shorter word beside a drug is a clipped salt or form: "metoprolol succ", "heparin flush". */
const SHORTEST_GENERIC = 6;

/** A tree of words, so that the longest name wins: "tylenol pm" over "tylenol". */
interface Word {
  ingredients?: readonly string[];
  next?: Map<string, Word>;
  ambiguous?: boolean;
  generic?: boolean;
}

function tokenize(text: string): string[] {
  return text.toLowerCase().match(TOKEN) ?? [];
}

const isNumber = (token = "") => token.charCodeAt(0) >= 48 && token.charCodeAt(0) <= 57;

function couldBeDrug(token = ""): boolean {
  return token.length >= 4 && !isNumber(token) && !JOINERS.has(token) && !FILLERS.has(token);
}

interface Match {
  readonly ingredients: readonly string[];
  readonly ambiguous: boolean;
  readonly generic: boolean;
  readonly last: number;
}

function openStretch(remark: boolean) {
  return {
    remark,
    begun: false,
    named: false,
    strange: false,
    dosed: false,
    /** The name is over: a strength, or a word such as "for", has been passed. */
    closed: remark,
    generic: false,
    strangeInName: false,
    secondDrug: false,
  };
}

/** A brand takes any suffix ("Invega Sustenna"), but a strange word beside a generic name may be a drug. */
function hasUnknownPart(stretch: ReturnType<typeof openStretch>): boolean {
  if (!stretch.named) return stretch.strange && (stretch.dosed || !stretch.remark);
  return stretch.secondDrug || (stretch.generic && stretch.strangeInName);
}

function isMeant(match: Match, tokens: readonly string[], opensPart: boolean): boolean {
  if (tokens[nextWord(tokens, match.last)] === "free") return false;
  // An ambiguous name must stand alone: "sodium" is no ingredient of "naproxen sodium" or "sodium valproate".
  return !match.ambiguous || (opensPart && !couldBeDrug(tokens[match.last + 1]));
}

function nextWord(tokens: readonly string[], at: number): number {
  return at + (tokens[at + 1] === "-" ? 2 : 1);
}

/** Finds drug names in a product's name, by whole words. */
export class NameIndex {
  readonly #words = new Map<string, Word>();

  /** False if the name is taken, and then it keeps its meaning. */
  add(name: string, ingredients: readonly string[], ambiguous = AMBIGUOUS.has(name)): boolean {
    let word: Word = { next: this.#words };
    for (const token of tokenize(name)) {
      const next = (word.next ??= new Map<string, Word>());
      word = next.get(token) ?? {};
      next.set(token, word);
    }
    if (word.ingredients) return false;
    word.ingredients = ingredients;
    word.ambiguous = ambiguous;
    word.generic = name === ingredients[0] && !KINDS.has(name);
    return true;
  }

  /** The text is read in stretches between joiners. One with a strange word and no drug is an unknown part. */
  read(text: string): Identification {
    const tokens = tokenize(text);
    const ingredients: string[] = [];
    let unknownPart = false;
    let pastStrength = false;
    let depth = 0;
    let stretch = openStretch(false);

    for (let at = 0; at <= tokens.length; at++) {
      const token = tokens[at];
      if (token === undefined || (depth === 0 && JOINERS.has(token))) {
        unknownPart ||= hasUnknownPart(stretch);
        pastStrength ||= stretch.dosed && ingredients.length > 0;
        stretch = openStretch(pastStrength && LOOSE_JOINERS.has(token ?? ""));
      } else if (token === "(" || token === "[") depth++;
      else if (token === ")" || token === "]") depth = Math.max(0, depth - 1);
      else if (isNumber(token)) stretch.dosed = stretch.closed = true;
      else {
        const match = this.#longestAt(tokens, at);
        if (match && isMeant(match, tokens, !stretch.begun && !stretch.remark)) {
          // The strength before this name was another drug's.
          unknownPart ||= depth === 0 && stretch.strange && stretch.dosed && !stretch.named;
          for (const name of match.ingredients) if (!ingredients.includes(name)) ingredients.push(name);
          stretch.named = true;
          stretch.generic ||= depth === 0 && match.generic;
          at = match.last;
        } else if (REMARK_WORDS.has(token)) stretch.closed = true;
        else if (depth === 0 && couldBeDrug(token)) {
          stretch.strange = true;
          stretch.strangeInName ||= !stretch.closed && token.length >= SHORTEST_GENERIC;
          stretch.secondDrug ||= (!stretch.closed || isNumber(tokens[at + 1])) && GENERIC_ENDING.test(token);
        }
        stretch.begun = true;
      }
    }
    // A vaccine's parts ("measles-mumps-rubella") are many, and no rule asks about any.
    const complete = !unknownPart || ingredients.every((name) => name === "vaccine");
    return { ingredients, identified: ingredients.length > 0 && complete };
  }

  #longestAt(tokens: readonly string[], first: number): Match | null {
    let match = null;
    let word = this.#words.get(tokens[first] ?? "");
    for (let last = first; word; word = word.next?.get(tokens[last] ?? "")) {
      const { ingredients, ambiguous = false, generic = false } = word;
      if (ingredients) match = { ingredients, ambiguous, generic, last };
      last = nextWord(tokens, last);
    }
    return match;
  }
}
