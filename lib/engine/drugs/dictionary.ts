import type { Ingredient } from "./classes";
import { PSYCHOTROPICS } from "./data/psychotropics";

const INGREDIENTS = new Map<string, Ingredient>();
const NAMES = new Map<string, string>();
for (const { drugs, modelClass = null, psychotropic = false, tags = [] } of PSYCHOTROPICS) {
  for (const line of drugs.trim().split("\n")) {
    const [name = "", ...aliases] = line.trim().split(/[:,] /);
    INGREDIENTS.set(name, { name, modelClass, psychotropic, tags });
    for (const alias of [name, ...aliases]) NAMES.set(alias, name);
  }
}

export function ingredient(name: string): Ingredient | undefined {
  return INGREDIENTS.get(name);
}

export function identifyDrug({ text = "" }: { codes?: readonly string[]; text?: string }): {
  ingredients: string[];
  identified: boolean;
} {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  const names = words.flatMap(
    (word, at) => NAMES.get(`${word} ${words[at + 1] ?? ""}`) ?? NAMES.get(word) ?? [],
  );
  return { ingredients: [...new Set(names)], identified: names.length > 0 };
}
