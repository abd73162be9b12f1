import { ingredient } from "./dictionary";

const PATCH = /\b(patch|transdermal|film|system)\b|\/ ?(24 ?)?h(ou)?r?\b/i;
const INTERNAL =
  /\b(oral|mouth|tab(let)?s?|cap(sule|let)?s?|liqui|rectal|nasal|vaginal|inject\w*|intra\w+)\b/i;
const LOCAL =
  /\b(topical(ly)?|cutaneous|external|cream|ointment|gel|lotion|shampoo|ophthalmic|otic|eyes?|ears?)\b/i;
const LOCAL_PATCHES = new Set([
  "lidocaine",
  "diclofenac",
  "capsaicin",
  "menthol",
  "camphor",
  "methyl salicylate",
]);

/** Whether a product acts only where it is applied, from the words for its name, form and route. */
export function isTopical(ingredients: readonly string[], wordings: readonly string[]): boolean {
  const words = wordings.join(" ");
  if (INTERNAL.test(words)) return false;
  if (PATCH.test(words))
    return ingredients.length > 0 && ingredients.every((name) => LOCAL_PATCHES.has(name));
  // Charts give "topical" as the route of a fentanyl or selegiline patch, and Diastat is a gel.
  return ingredients.some(reachesTheBrain) ? /\b(cream|ointment)\b/i.test(words) : LOCAL.test(words);
}

function reachesTheBrain(name: string): boolean {
  const drug = ingredient(name);
  // Doxepin has a cream for itching, and no patch.
  return drug !== undefined && name !== "doxepin" && (drug.psychotropic || drug.tags.includes("opioid"));
}
