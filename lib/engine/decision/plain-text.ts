/**
 * Text that reads the same on the screen and in an EHR: one kind of line break, and no control character,
 * half of a surrogate pair or override of the writing direction.
 */
export function plainText(text: string): string {
  return text
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(/(?![\n\t])[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, "")
    .trim();
}
