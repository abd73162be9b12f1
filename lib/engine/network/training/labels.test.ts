import { expect, it } from "vitest";
import { item } from "../testing/simulate";
import { distinctLabels } from "./labels";
import { midSentence } from "./marker";

const raised = (label, lift, rise = lift) => ({ item: item(label), raised: true, lift, rise });
const portrait = (burden, markers = [], rest = {}) => ({ burden, markers, age: null, sex: null, ...rest });
const aged = (group) => ({ age: { group, cohort: 45 } });
const common = ["Low mood", "Fatigue", "Worry", "Guilt"].map((label, i) => raised(label, 2, 0.6 - i / 10));

it.each([
  [[portrait(1, [raised("Low mood", 1.2), raised("PTSD symptoms", 1)])], ["Low mood and PTSD symptoms"]],
  [[portrait(-0.1, [raised("Fatigue", 0.5)])], ["Few symptoms, mostly fatigue"]],
  [[portrait(2, [...common, raised("Slowed", 2.5, 0.2)])], ["Many symptoms, notably low mood and fatigue"]],
  [[portrait(2, [...common, raised("Self-harm", 6, 0.2)])], ["Many symptoms, notably self-harm"]],
  [
    [portrait(1, [raised("phq.psychomotor", 1.2), raised("Cannabis, ever", 1)])],
    ["Psychomotor change and cannabis (ever)"],
  ],
  [[portrait(0.2, [{ ...raised("Self-harm", 1), raised: false }])], ["Mixed symptoms"]],
  [
    [portrait(-0.5, [], aged(30)), portrait(-0.4, [], aged(70))],
    ["Few symptoms, younger", "Few symptoms, older"],
  ],
  [
    [portrait(-0.8), portrait(-0.3), portrait(-0.2)],
    ["Fewest symptoms", "Few symptoms (1)", "Few symptoms (2)"],
  ],
])("labels groups %#", (portraits, labels) => {
  expect(distinctLabels(portraits)).toEqual(labels);
});

it.each([
  ["A little", "a little"],
  ["Several days", "several days"],
  ["I feel sad", "I feel sad"],
  ["ADHD", "ADHD"],
])("writes %s inside a sentence", (label, expected) => {
  expect(midSentence(label)).toBe(expected);
});
