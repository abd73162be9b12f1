import type { Ingredient } from "../classes";

/** Ingredients that share a class and tags. */
export interface Group extends Partial<Omit<Ingredient, "name">> {
  /** A line for each: `ingredient: synonym, brand`. Salts and forms ("XL", "Depot") need no entry. */
  readonly drugs: string;
}
