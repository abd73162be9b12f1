import { expect, it } from "vitest";
import { assess } from "../../engine/assess";
import { ago, model, TODAY } from "../../engine/testing/charts";
import { readChart } from "./read-chart";

const assessed = (...resources) => assess(readChart(resources), model, TODAY);
const rule = (id, ...resources) => assessed(...resources).safety.find((each) => each.rule === id);
const asq = (valueBoolean) => ({
  resourceType: "QuestionnaireResponse",
  status: "completed",
  questionnaire: "Questionnaire/asq",
  authored: ago(1),
  item: [
    {
      linkId: "5",
      text: "Are you having thoughts of killing yourself right now?",
      answer: [{ valueBoolean }],
    },
  ],
});

it("hears a yes to a suicide question on a form that it does not score", () => {
  expect(rule("S1", asq(true))).toMatchObject({
    kind: "fired",
    findings: [{ evidence: "Thoughts of self-harm recorded as present (Jun 14, 2026)" }],
  });
  expect(rule("S1", asq(false)).kind).toBe("could-not-check");
});

it("reads an ICD-10 code that names no system, and shows it as written", () => {
  const condition = { resourceType: "Condition", code: { coding: [{ code: "F20.9" }] } };
  expect(rule("S19", condition)).toMatchObject({ kind: "fired", findings: [{ evidence: "F20.9" }] });
});

it("heeds a saved notice that records were withheld", () => {
  const notice = (code) => ({
    resourceType: "OperationOutcome",
    issue: [{ severity: "warning", code: "processing", details: { coding: [{ code }] } }],
  });
  expect(rule("S19", notice("4119")).kind).toBe("could-not-check");
  expect(rule("S19", notice("4101")).kind).toBe("not-fired");
});
