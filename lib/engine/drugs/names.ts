import { AMBIGUOUS, CATCH_ALLS, FILLERS } from "./data/words";

export interface Identification {
  readonly ingredients: string[];
  /** False when nothing was recognized, or when a combination has a part that was not. */
  readonly identified: boolean;
}

/** A word, a number, a bracket, or a mark that can join the parts of a combination. */
const TOKEN = /[a-z]+|\d[\d.]*|[-/;,+&()[\]]/g;
const JOINERS = new Set(["-", "/", ";", ",", "+", "&", "and", "with"]);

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

  read(text: string): Identification {
    const tokens = tokenize(text);
    const ingredients: string[] = [];
    let unknownPart = false;
    let pastStrength = false;
    let depth = 0;
    // Of the stretch since the last joiner.
    let named = false;
    let strange = false;
    let dosed = false;

    for (let at = 0; at <= tokens.length; at++) {
      const token = tokens[at];
      if (token === undefined || (depth === 0 && JOINERS.has(token))) {
        // Past the first strength come remarks, unless they have a strength of their own.
        if (strange && !named && (dosed || !pastStrength)) unknownPart = true;
        pastStrength ||= dosed && ingredients.length > 0;
        named = strange = dosed = false;
      } else if (token === "(" || token === "[") depth++;
      else if (token === ")" || token === "]") depth = Math.max(0, depth - 1);
      else if (isNumber(token)) dosed = true;
      else {
        const match = this.#longestAt(tokens, at);
        const counts =
          match !== null &&
          tokens[match.last + (tokens[match.last + 1] === "-" ? 2 : 1)] !== "free" &&
          // An ambiguous name must open its stretch, and a salt's owner must not follow it.
          !(match.ambiguous && (named || strange || pastStrength || this.#isStrange(tokens[at + 1])));
        if (counts) {
          for (const name of match.ingredients) if (!ingredients.includes(name)) ingredients.push(name);
          named = true;
          at = match.last;
        } else if (depth === 0 && !named && this.#isStrange(token)) strange = true;
      }
    }
    const complete = !unknownPart || ingredients.every((name) => CATCH_ALLS.has(name));
    return { ingredients, identified: ingredients.length > 0 && complete };
  }

  /** Whether the token could be the name of a drug that the dictionary lacks. */
  #isStrange(token = ""): boolean {
    if (token.length < 4 || isNumber(token) || JOINERS.has(token) || FILLERS.has(token)) return false;
    return this.#words.get(token)?.ingredients === undefined;
  }

  #longestAt(tokens: readonly string[], first: number) {
    let match = null;
    let word = this.#words.get(tokens[first] ?? "");
    for (let last = first; word; word = word.next?.get(tokens[last] ?? "")) {
      const { ingredients, ambiguous = false } = word;
      if (ingredients) match = { ingredients, ambiguous, last };
      last += tokens[last + 1] === "-" ? 2 : 1;
    }
    return match;
  }
}
