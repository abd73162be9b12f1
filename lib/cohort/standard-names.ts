import { DRUG_CLASSES, type DrugClass } from "../engine/drugs/classes";
import { INSTRUMENTS } from "../engine/instruments/definitions";
import { columnKey } from "./column-key";

/** Columns that are recognized only together, each with its standard name and its other spellings. */
type Family = readonly { readonly name: string; readonly spellings: readonly string[] }[];

const AGE = ["age (years)", "age (yrs)", "age years", "age yrs", "age in years", "patient age"];

const CLASSES: Readonly<Record<DrugClass, readonly string[]>> = {
  AD: ["antidepressant"],
  AP: ["antipsychotic"],
  MS: ["mood stabilizer", "mood stabiliser"],
  SH: ["sedative-hypnotic", "sedative/hypnotic", "sedative"],
};

const FAMILIES: readonly Family[] = [
  [{ name: "age", spellings: AGE }],
  DRUG_CLASSES.map((name) => ({ name, spellings: CLASSES[name].flatMap((one) => [one, `${one}s`]) })),
  ...(["phq9", "gad7"] as const).map((id) => {
    const short = id.slice(0, -1);
    const stems = [short, `${short} q`, id, `${id} q`, `${id} item`];
    return INSTRUMENTS[id].items.map((item, at) => ({
      name: item.id,
      spellings: stems.map((stem) => `${stem} ${at + 1}`),
    }));
  }),
];

export const OTHER_SPELLINGS = FAMILIES.flat().flatMap(({ spellings }) => spellings);

/**
 * From a header as written to its standard name: `phq1` to `phq9` are the PHQ-9's items. A column that a
 * schema or a model names, among `claimed`, stays as it is, and so does the rest of its family.
 */
export function standardNames(header: readonly string[], claimed: readonly string[]): Map<string, string> {
  const written = new Map(header.map((name) => [columnKey(name), name]));
  const taken = new Set(claimed.map(columnKey));
  return new Map(
    FAMILIES.flatMap((family) => {
      const found = family.flatMap(({ name, spellings }) => {
        const [column] = spellings.flatMap((spelling) => written.get(columnKey(spelling)) ?? []);
        const isFree = column !== undefined && !taken.has(columnKey(column)) && !written.has(columnKey(name));
        return isFree ? [[column, name] as const] : [];
      });
      return found.length === family.length ? found : [];
    }),
  );
}
