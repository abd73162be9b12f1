import type { Tag } from "./classes";
import { identifyDrug, type DrugCodes } from "./dictionary";
import type { Identification } from "./names";

const FAMILIES: readonly (readonly [Tag, RegExp])[] = [
  ["ssri", /\b(ssri|(selective )?serotonin re-?uptake inhibitor)s?\b/],
  ["snri", /\b(snri|nor(epinephrine|adrenaline) re-?uptake inhibitor)s?\b/],
  ["tca", /\b(tca|t(ri|etra)cyclic)s?\b/],
  ["maoi", /\b(maoi|mao inhibitor|monoamine oxidase inhibitor)s?\b/],
  ["antidepressant", /\banti-?depressants?\b/],
  ["typical-antipsychotic", /\b(phenothiazine|butyrophenone|thioxanthene|typical anti-?psychotic)s?\b/],
  ["atypical-antipsychotic", /\batypical anti-?psychotics?\b/],
  ["antipsychotic", /\b(anti-?psychotic|neuroleptic)s?\b/],
  ["anticonvulsant", /\banti-?(convulsant|epileptic)s?\b/],
  ["benzodiazepine", /\bbenzo(diazepine)?s?\b/],
  ["z-drug", /\bz[- ]drugs?\b/],
  ["barbiturate", /\bbarbiturates?\b/],
  ["opioid", /\b(opioid|opiate|narcotic)s?\b/],
  ["stimulant", /\b(stimulants?|amphetamines)\b/],
  ["nsaid", /\b(nsaids?|non-?steroidal)\b/],
  ["ace-inhibitor", /\b(ace|angiotensin.converting.enzyme) inhibitors?\b/],
  ["arb", /\b(arb|angiotensin (ii )?receptor (blocker|antagonist))s?\b/],
  ["thiazide", /\bthiazides?\b/],
];

/** "Tricyclic antidepressants" names the tricyclics, not every antidepressant. */
const NARROWER: Partial<Record<Tag, readonly Tag[]>> = {
  antidepressant: ["ssri", "snri", "tca", "maoi"],
  antipsychotic: ["typical-antipsychotic", "atypical-antipsychotic"],
};

const UNRELATED = new RegExp(
  `\\b(${`
    penicillin sulfa sulpha sulfonamide cephalosporin macrolide quinolone fluoroquinolone tetracycline
    aminoglycoside antibiotic statin salicylate corticosteroid steroid beta.blocker anesthetic contrast iodine
    iodinated dye latex rubber adhesive tape nickel metal wool perfume fragrance
    pollen grass ragweed weed tree mold mould dust mite dander animal cat dog horse feather cockroach
    seasonal environmental hay bee wasp hornet insect venom sting ivy
    food peanut nut walnut almond cashew pecan hazelnut egg milk dairy lactose soy soya soybean wheat gluten corn
    sesame fish shellfish seafood shrimp crab lobster fruit strawberry strawberries banana kiwi avocado apple
    peach pineapple mango citrus coconut tomato mushroom chocolate pork beef gelatin sulfite`
    .trim()
    .replace(/\s+/g, "|")})(e?s)?\\b`,
);

export interface Allergen extends Identification {
  readonly families: readonly Tag[];
}

/** What an allergy's wording names: drugs, families of drugs, or things that no rule asks about. */
export function identifyAllergen(text: string, drugCodes?: DrugCodes): Allergen {
  const parts = text
    .toLowerCase()
    .split(/[,;/&+]|\b(?:and|or)\b(?! (?:related|derivatives|nor[ea]))/)
    .filter((part) => part.trim());
  const families = parts.map(familiesIn);
  // A gloss in brackets, such as "(contains lactose)", excuses no unknown drug.
  const known = (part: string, at: number) =>
    families[at]?.length !== 0 ||
    identifyDrug({ text: part }, drugCodes).identified ||
    UNRELATED.test(part.split("(")[0] ?? "");
  return {
    ingredients: identifyDrug({ text: withoutFamilies(text.toLowerCase()) }, drugCodes).ingredients,
    families: [...new Set(families.flat())],
    identified: parts.length > 0 && parts.every(known),
  };
}

/** "Norepinephrine reuptake inhibitors" is no allergy to norepinephrine. */
function withoutFamilies(text: string): string {
  return FAMILIES.reduce((rest, [, pattern]) => rest.replace(pattern, ""), text);
}

function familiesIn(text: string): Tag[] {
  const tags = FAMILIES.filter(([, pattern]) => pattern.test(text)).map(([tag]) => tag);
  return tags.filter((tag) => !NARROWER[tag]?.some((narrower) => tags.includes(narrower)));
}
