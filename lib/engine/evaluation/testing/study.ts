import { simulate, trained } from "../../network/testing/simulate";

function cohortOf(people, seed) {
  const { cohort } = simulate(people, { seed });
  return {
    ...cohort,
    ids: cohort.ids.map((id) => `${seed}-${id}`),
    items: cohort.items.map((item) => (item.id === "visits" ? { ...item, category: "Use of care" } : item)),
    race: cohort.ids.map((_, row) =>
      row < 5 ? "<b>Rare</b> | [x](y)" : ["Blue", "Blue", "Green", null][row % 4],
    ),
  };
}

/** A simulated training cohort, its model, and other people to test it on. */
export const training = cohortOf(1200, 1);
export const model = trained(training);
export const cohort = cohortOf(900, 2);
export const OPTIONS = { source: "a simulation", public: false, external: false, weight: null };
