import type { RxNormMixture } from "../engine/drugs/dictionary";
import { InputError } from "../engine/input-error";
import { readTable } from "./release";

/**
 * For each term type, the types that are one step nearer its ingredients (IN). The steps never loop.
 * A branded product goes by its generic twin, since one brand name may cover several mixtures.
 */
const STEPS = new Map<string, readonly string[]>(
  Object.entries({
    IN: [],
    PIN: ["IN"],
    MIN: ["IN", "PIN"],
    BN: ["IN"],
    SCDC: ["IN"],
    SCDF: ["IN"],
    SCDG: ["IN"],
    SCDFP: ["SCDF"],
    SCDGP: ["SCDG"],
    SCD: ["SCDC"],
    SBDC: ["SCDC"],
    SBDF: ["SCDF"],
    SBDFP: ["SBDF", "SCDFP"],
    SBDG: ["SCDG"],
    SBD: ["SCD", "SCDC"],
    GPCK: ["SCD"],
    BPCK: ["SCD", "SBD", "GPCK"],
  }),
);

const RELATIONS = new Set([
  "form_of",
  "has_part",
  "tradename_of",
  "has_ingredient",
  "consists_of",
  "contains",
]);

/** The placebo tablets of a contraceptive pack. */
const INERT = "inert ingredients";

interface Concept {
  readonly type: string;
  readonly name: string;
  readonly parts: Concept[];
}

/** Every code and brand of a release, by its ingredients, and how many codes could not be traced to any. */
export async function readMixtures(
  release: string,
): Promise<{ mixtures: RxNormMixture[]; untraced: number }> {
  const concepts = await readConcepts(release);
  const byIngredients = new Map<string, { ingredients: string[]; codes: string[]; brands: string[] }>();
  let untraced = 0;
  for (const [code, concept] of [...concepts].sort(([a], [b]) => Number(a) - Number(b))) {
    const ingredients = [...new Set(ingredientsOf(concept))].filter((name) => name !== INERT).sort();
    if (ingredients.length === 0) {
      untraced++;
      continue;
    }
    const key = ingredients.join("|");
    const mixture = byIngredients.get(key) ?? { ingredients, codes: [], brands: [] };
    byIngredients.set(key, mixture);
    mixture.codes.push(code);
    if (concept.type === "BN") mixture.brands.push(concept.name);
  }
  return { mixtures: [...byIngredients.values()], untraced };
}

async function readConcepts(release: string): Promise<Map<string, Concept>> {
  const concepts = new Map<string, Concept>();
  await readTable(release, "RXNCONSO.RRF", ({ 0: code = "", 11: source, 12: type = "", 14: name = "" }) => {
    if (source === "RXNORM" && STEPS.has(type) && /^\d+$/.test(code) && name !== "")
      concepts.set(code, { type, name: name.toLowerCase(), parts: [] });
  });
  let links = 0;
  // A row gives the relation that its second concept has to its first.
  await readTable(
    release,
    "RXNREL.RRF",
    ({ 0: first = "", 4: second = "", 7: relation = "", 10: source }) => {
      if (source !== "RXNORM" || !RELATIONS.has(relation)) return;
      const [whole, part] = [concepts.get(second), concepts.get(first)];
      if (!whole || !part || !STEPS.get(whole.type)?.includes(part.type)) return;
      whole.parts.push(part);
      links++;
    },
  );
  if (links === 0)
    throw new InputError(`${release} links no RxNorm product to an ingredient. Download the release again.`);
  return concepts;
}

/** None unless every part is traced: half a combination must not pass for the whole. */
function ingredientsOf({ type, name, parts }: Concept): string[] {
  if (type === "IN") return [name];
  const traced = parts.map(ingredientsOf);
  return traced.some((names) => names.length === 0) ? [] : traced.flat();
}
