import { AMBIGUOUS, FILLERS } from "./data/words";

export interface Identification {
  readonly ingredients: string[];
  /** False when nothing was recognized, or when a combination has a part that was not. */
  readonly identified: boolean;
}

/** A word, a number, a bracket, or a mark that can join the parts of a combination. */
const TOKEN = /[a-z]+|\d+(?:\.\d+)?|[-–/;,+&#()[\]]/g;
/** After a strength, these may open a remark ("50 mg - take with food") and not another part. */
const LOOSE_JOINERS = new Set(["-", "–", ";", ",", "with", "in"]);
const JOINERS = new Set([...LOOSE_JOINERS, "/", "+", "&", "and"]);

/** A tree of words, so that the longest name wins: "tylenol pm" over "tylenol". */
interface Word {
  ingredients?: readonly string[];
  next?: Map<string, Word>;
  ambiguous?: boolean;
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
  readonly last: number;
}

function openStretch(remark: boolean) {
  return { remark, begun: false, named: false, strange: false, dosed: false };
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

  add(name: string, ingredients: readonly string[]): void {
    let word: Word = { next: this.#words };
    for (const token of tokenize(name)) {
      const next = (word.next ??= new Map<string, Word>());
      word = next.get(token) ?? {};
      next.set(token, word);
    }
    if (word.ingredients) throw new Error(`The drug dictionary lists "${name}" twice.`);
    word.ingredients = ingredients;
    word.ambiguous = AMBIGUOUS.has(name);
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
        unknownPart ||= stretch.strange && !stretch.named && (stretch.dosed || !stretch.remark);
        pastStrength ||= stretch.dosed && ingredients.length > 0;
        stretch = openStretch(pastStrength && LOOSE_JOINERS.has(token ?? ""));
      } else if (token === "(" || token === "[") depth++;
      else if (token === ")" || token === "]") depth = Math.max(0, depth - 1);
      else if (isNumber(token)) stretch.dosed = true;
      else {
        const match = this.#longestAt(tokens, at);
        if (match && isMeant(match, tokens, !stretch.begun && !stretch.remark)) {
          // The strength before this name was another drug's.
          unknownPart ||= depth === 0 && stretch.strange && stretch.dosed && !stretch.named;
          for (const name of match.ingredients) if (!ingredients.includes(name)) ingredients.push(name);
          stretch.named = true;
          at = match.last;
        } else stretch.strange ||= depth === 0 && couldBeDrug(token);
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
      const { ingredients, ambiguous = false } = word;
      if (ingredients) match = { ingredients, ambiguous, last };
      last = nextWord(tokens, last);
    }
    return match;
  }
}
