import { z } from "zod";
import { DRUG_CLASSES } from "../../drugs/classes";

/** The ways of sorting people, each of which puts a person in exactly one group. */
export const GROUPINGS = ["clusters", "communities", "recorded", "screened"] as const;
export type Grouping = (typeof GROUPINGS)[number];

const whole = z.int().nonnegative();
const perClass = z.array(whole).length(DRUG_CLASSES.length);
/** People with no class, one class, and so on. */
const byNumberOfClasses = z.array(whole).length(DRUG_CLASSES.length + 1);

const diagnosis = z.object({
  name: z.string(),
  /** How a score gives it. A recorded diagnosis has none. */
  rule: z.string().optional(),
  cases: whole,
  known: whole,
  /** For each cell, the percentage who have it among the people nearby. `null` where too few are known. */
  nearby: z.array(z.int().min(0).max(100).nullable()),
});

const diagnoses = z.object({
  each: z.array(diagnosis),
  /** Combinations of diagnoses, which leave nobody out and count nobody twice. */
  groups: z.array(z.object({ label: z.string(), kind: z.enum(["none", "some", "unknown"]), people: whole })),
});

/** The aggregates that only the explorer reads. */
export const atlasSchema = z.object({
  recorded: diagnoses.extend({ meaning: z.string() }),
  screened: diagnoses,
  /** Two groupings at a time: a table of all four would single people out. */
  overlaps: z.array(
    z.object({ rows: z.enum(GROUPINGS), columns: z.enum(GROUPINGS), people: z.array(z.array(whole)) }),
  ),
  /** Among people known in both ways, for each diagnosis of both kinds, and then for all of them at once. */
  agreement: z.object({
    each: z.array(
      z.object({ name: z.string(), both: whole, recordedOnly: whole, screenedOnly: whole, neither: whole }),
    ),
    compared: whole,
    differing: whole,
  }),
  /** The commonest of each class. `null` when the cohort names no drugs. */
  drugs: z
    .array(z.array(z.object({ name: z.string(), people: whole })))
    .length(DRUG_CLASSES.length)
    .nullable(),
  /** Among the treated. */
  classesTaken: byNumberOfClasses,
  classesRecommended: byNumberOfClasses,
  /** For each group, the treated people to whom the network method recommends each class. */
  recommended: z.object({ clusters: z.array(perClass), communities: z.array(perClass) }),
});

export type Atlas = z.infer<typeof atlasSchema>;

type Sized = Readonly<Record<"cells" | "clusters" | "communities", readonly unknown[]>>;

/** Whether the atlas has one entry for each cell and group of this network. */
export function fitsNetwork(atlas: Atlas, { cells, clusters, communities }: Sized): boolean {
  const groups = { clusters, communities, recorded: atlas.recorded.groups, screened: atlas.screened.groups };
  return (
    atlas.recommended.clusters.length === clusters.length &&
    atlas.recommended.communities.length === communities.length &&
    [...atlas.recorded.each, ...atlas.screened.each].every(({ nearby }) => nearby.length === cells.length) &&
    atlas.overlaps.every(
      ({ rows, columns, people }) =>
        people.length === groups[rows].length && people.every((row) => row.length === groups[columns].length),
    )
  );
}
