import type { Sitting } from "../chart";
import { SELF_HARM_PRESENT } from "./definitions";
import type { Instrument, Score } from "./instrument";
import { possibleTotals, totalOfItems } from "./total";

type Answers = Sitting["answers"];
type SelfHarm = Score["selfHarm"];

/** `answers` and `stated` are within their ranges. */
export function readSelfHarm(instrument: Instrument, answers: Answers, stated: number | null): SelfHarm {
  if (instrument.id === "cssrs") return readColumbia(instrument, answers);
  const item = instrument.items.find(({ selfHarm }) => selfHarm);
  if (item === undefined) return { kind: "not-asked" };

  const name = instrument.id === "epds" ? "EPDS item 10" : "PHQ-9 item 9";
  const answer = answers[item.id];
  const present = answers[SELF_HARM_PRESENT.id];
  if (answer) return { kind: "positive", evidence: `${name} scored ${answer}` };
  if (present) {
    // Alone, it may have come from a form that is not this instrument.
    const isAlone = stated === null && Object.keys(answers).length === 1;
    return { kind: "positive", evidence: `${isAlone ? "Thoughts of self-harm" : name} recorded as present` };
  }

  if (stated !== null) {
    const beyondAllOthers = stated > instrument.max - (item.options.length - 1);
    // A source that prorates also states more than its answered items add up to.
    const beyondTheAnswers =
      answer === undefined &&
      stated > possibleTotals(instrument, { ...answers, [item.id]: 0 }).most &&
      stated !== totalOfItems(instrument, answers).total;
    if (beyondAllOthers || beyondTheAnswers) {
      const evidence = `${name} is implied positive: the other items cannot reach the stated total of ${stated}`;
      return { kind: "positive", evidence };
    }
  }
  return { kind: answer === 0 || present === 0 ? "negative" : "unknown" };
}

function readColumbia({ items }: Instrument, answers: Answers): SelfHarm {
  const denied = answers["cssrs.wishDead"] === 0 && answers["cssrs.thoughts"] === 0;
  const findings = items.flatMap(({ id, label, options }) => {
    const answer = answers[id];
    // On the scale "low" means ideation, but sites also chart it for a patient who denied any.
    if (!answer || (id === "cssrs.risk" && answer === 1 && denied)) return [];
    return `${label}: ${options[answer]?.label ?? answer}`.toLowerCase();
  });
  if (findings.length > 0) return { kind: "positive", evidence: `C-SSRS ${findings.join("; ")}` };
  const negative = denied || answers["cssrs.screen"] === 0 || answers["cssrs.risk"] === 0;
  return { kind: negative ? "negative" : "unknown" };
}
