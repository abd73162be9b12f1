import { codings, object, string } from "./elements";

const RXNORM = /rxnorm\/?$|(^|:)2\.16\.840\.1\.113883\.6\.88$/i;

/** Other systems' codes are numbers too, and would be read as the wrong drug. */
export function rxNormCodes(concept: unknown): string[] {
  return codings(concept).flatMap(({ system, code }) => (code && RXNORM.test(system ?? "") ? code : []));
}

/** Every way that a CodeableConcept words itself, its text first. */
export function wordings(concept: unknown): string[] {
  const all = [
    string(concept),
    string(object(concept).text),
    ...codings(concept).map(({ display }) => display),
  ];
  // Text pasted from a page has no-break spaces.
  return [...new Set(all.flatMap((wording) => wording?.replace(/\s+/g, " ") ?? []))];
}
