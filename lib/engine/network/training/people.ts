import { DRUG_CLASSES } from "../../drugs/classes";
import { emptyMatrix, type Matrix, range } from "../../math/matrix";
import { sample } from "../../math/random";
import type { Cohort, Item } from "../cohort";
import { addCounts, type Counts, noCounts } from "../counts";
import { encode } from "../encode";
import type { Feature } from "../model";
import { type Total, totalsOf, valueReader, type Values } from "../variables";

/** Enough people to fix a mean, a scale or a quantile. */
const SAMPLE = 20_000;

/** A cohort as training reads it. */
export class People {
  readonly items: readonly Item[];
  readonly totals: readonly Total[];
  readonly count: number;
  /** Each variable's column, as serving would read it. */
  readonly columns: readonly Float32Array[];
  /** One person's `Counts`: all zero where any class is unknown. */
  readonly counts: readonly Counts[];
  private readonly some: readonly Values[];

  /** Takes the cohort's `rows` only. */
  constructor(cohort: Cohort, rows: readonly number[]) {
    const read = valueReader(cohort.items);
    this.items = cohort.items;
    this.totals = totalsOf(cohort.items);
    this.count = rows.length;
    this.columns = range(this.items.length + this.totals.length).map(() => new Float32Array(rows.length));
    rows.forEach((row, person) => {
      const values = read.ofRow(cohort, row);
      for (let variable = 0; variable < values.length; variable++)
        this.columns[variable]![person] = values[variable]!;
    });
    this.counts = rows.map((row) => {
      const classes = DRUG_CLASSES.map((name) => cohort.classes?.[name][row] ?? NaN);
      return classes.includes(NaN) ? noCounts() : [1, Math.max(...classes), ...classes];
    });
    this.some = sample(range(this.count), SAMPLE).map((person) => this.valuesOf(person));
  }

  valuesOf(person: number, values: Values = new Float64Array(this.columns.length)): Values {
    for (let variable = 0; variable < values.length; variable++)
      values[variable] = this.columns[variable]![person]!;
    return values;
  }

  countsOf(people: readonly number[]): number[] {
    const total = noCounts();
    for (const person of people) addCounts(total, this.counts[person]!);
    return total;
  }

  /** The known values of a variable, in rising order. */
  sorted(variable: number): Float32Array {
    return this.columns[variable]!.filter((value) => !Number.isNaN(value)).sort();
  }

  /** Sets each feature's mean and scale. One that never varies encodes as 0. */
  standardized<F extends Feature>(features: readonly F[]): F[] {
    const rescale = (list: readonly F[], products: boolean) => {
      const [counts, sums, squares] = range(3).map(() => new Float64Array(list.length));
      const point = new Float64Array(list.length);
      for (const values of this.some) {
        encode(values, list, point);
        for (let j = 0; j < point.length; j++) {
          if (Number.isNaN(point[j])) continue;
          counts![j]!++;
          sums![j]! += point[j]!;
          squares![j]! += point[j]! ** 2;
        }
      }
      return list.map((feature, j) => {
        if ((feature.kind === "product") !== products) return feature;
        const mean = sums![j]! / counts![j]! || 0;
        const variance = squares![j]! / counts![j]! - mean ** 2;
        return { ...feature, mean: precise(mean), scale: variance > 1e-9 ? precise(Math.sqrt(variance)) : 1 };
      });
    };
    // A product is of standardized features, so those come first.
    return rescale(rescale(features, false), true);
  }

  encoded(features: readonly Feature[], people: readonly number[]): Matrix {
    const matrix = emptyMatrix(people.length, features.length);
    const values = new Float64Array(this.columns.length);
    const point = new Float64Array(features.length);
    people.forEach((person, row) => {
      matrix.data.set(encode(this.valuesOf(person, values), features, point), row * matrix.width);
    });
    return matrix;
  }
}

/** Six significant digits: all that single precision holds. */
export function precise(value: number): number {
  return Number(value.toPrecision(6));
}

/** Rounding keeps the file small. Adding 0 turns -0, which JSON cannot hold, into 0. */
export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals)) + 0;
}
