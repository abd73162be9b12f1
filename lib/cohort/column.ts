import { isMissing } from "./missing";
import type { NumberReader } from "./numbers";

/** Past this many different words a column is free text, and the rest are not kept. */
export const MAX_WORDS = 254;

const FIRST_CAPACITY = 1024;
const ZERO = "0".charCodeAt(0);

/** Words are compared without regard to letter case, spacing, Unicode form or a closing period. */
export function wordKey(text: string): string {
  const spaced = text.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
  return spaced.replace(/(?<=\p{L})\.$/u, "");
}

/** One column's cells, held compactly: each is a number, one of a few words, or missing. */
export class Column {
  /** Each different word, as it was first written. */
  readonly words: string[] = [];
  private length = 0;
  private values = new Float32Array(FIRST_CAPACITY);
  /** For each cell, 0 or one more than its place in `words`. */
  private wordCodes = new Uint8Array(FIRST_CAPACITY);
  /** By `wordKey`, and by each spelling met so far. */
  private readonly codes = new Map<string, number>();
  private readonly missingNumbers: readonly number[];

  constructor(
    readonly name: string,
    private readonly reader: NumberReader,
    missing: readonly (string | number)[],
  ) {
    this.missingNumbers = missing.filter((code) => code !== "").map(Number);
    for (const code of missing) this.codes.set(wordKey(String(code)), 0);
  }

  push(cell: string, row: number): void {
    if (this.length === this.values.length) this.grow();
    // Nearly every cell of a questionnaire is one digit.
    const digit = cell.length === 1 ? cell.charCodeAt(0) - ZERO : -1;
    let value = digit >= 0 && digit <= 9 ? digit : NaN;
    if (Number.isNaN(value) && cell !== "") {
      const known = this.codes.get(cell);
      if (known === undefined) value = this.reader.read(cell.trim(), this.name, row);
      if (Number.isNaN(value)) this.wordCodes[this.length] = known ?? this.learn(cell);
    }
    this.values[this.length++] =
      this.missingNumbers.length > 0 && this.missingNumbers.includes(value) ? NaN : value;
  }

  /** NaN where the cell is missing or a word. */
  get numbers(): Float32Array {
    return this.values.subarray(0, this.length);
  }

  /** The place in `words` of a person's cell, or -1. */
  wordAt(person: number): number {
    return (this.wordCodes[person] ?? 0) - 1;
  }

  private learn(cell: string): number {
    const key = wordKey(cell);
    let code = this.codes.get(key) ?? (isMissing(cell) ? 0 : undefined);
    if (this.words.length > MAX_WORDS) return code ?? this.words.length;
    code ??= this.words.push(cell.trim().replace(/\s+/g, " "));
    this.codes.set(key, code).set(cell, code);
    return code;
  }

  private grow(): void {
    const { values, wordCodes } = this;
    this.values = new Float32Array(2 * values.length);
    this.values.set(values);
    this.wordCodes = new Uint8Array(2 * values.length);
    if (this.words.length > 0) this.wordCodes.set(wordCodes);
  }
}
