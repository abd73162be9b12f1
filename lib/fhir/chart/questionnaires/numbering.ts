import { INSTRUMENTS } from "../../../engine/instruments/definitions";
import { familyOf, type Target } from "./targets";
import { itemNumbered, type Numbered } from "./wording";

export interface Sibling {
  /** By its code or wording. */
  readonly target: Target | null;
  readonly numbered: Numbered | null;
  /** It has a text of its own, which is not the standard wording. */
  readonly worded: boolean;
}

/**
 * The targets of the questions in one group, with item numbers filling in for missing codes and wording.
 * A number is the weakest evidence, so any sign that the form counts differently voids them all.
 */
export function withNumbering(siblings: readonly Sibling[]): (Target | null)[] {
  const firstNumbers = new Map<string, number | null>();
  return siblings.map(({ target, numbered, worded }) => {
    if (target !== null || numbered === null) return target;
    const key = `${numbered.edition.instrument} ${String(worded)}`;
    if (!firstNumbers.has(key)) firstNumbers.set(key, firstNumber(siblings, numbered, worded));
    const first = firstNumbers.get(key) ?? null;
    return first === null ? null : itemNumbered({ ...numbered, number: numbered.number + 1 - first });
  });
}

export interface Claim {
  readonly target: Target | null;
  /** How many questions of its group were recognized by number. Infinite for a code or wording. */
  readonly support: number;
}

/** A number yields to better evidence for its item elsewhere in the form: "2" may be the section after "1.2". */
export function withoutWeakClaims<T extends Claim>(claims: readonly T[]): T[] {
  const itemOf = ({ target }: Claim) => (target?.kind === "item" ? target.item : null);
  const best = new Map<unknown, number>();
  for (const claim of claims) best.set(itemOf(claim), Math.max(claim.support, best.get(itemOf(claim)) ?? 0));
  return claims.map((claim) =>
    itemOf(claim) !== null && claim.support < (best.get(itemOf(claim)) ?? 0)
      ? { ...claim, target: null }
      : claim,
  );
}

/** The number that this form gives the first item, or `null` when its numbers cannot be trusted. */
function firstNumber(siblings: readonly Sibling[], { edition }: Numbered, worded: boolean): number | null {
  const { id, items, maxMissing } = INSTRUMENTS[edition.instrument];
  const peers = siblings.flatMap(({ target, numbered }) =>
    numbered?.edition.instrument === id ? { target, number: numbered.number } : [],
  );
  const numbers = new Set(peers.map(({ number }) => number));
  if (numbers.size < peers.length) return null;
  // A few numbered questions in other words are more likely a form's extras than a translation.
  if (worded && numbers.size * 2 <= items.length) return null;
  // A screen that goes on to the long form's length is not the screen alone.
  if (familyOf(id).id !== id && numbers.size >= familyOf(id).items.length) return null;
  // The trauma question is number 1 on some forms and has no number on others.
  if (id === "pcptsd5" && numbers.has(items.length + 1)) return null;

  const countsFromZero = numbers.has(0) && id !== "pcptsd5";
  const wholeFromZero = maxMissing !== null && numbers.has(items.length - 1) && !numbers.has(items.length);
  if (countsFromZero && !wholeFromZero) return null;
  const first = countsFromZero ? 0 : 1;

  const contradicted = peers.some(({ target, number }) => {
    const expected = itemNumbered({ edition, number: number + 1 - first });
    if (target === null || expected?.kind !== "item" || !items.includes(expected.item)) return false;
    return target.kind === "total" || target.item !== expected.item;
  });
  return contradicted ? null : first;
}
