import { InputError } from "../../input-error";
import { indexOfLeast } from "../../math/matrix";
import type { Item } from "../cohort";
import type { Group } from "../model";
import { type Marker, midSentence } from "./marker";

/** What a label is written from. */
export interface Portrait {
  /** The group's distance from the cohort's mean: `lift` in standard deviations, `rise` as a share of the scale. */
  readonly markers: readonly (Marker & {
    readonly item: Item;
    readonly lift: number;
    readonly rise: number;
  })[];
  readonly burden: number;
  readonly age: Means | null;
  /** The share who are female. */
  readonly sex: Means | null;
}

interface Means {
  readonly group: number;
  readonly cohort: number;
}

const FEW = "Few symptoms";
/** The least lift that a label names. */
const NOTABLE = 0.4;
/** The lift under which an item only tints a group that is otherwise well. */
const SLIGHT = 1;
/** One item stands for a group when its lift is this many times any other's. */
const DOMINANT = 1.5;
/** The number of notable items that makes a group broad. */
const BROAD = 5;
/** The burden from which a group is high on nearly everything, and two items would undersell it. */
const WIDESPREAD = 1.5;
const AGE_GAP_YEARS = 8;
/** For built-in items whose own label cannot stand in a list of nouns. */
const AS_NOUN: Readonly<Record<string, string>> = { "phq.psychomotor": "psychomotor change" };

/** Each group gets its shortest wording that no other group could be given. */
export function distinctLabels(portraits: readonly Portrait[]): string[] {
  const choices = portraits.map(wordings);
  const mildest = indexOfLeast(portraits.map(({ burden }) => burden));
  if (choices[mildest]![0] === FEW) choices[mildest]!.push("Fewest symptoms");
  // "Fatigue and low mood" is not told apart from "Low mood and fatigue".
  const gist = (label: string) => label.toLowerCase().split(/,? /).sort().join();
  const isOwn = (label: string, id: number) =>
    choices.every((other, otherId) => otherId === id || !other.map(gist).includes(gist(label)));
  const labels = choices.map((own, id) => own.find((label) => isOwn(label, id)) ?? own[0]!);
  return labels.map((label, id) => {
    const same = (count: number) => labels.slice(0, count).filter((other) => other === label).length;
    return same(labels.length) > 1 ? `${label} (${same(id + 1)})` : label;
  });
}

/** From the shortest wording to the most particular. */
function wordings({ markers, burden, age, sex }: Portrait): string[] {
  const notable = markers.filter((marker) => marker.lift >= NOTABLE && nameOf(marker).length > 0);
  const dominant = notable.find((one) =>
    notable.every((other) => other === one || one.lift >= DOMINANT * other.lift),
  );
  // Lift alone would name every severe group after its rarest symptom.
  const ordered = notable.toSorted(
    (a, b) => Number(b === dominant) - Number(a === dominant) || b.rise - a.rise,
  );
  const names = [...new Set(ordered.flatMap(nameOf))];
  const isBroad = names.length >= BROAD;
  const lead = (count: number) => {
    if (names.length === 0) return burden < 0 ? FEW : "Mixed symptoms";
    const listed = (length: number) => new Intl.ListFormat("en-US").format(names.slice(0, length));
    if (burden < 0 && notable.every(({ lift }) => lift < SLIGHT)) return `${FEW}, mostly ${listed(count)}`;
    if (isBroad && burden >= WIDESPREAD)
      return `Many symptoms, notably ${listed(dominant ? count - 1 : count)}`;
    if (isBroad && !dominant) return `Several symptoms, notably ${listed(count)}`;
    return listed(count).replace(/^./u, (initial) => initial.toUpperCase());
  };
  const years = age ? age.group - age.cohort : 0;
  const ageWord = Math.abs(years) < AGE_GAP_YEARS ? [] : [years > 0 ? "older" : "younger"];
  const isMixed = !sex || Math.abs(sex.group - 0.5) < 0.35 || Math.abs(sex.group - sex.cohort) < 0.1;
  const sexWord = isMixed ? [] : [sex.group > 0.5 ? "women" : "men"];
  const qualified = (words: string[]) => (words.length > 0 ? [`${lead(2)}, ${words.join(" ")}`] : []);
  return [
    lead(2),
    ...qualified(ageWord),
    ...qualified(sexWord),
    ...qualified([...ageWord, ...sexWord]),
    lead(3),
  ];
}

/** A label names what people have, not what they lack. */
function nameOf({ item, raised, typical }: Portrait["markers"][number]): string[] {
  const name = AS_NOUN[item.id] ?? midSentence(item.label).replace(/, ever$/, " (ever)");
  if (item.type === "ordinal") return raised ? [name] : [];
  if (item.type === "nominal") return raised ? [`${name} (${midSentence(typical)})`] : [];
  return [`${raised ? "high" : "low"} ${name}`];
}

/** Applies a site's own labels, given by generated label. */
export function relabeled(clusters: readonly Group[], own: Readonly<Record<string, string>>): Group[] {
  const replacements = new Map(Object.entries(own));
  const generated = clusters.map(({ label }) => label);
  const unknown = [...replacements.keys()].find((label) => !generated.includes(label));
  if (unknown !== undefined) {
    const labels = generated.map((label) => `"${label}"`).join(", ");
    throw new InputError(`clusterLabels names "${unknown}", which no cluster is called. They are ${labels}.`);
  }
  const labels = generated.map((label) => replacements.get(label) ?? label);
  const repeated = labels.find((label, id) => labels.indexOf(label) !== id);
  if (repeated !== undefined)
    throw new InputError(`clusterLabels calls two clusters "${repeated}". Rename one.`);
  return clusters.map((cluster, id) => ({ ...cluster, label: labels[id]! }));
}
