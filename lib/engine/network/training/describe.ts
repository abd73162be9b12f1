import { lassoLogistic } from "../../math/lasso";
import { type Matrix, range, sum } from "../../math/matrix";
import { sample } from "../../math/random";
import type { Group, PlainFeature } from "../model";
import { isSymptom } from "../variables";
import { boundsOf } from "./features";
import { distinctLabels, type Portrait } from "./labels";
import { markerOf } from "./marker";
import { type People, rounded } from "./people";

/** The paper's threshold, on standardized inputs. */
const KEY_BETA = 0.2;
const MOST_KEY_ITEMS = 10;
/** Bounds the lasso's work: rows times columns. */
const LASSO_CELLS = 600_000;
const ENOUGH_ROWS = 4000;
const LASSO_PENALTY = 0.02;

interface Members {
  readonly members: readonly number[];
  readonly center: number[];
}

/** Explains groups of people, clusters and communities alike: key items, category scores and a label. */
export function describer(people: People, features: readonly PlainFeature[], matrix: Matrix) {
  const { items } = people;
  const variableOf = (j: number) => features[j]!.variable;
  // Totals are left out: one would take the lasso's weight from all of its items.
  const answers = range(features.length).filter((j) => variableOf(j) < items.length);
  const symptoms = answers.filter((j) => isSymptom(items[variableOf(j)]!));
  const graded = symptoms.filter((j) => features[j]!.kind === "ramp");
  const bounds = new Map(graded.map((j) => [j, boundsOf(people, variableOf(j))]));

  const rows = sample(range(matrix.rows), Math.max(ENOUGH_ROWS, Math.floor(LASSO_CELLS / matrix.width)));
  const weighted = range(matrix.width).map((j) =>
    Float32Array.from(rows, (row) => matrix.data[row * matrix.width + j]!),
  );
  const spreads = weighted.map((column) =>
    Math.sqrt(sum(column.map((value) => value * value)) / rows.length),
  );
  const columns = weighted.map((column, j) => column.map((value) => value / (spreads[j]! || 1)));

  const usual = (center: readonly number[], j: number) => features[j]!.mean + center[j]! * features[j]!.scale;

  function categoryScores(center: readonly number[]): Group["categoryScores"] {
    const categoryOf = (j: number) => items[variableOf(j)]!.category;
    return [...new Set(graded.map(categoryOf))].map((category) => {
      const scores = graded
        .filter((j) => categoryOf(j) === category)
        .map((j) => {
          const { low, high } = bounds.get(j)!;
          return high > low ? Math.min(1, Math.max(0, (usual(center, j) - low) / (high - low))) : 0;
        });
      return { category, score: rounded(sum(scores) / scores.length, 3) };
    });
  }

  function portray({ members, center }: Members) {
    const inside = new Set(members);
    const targets = rows.map((row) => Number(inside.has(row)));
    const share = members.length / matrix.rows;
    // Scaled to the group's size, so that a small group can have key items too, and above the noise of few rows.
    const penalty = Math.sqrt(share * (1 - share)) * Math.max(LASSO_PENALTY, 1 / Math.sqrt(rows.length));
    const own = sample(members, ENOUGH_ROWS);
    const markers = symptoms.flatMap((j) => {
      const marker = markerOf(people, features[j]!, center[j]!, own, rows);
      if (!marker) return [];
      const { low, high } = bounds.get(j) ?? { low: 0, high: 1 };
      const distance = Math.abs(center[j]!);
      return {
        ...marker,
        item: items[marker.variable]!,
        feature: j,
        // Both keep the item's weight, so that a label leans on the items that place a patient.
        lift: distance,
        rise: (distance * features[j]!.scale * spreads[j]!) / (high - low),
      };
    });
    const mean = (id: string) => {
      const j = answers.find((each) => items[variableOf(each)]!.id === id);
      return j === undefined ? null : { group: usual(center, j), cohort: features[j]!.mean };
    };
    const portrait: Portrait = { markers, burden: burden(center), age: mean("age"), sex: mean("sex") };
    const strongAmong = (inputs: readonly number[]) => {
      const betas = lassoLogistic(
        inputs.map((j) => columns[j]!),
        targets,
        penalty,
      );
      return markers
        .map((marker) => ({
          ...marker,
          beta: (betas[inputs.indexOf(marker.feature)] ?? 0) * (marker.raised ? 1 : -1),
        }))
        .filter(({ beta }) => beta > KEY_BETA);
    };
    const strong = strongAmong(answers);
    const present = strong.filter(({ raised }) => raised);
    // Where one item nearly defines a group, the lasso needs no other. A fit without it finds the rest.
    if (present.length === 1 && portrait.burden > 0) {
      const others = answers.filter((j) => variableOf(j) !== present[0]!.variable);
      present.push(...strongAmong(others).filter(({ raised }) => raised));
    }
    // What a group lacks is listed only when it has nothing: "no thoughts of self-harm" must not reassure.
    const keyItems = (present.length > 0 || portrait.burden > 0 ? present : strong)
      .sort((a, b) => b.beta - a.beta)
      .filter((marker, i, all) => all.findIndex(({ variable }) => variable === marker.variable) === i)
      .slice(0, MOST_KEY_ITEMS)
      .map(({ variable, low, high, typical, beta }) => ({
        variable,
        low,
        high,
        typical,
        beta: rounded(beta, 2),
      }));
    return { portrait, keyItems };
  }

  /** A center's mean height above the cohort, in standard deviations, on items where more is worse. */
  function burden(center: readonly number[]): number {
    const ordinal = graded.filter((j) => items[variableOf(j)]!.type === "ordinal");
    return (
      sum(ordinal.map((j) => center[j]! * spreads[j]!)) / (sum(ordinal.map((j) => spreads[j]! ** 2)) || 1)
    );
  }

  return {
    burden,
    groups(groups: readonly Members[]): Group[] {
      const described = groups.map(portray);
      const labels = distinctLabels(described.map(({ portrait }) => portrait));
      return groups.map(({ members, center }, id) => ({
        label: labels[id]!,
        people: members.length,
        counts: people.countsOf(members),
        center,
        keyItems: described[id]!.keyItems,
        categoryScores: categoryScores(center),
      }));
    },
  };
}
