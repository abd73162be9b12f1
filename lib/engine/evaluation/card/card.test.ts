import { expect, it } from "vitest";
import { evaluate } from "../evaluate";
import { decimal } from "../tables";
import { cohort, model, OPTIONS } from "../testing/study";
import { cardOf } from "./card";
import { markdownOf } from "./markdown";

const evaluation = evaluate(cohort, model, OPTIONS);
const textOf = (given) => markdownOf(cardOf(model, given), "plots").text;
const blocksOf = (given, name) =>
  cardOf(model, given)
    .sections.flatMap(({ attributes }) => attributes)
    .find((each) => each.name === name).blocks;

it.each([evaluation, null])("has the 31 attributes in their nine groups %#", (given) => {
  expect(cardOf(model, given).sections.map(({ attributes }) => attributes.length)).toEqual([
    4, 4, 2, 4, 2, 4, 5, 4, 2,
  ]);
  expect(textOf(given)).toContain("Regulatory status not determined");
  expect(textOf(given)).not.toMatch(/NaN|undefined|null/);
});

it("takes its figures from the evaluation, and says how the paper's methods ran", () => {
  const { value, low, high } = evaluation.answerSets[0].groups[0].methods.hybrid.aurocAny;
  expect(textOf(evaluation)).toContain(`| ${decimal(value)} (${decimal(low)} to ${decimal(high)}) |`);
  expect(textOf(evaluation)).toContain("ran on the model's own symptom cells");
});

it("never shows another model's evaluation", () => {
  expect(textOf({ ...evaluation, model: "another" })).toBe(textOf(null));
  expect(blocksOf(null, "Internal validity")).toEqual(["Not done."]);
});

it("claims external validation only for an external cohort", () => {
  const external = { ...evaluation, cohort: { ...evaluation.cohort, external: true } };
  expect(blocksOf(evaluation, "External validity")).toEqual(["Not done."]);
  expect(blocksOf(external, "Internal validity")).toEqual(["Not done."]);
  expect(blocksOf(external, "External validity")).toEqual(blocksOf(evaluation, "Internal validity"));
});

it("keeps a cohort's words as text, and hides a small group's size", () => {
  expect(textOf(evaluation)).toContain(String.raw`| Race: \<b\>Rare\</b\> \| \[x\](y) | under 11 |`);
});
