import type { Ingredient } from "../classes";

/** Ingredients that share a class and tags. */
export interface Group extends Partial<Omit<Ingredient, "name">> {
  /** `ingredient: synonym, brand`, parted by lines or semicolons. Salts and forms ("XL") need no entry. */
  readonly drugs: string;
}
