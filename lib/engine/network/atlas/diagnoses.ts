import { range, sum } from "../../math/matrix";
import type { Layout, Widen } from "./layout";
import type { Atlas } from "./schema";
import { type Diagnosis, isSameName } from "./screens";

const MOST_MAPPED = 12;
const MOST_COMBINATIONS = 6;
/** One cell's share would be noise, and would tell of its few people. */
const NEARBY_PEOPLE = 200;
const FEWEST_KNOWN = 20;
const UNKNOWN = "?";

/** Describes one kind of diagnosis, and gives each person's group. */
export function describeDiagnoses(
  diagnoses: readonly Diagnosis[],
  layout: Layout,
  widen: Widen,
): { summary: Atlas["screened"]; groupOf: Int32Array } {
  const counted = diagnoses
    .map((diagnosis) => ({ ...diagnosis, ...countByCell(diagnosis.values, layout) }))
    .filter(({ known }) => sum(known) > 0)
    .sort((a, b) => sum(b.cases) - sum(a.cases));
  if (counted.length === 0) return { summary: { each: [], groups: [] }, groupOf: new Int32Array() };

  const around = surroundings(layout, widen);
  const each = counted.slice(0, MOST_MAPPED).map(({ name, rule, cases, known }) => ({
    name,
    ...(rule !== undefined && { rule }),
    cases: sum(cases),
    known: sum(known),
    nearby: around.map((cells) => {
      const among = sum(cells.map((cell) => known[cell]!));
      return among < FEWEST_KNOWN ? null : Math.round((100 * sum(cells.map((cell) => cases[cell]!))) / among);
    }),
  }));
  const { groups, groupOf } = combine(counted, layout.rows);
  return { summary: { each, groups }, groupOf };
}

function countByCell(values: Float32Array, { rows, cells }: Layout) {
  const cases = cells.map(() => 0);
  const known = cells.map(() => 0);
  cells.forEach((members, cell) => {
    for (let at = 0; at < members.length; at++) {
      const value = values[rows[members[at]!]!]!;
      if (Number.isNaN(value)) continue;
      known[cell]!++;
      cases[cell]! += value;
    }
  });
  return { cases, known };
}

/** For each cell, the cells that count as nearby. They hold no more than a tenth of a small cohort. */
function surroundings({ rows, cells }: Layout, widen: Widen): number[][] {
  const wanted = Math.max(FEWEST_KNOWN, Math.min(NEARBY_PEOPLE, rows.length / 10));
  return range(cells.length).map((cell) => {
    const around: number[] = [];
    let people = 0;
    widen(cell, (other) => {
      around.push(other);
      return (people += cells[other]!.length) < wanted;
    });
    return around;
  });
}

/** Someone has none only when every diagnosis is ruled out. */
function combine(diagnoses: readonly Diagnosis[], rows: readonly number[]) {
  const keys = rows.map((row) => {
    let found = "";
    let isKnown = true;
    for (let at = 0; at < diagnoses.length; at++) {
      const value = diagnoses[at]!.values[row]!;
      if (value === 1) found += `${at} `;
      else if (value !== 0) isKnown = false;
    }
    return found || (isKnown ? "" : UNKNOWN);
  });
  const sizes = new Map<string, number>();
  for (const key of keys) sizes.set(key, (sizes.get(key) ?? 0) + 1);

  const found = [...sizes.keys()].filter((key) => key && key !== UNKNOWN);
  found.sort((a, b) => sizes.get(b)! - sizes.get(a)!);
  const namesOf = (key: string) =>
    key
      .trim()
      .split(" ")
      .map((at) => diagnoses[Number(at)]!.name);
  const groups = [
    { label: "None", kind: "none" as const, keys: [""] },
    ...found
      .slice(0, MOST_COMBINATIONS)
      .map((key) => ({ label: namesOf(key).join(" + "), kind: "some" as const, keys: [key] })),
    { label: "Others", kind: "some" as const, keys: found.slice(MOST_COMBINATIONS) },
    { label: "Not known", kind: "unknown" as const, keys: [UNKNOWN] },
  ]
    .map((group) => ({ ...group, people: sum(group.keys.map((key) => sizes.get(key) ?? 0)) }))
    .filter(({ people }) => people > 0);
  const groupOfKey = new Map(groups.flatMap((group, at) => group.keys.map((key) => [key, at] as const)));
  return {
    groups: groups.map(({ label, kind, people }) => ({ label, kind, people })),
    groupOf: new Int32Array(keys.map((key) => groupOfKey.get(key)!)),
  };
}

export function agreementOf(
  recorded: readonly Diagnosis[],
  screened: readonly Diagnosis[],
  rows: readonly number[],
): Atlas["agreement"] {
  const pairs = screened.flatMap((screen) => {
    const record = recorded.find(({ name }) => isSameName(name, screen.name));
    return record ? [{ screen, record, tally: [0, 0, 0, 0] }] : [];
  });
  let compared = 0;
  let differing = 0;
  for (const row of pairs.length > 0 ? rows : []) {
    let gaps = 0;
    for (const { screen, record, tally } of pairs) {
      const corner = 2 * record.values[row]! + screen.values[row]!;
      if (!Number.isNaN(corner)) tally[corner]!++;
      gaps += Math.abs(record.values[row]! - screen.values[row]!);
    }
    if (!Number.isNaN(gaps)) compared++;
    if (gaps > 0) differing++;
  }
  const each = pairs.map(({ screen: { name }, tally }) => ({
    name,
    neither: tally[0]!,
    screenedOnly: tally[1]!,
    recordedOnly: tally[2]!,
    both: tally[3]!,
  }));
  return { each, compared, differing };
}
