import { sum } from "../math/matrix";
import type { Values } from "../network/variables";

export interface Variable {
  readonly index: number;
  readonly isNumber: boolean;
}

/** The most combinations of answers that share one look-up. */
const PACK = 256;

/**
 * People in the paper's encoding: each answer one-hot, each feature standard-scaled. A missing answer lights none of
 * its item's features, and a missing number is the mean.
 *
 * A squared distance is a sum over items, and an item has few answers. So a few items' answers are packed into
 * one code, and a distance takes one look-up for each pack, not a subtraction for each feature.
 */
export class OneHotSpace {
  readonly size: number;
  private readonly columns: readonly Column[];
  private readonly packs: Column[][] = [];
  /** For each person and pack, a place in `table`. */
  private readonly codes: Uint32Array;
  private readonly table: Float64Array;

  constructor(people: readonly Values[], variables: readonly Variable[]) {
    this.size = people.length;
    this.columns = variables.map((variable) => columnOf(people, variable));
    for (const column of this.columns) {
      const open = this.packs.find((pack) => combinations([...pack, column]) <= PACK);
      if (open) open.push(column);
      else this.packs.push([column]);
    }
    this.codes = new Uint32Array(this.size * this.packs.length);
    let start = 0;
    this.packs.forEach((pack, p) => {
      for (let person = 0; person < this.size; person++) {
        const code = pack.reduceRight((code, { levels, levelOf }) => code * levels + levelOf[person]!, 0);
        this.codes[person * this.packs.length + p] = start + code;
      }
      start += combinations(pack);
    });
    this.table = new Float64Array(start);
  }

  pointOf(values: Values): Point {
    return this.columns.map(({ index, features }) => features(values[index]!));
  }

  meanOf(people: readonly number[]): Point {
    return this.columns.map(({ levelOf, width, vectors }) => {
      const mean = new Array<number>(width).fill(0);
      for (const person of people) {
        for (let j = 0, at = levelOf[person]! * width; j < width; j++) mean[j]! += vectors[at + j]!;
      }
      return mean.map((total) => total / people.length);
    });
  }

  /** Sets the point that `distanceTo` measures from. */
  measureFrom(point: Point): void {
    const { table } = this;
    let start = 0;
    for (const pack of this.packs) {
      let filled = 1;
      table[start] = 0;
      for (const column of pack) {
        const { levels, width, vectors } = column;
        const own = point[this.columns.indexOf(column)]!;
        // Downward, because the first level's entries overwrite those that the others are built from.
        for (let level = levels - 1; level >= 0; level--) {
          let gap = 0;
          for (let j = 0; j < width; j++) gap += (vectors[level * width + j]! - own[j]!) ** 2;
          for (let i = 0; i < filled; i++) table[start + level * filled + i] = table[start + i]! + gap;
        }
        filled *= levels;
      }
      start += filled;
    }
  }

  /** The squared distance, or as much of it as shows that it is over `limit`. */
  distanceTo(person: number, limit = Infinity): number {
    const { table, codes } = this;
    const end = (person + 1) * this.packs.length;
    let total = 0;
    for (let at = end - this.packs.length; at < end && total <= limit; at++) total += table[codes[at]!]!;
    return total;
  }
}

/** The features of each variable. */
export type Point = readonly (readonly number[])[];

type Column = ReturnType<typeof columnOf>;

function combinations(pack: readonly Column[]): number {
  return pack.reduce((product, { levels }) => product * levels, 1);
}

function columnOf(people: readonly Values[], { index, isNumber }: Variable) {
  const counts = new Map<number, number>();
  for (const values of people) counts.set(values[index]!, (counts.get(values[index]!) ?? 0) + 1);
  const levels = [...Float64Array.from(counts.keys()).sort()];
  const known = levels.filter(Number.isFinite).map((value) => ({ value, count: counts.get(value)! }));
  const features = isNumber ? scaledNumber(known, people.length) : scaledOneHot(known, people.length);
  const places = new Map(levels.map((value, level) => [value, level]));
  return {
    index,
    features,
    levels: levels.length,
    width: features(NaN).length,
    vectors: Float64Array.from(levels.flatMap(features)),
    levelOf: Uint32Array.from(people, (values) => places.get(values[index]!)!),
  };
}

type Frequencies = readonly { readonly value: number; readonly count: number }[];

function scaledNumber(known: Frequencies, people: number): (value: number) => number[] {
  if (known.length < 2) return () => [];
  const mean = sum(known.map(({ value, count }) => value * count)) / sum(known.map(({ count }) => count));
  const scale = Math.sqrt(sum(known.map(({ value, count }) => count * (value - mean) ** 2)) / people);
  return (value) => [(value - mean) / scale || 0];
}

function scaledOneHot(known: Frequencies, people: number): (value: number) => number[] {
  const varying = known.filter(({ count }) => count < people);
  return (answer) =>
    varying.map(({ value, count }) => (value === answer ? people / Math.sqrt(count * (people - count)) : 0));
}
