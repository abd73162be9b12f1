import { INSTRUMENTS } from "../instruments/definitions";
import type { Cohort, Item } from "../network/cohort";
import { keepOnly } from "../network/score";
import { isDemographic, totalsOf } from "../network/variables";

export interface AnswerSet {
  readonly label: string;
  /** The set's items that anyone in the cohort answered. */
  readonly items: readonly string[];
  /** Blanks the answers outside the set. */
  restrict(cohort: Cohort): Cohort;
}

const ALL = "all";

export function isUseOfCare({ category }: Item): boolean {
  return category.toLowerCase() === "use of care";
}

/**
 * Each requested list of instruments and items, followed by the same without its questions on use of care.
 * With no request: the PHQ-9 alone, which is what most charts hold, and all answers.
 */
export function answerSetsOf(cohort: Cohort, requested: readonly (readonly string[])[]): AnswerSet[] {
  const hasPhq9 = totalsOf(cohort.items).some(({ instrument }) => instrument === "phq9");
  const lists = requested.length > 0 ? requested : [...(hasPhq9 ? [["phq9"]] : []), [ALL]];

  const sets = lists.flatMap((names): AnswerSet[] => {
    const isAll = names.some((name) => name.toLowerCase() === ALL);
    const restrict = (whole: Cohort) => (isAll ? whole : keepOnly(whole, names));
    const kept = answeredItems(restrict(cohort));
    const label = isAll ? `All ${kept.length} items` : labelOf(names, kept);
    const set = { label, items: kept.map(({ id }) => id), restrict };
    if (!kept.some(isUseOfCare)) return [set];
    return [
      set,
      {
        label: `${label}, without use of care`,
        items: kept.filter((item) => !isUseOfCare(item)).map(({ id }) => id),
        restrict: (whole) => withoutCare(restrict(whole)),
      },
    ];
  });
  return sets.filter(
    ({ items }, i) => sets.findIndex((other) => String(other.items) === String(items)) === i,
  );
}

function answeredItems({ items, columns }: Cohort): Item[] {
  return items.filter((_, variable) => columns[variable]!.some(Number.isFinite));
}

function labelOf(names: readonly string[], items: readonly Item[]): string {
  const asked = names.map(
    (name) => Object.values(INSTRUMENTS).find(({ id }) => id === name.toLowerCase())?.name,
  );
  if (asked.includes(undefined)) return `${items.length} items`;
  return `${asked.join(" and ")}${items.every(isDemographic) ? " total" : ""}`;
}

function withoutCare(cohort: Cohort): Cohort {
  const columns = cohort.columns.map((column, variable) =>
    isUseOfCare(cohort.items[variable]!) ? column.map(() => NaN) : column,
  );
  return { ...cohort, columns };
}
