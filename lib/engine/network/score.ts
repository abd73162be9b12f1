import { InputError } from "../input-error";
import type { Cohort, Item } from "./cohort";
import type { Model } from "./model";
import { rankerFor } from "./ranker";
import { isDemographic, totalsOf } from "./variables";

interface RowScore {
  readonly cluster: number;
  readonly community: number;
  /** P(no prescription), then P(class | treated) for each of `DRUG_CLASSES`. */
  readonly shares: readonly number[];
}

/** What `rank` would give each row, without the wording. `null` is a row that it would decline. */
export function* scoreCohort(
  cohort: Cohort,
  model: Model,
): Generator<{ id: string; score: RowScore | null }> {
  const { read, check, network, estimate } = rankerFor(model);
  for (const [row, id] of cohort.ids.entries()) {
    const values = read.ofRow(cohort, row);
    const eligibility = check(values);
    if (eligibility.kind === "eligible") {
      const { cluster, community } = network.place(values, eligibility.basis);
      const shares = estimate(values).map(({ share }, outcome) => (outcome === 0 ? 1 - share : share));
      yield { id, score: { cluster, community, shares } };
    } else yield { id, score: null };
  }
}

/** Printed on an instrument's form, though not summed. */
const UNSCORED: Readonly<Record<string, string>> = { "phq.difficulty": "phq9" };

/** Blanks every answer but age, sex and those of the named instruments and items. */
export function keepOnly(cohort: Cohort, names: readonly string[]): Cohort {
  const instruments = totalsOf(cohort.items).map(({ instrument }) => instrument);
  const isCalled = (item: Item, name: string) =>
    [item.id, item.addsTo, UNSCORED[item.id]].some((own) => own?.toLowerCase() === name.toLowerCase());
  const unknown = names.filter((name) => !cohort.items.some((item) => isCalled(item, name)));
  if (unknown.length > 0) {
    const known = [...instruments, ...cohort.items.map(({ id }) => id)];
    throw new InputError(
      `The model has no instrument or item named ${unknown.join(", ")}. It has ${known.join(", ")}.`,
    );
  }
  const blank = new Float32Array(cohort.ids.length).fill(NaN);
  const isKept = (item: Item) => isDemographic(item) || names.some((name) => isCalled(item, name));
  return {
    ...cohort,
    columns: cohort.columns.map((column, variable) => (isKept(cohort.items[variable]!) ? column : blank)),
    totals: Object.fromEntries(
      Object.entries(cohort.totals).filter(([instrument]) =>
        names.some((name) => name.toLowerCase() === instrument),
      ),
    ),
  };
}
