import { assess, type Assessment } from "./assess";
import { listMedications, mayBeTaking } from "./assessment/medications";
import type { Chart, MedicationRecord } from "./chart";
import type { IsoDate } from "./dates";
import type { Model } from "./network/model";
import { findings, type RuleFinding } from "./report/findings";

/** Orders that are being written and are not yet signed. */
export interface Drafts {
  readonly selected: readonly MedicationRecord[];
  /** The session's other drafts. They count as taken, and what they add alone is not reported again. */
  readonly others: readonly MedicationRecord[];
}

export interface OrderAlert extends RuleFinding {
  /** The ordered ingredients that it concerns. */
  readonly ordered: readonly string[];
}

interface OrderCheck {
  /** Of the chart as it would be with the drafts signed. */
  readonly assessment: Assessment;
  readonly alerts: readonly OrderAlert[];
}

/** What signing the selected drafts would add to the patient's alerts. */
export function checkOrder(chart: Chart, drafts: Drafts, model: Model, date: IsoDate): OrderCheck {
  const current = listMedications(chart.medications, date)
    .filter(mayBeTaking)
    .flatMap(({ records }) => records.filter(({ topical }) => !topical));
  const taken = new Set(ingredientsOf(current));

  function assessWith(orders: readonly MedicationRecord[]): Assessment {
    const started = ingredientsOf(orders.filter(({ topical }) => !topical)).filter(
      (drug) => !taken.has(drug),
    );
    // A drug taken up again is a new order, which its earlier course would hide.
    const kept = chart.medications.filter(
      ({ ingredients }) => ingredients.length === 0 || !ingredients.every((drug) => started.includes(drug)),
    );
    const signed = orders.map((order): MedicationRecord => ({
      ...order,
      status: "active",
      // A renewal or a dose change starts no course.
      start: order.ingredients.some((drug) => started.includes(drug)) ? date : null,
      end: null,
    }));
    return assess({ ...chart, medications: [...signed, ...kept] }, model, date);
  }

  const ordered = ingredientsOf(drafts.selected);
  const others = drafts.others.filter(
    ({ ingredients }) => !ingredients.some((drug) => ordered.includes(drug)),
  );
  const standing = findings(assessWith(others), "alert");
  const after = assessWith([...drafts.selected, ...others]);
  const newDose = ingredientsOf(drafts.selected.filter((draft) => !current.some(hasDoseOf(draft))));

  function concerns(finding: RuleFinding, drug: string): boolean {
    if (!finding.drugs.includes(drug)) return false;
    // An allergy is never old news, and the boxed warning applies again at each change of dose.
    if (finding.rule === "S15") return true;
    if (finding.rule === "S3") return newDose.includes(drug);
    if (finding.rule === "S16" && taken.has(drug)) return false;
    return !standing.some((old) => old.rule === finding.rule && old.drugs.includes(drug));
  }

  const boxedWarning = findings(after, "note").filter(({ rule }) => rule === "S3");
  const alerts = [...findings(after, "alert"), ...boxedWarning].flatMap((finding): OrderAlert[] => {
    const concerned = ordered.filter((drug) => concerns(finding, drug));
    return concerned.length === 0 ? [] : [{ ...finding, level: "alert", ordered: concerned }];
  });
  const drafted = [...ordered, ...ingredientsOf(others)];
  const worded = alerts.map((alert) => asOrdered(alert.rule === "S16" ? asOverlap(alert) : alert, drafted));
  return { assessment: after, alerts: worded };
}

function ingredientsOf(records: readonly MedicationRecord[]): string[] {
  return [...new Set(records.flatMap(({ ingredients }) => ingredients))];
}

/** A dose that the draft does not yet state may be a new one. */
function hasDoseOf({ ingredients, dailyMg }: MedicationRecord): (record: MedicationRecord) => boolean {
  return (record) =>
    dailyMg !== null && record.dailyMg === dailyMg && record.ingredients[0] === ingredients[0];
}

/** The rule's own words would say that the patient already takes the ordered drug. */
function asOverlap(alert: OrderAlert): OrderAlert {
  const besides = alert.drugs.filter((drug) => !alert.ordered.includes(drug));
  const overlap = besides.length > 0 ? `Overlaps with ${besides.join(" and ")}` : "These drugs overlap";
  return { ...alert, message: `${overlap}. Is that intended?` };
}

function asOrdered(alert: OrderAlert, drafted: readonly string[]): OrderAlert {
  const reworded = alert.evidence.split(". ").map((text) => {
    const drug = drafted.find((name) => text === `Takes ${name}`);
    return drug === undefined ? text : `Draft order for ${drug}`;
  });
  return { ...alert, evidence: reworded.join(". ") };
}
