import { ITEMS } from "../engine/instruments/definitions";
import type { Item } from "../engine/network/cohort";
import { wordKey } from "./column";

/** Words of one kind, from least to most. A scale takes some of them, in this order. */
const LADDERS = [
  "never|almost never|rarely|seldom|sometimes|fairly often|often|frequently|very often|almost always|always",
  "not at all|a little|a little bit|slightly|mildly|somewhat|moderately|quite a bit|a lot|very much|severely|extremely",
  "none|absent|minimal|slight|mild|moderate|moderately severe|severe|very severe|extreme",
  "none of the time|a little of the time|some of the time|most of the time|all of the time",
  "strongly disagree|disagree|neutral|neither agree nor disagree|agree|strongly agree",
].map((ladder) => ladder.split("|"));

const NUMBERED = /^(\d{1,2}) ?(?:[=:)]|[-–.] ) ?\p{L}/u;

/** The options in order, where the words show one: "0 - Never", an instrument's answers, or a common scale. */
export function orderedOptions(words: readonly string[]): Item["options"] | undefined {
  const numbers = words.map((word) => Number(NUMBERED.exec(word)?.[1]));
  if (!numbers.includes(NaN) && new Set(numbers).size === words.length)
    return words.map((label, at) => ({ value: numbers[at] ?? NaN, label })).sort((a, b) => a.value - b.value);

  const keys = words.map(wordKey);
  // A known scale keeps the steps that nobody chose.
  for (const { options } of ITEMS.values()) {
    if (keys.every((key) => options.some(({ label }) => wordKey(label) === key)))
      return options.map(({ value, label }) => ({ value, label }));
  }
  const ladder = LADDERS.find((steps) => keys.every((key) => steps.includes(key)));
  return (
    ladder &&
    words
      .toSorted((a, b) => ladder.indexOf(wordKey(a)) - ladder.indexOf(wordKey(b)))
      .map((label, value) => ({ value, label }))
  );
}
