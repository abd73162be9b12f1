import { basename, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { ingredient, inOurWords } from "../lib/engine/drugs/dictionary";
import { writeCodeFile } from "../lib/rxnorm/code-file";
import { readMixtures } from "../lib/rxnorm/mixtures";
import { checkOutput } from "./output-path";

export async function run(release: string, { out }: { out: string }): Promise<void> {
  await checkOutput(out, [release]);
  const { mixtures, untraced } = await readMixtures(release);
  await writeFileAtomic(out, writeCodeFile(basename(resolve(release)), mixtures));

  const codes = mixtures.flatMap((mixture) => mixture.codes).length;
  const brands = mixtures.flatMap((mixture) => mixture.brands).length;
  const unlisted = mixtures
    .filter(({ ingredients }) => !ingredients.flatMap(inOurWords).every(ingredient))
    .flatMap((mixture) => mixture.codes).length;
  console.log(`Wrote ${out}. Pass it to serve or assess as --drug-codes.`);
  console.log(`  Codes: ${codes}`);
  console.log(`  Codes with an ingredient that the dictionary lacks, shown as not identified: ${unlisted}`);
  console.log(`  Codes left out, with no active ingredient in the release: ${untraced}`);
  console.log(`  Brand names: ${brands}`);
}
