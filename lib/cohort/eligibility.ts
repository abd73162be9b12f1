import type { Cohort, Population } from "../engine/network/cohort";
import type { Schema } from "./schema";

const ADULT_AGE = 18;

/**
 * Unless a site says otherwise, a model is confidential and serves only the ages that it has seen. One that has
 * seen no ages serves adults.
 */
export function populationOf(stated: Schema["population"] = {}, ages: Float32Array | undefined): Population {
  const known = ages?.filter((age) => !Number.isNaN(age));
  const {
    description = "people in this site's cohort",
    minAge = known ? Math.floor(known.reduce((a, b) => Math.min(a, b))) : ADULT_AGE,
    maxAge = known ? Math.floor(known.reduce((a, b) => Math.max(a, b))) : null,
    outcome = "taking",
  } = stated;
  return { description, minAge, maxAge, outcome, public: stated.public ?? false };
}

/** Leaves out the people whose age is known to be outside the cohort's population. */
export function keepEligible(cohort: Cohort, ages: Float32Array): Cohort {
  const { minAge, maxAge } = cohort.population;
  const isOutside = (age: number) => age < (minAge ?? 0) || Math.floor(age) > (maxAge ?? Infinity);
  if (!ages.some(isOutside)) return cohort;

  const kept = (_: unknown, person: number) => !isOutside(ages[person] ?? NaN);
  const keepEach = <T extends Partial<Record<string, Float32Array>>>(columns: T) =>
    Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values?.filter(kept)])) as T;
  return {
    population: cohort.population,
    items: cohort.items,
    ids: cohort.ids.filter(kept),
    columns: cohort.columns.map((values) => values.filter(kept)),
    totals: keepEach(cohort.totals),
    classes: cohort.classes && keepEach(cohort.classes),
    drugs: cohort.drugs?.filter(kept) ?? null,
    diagnoses: keepEach(cohort.diagnoses),
    race: cohort.race?.filter(kept) ?? null,
    weights: cohort.weights?.filter(kept) ?? null,
  };
}
