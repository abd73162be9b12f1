import type { Sitting } from "../../../engine/chart";
import { INSTRUMENTS, SELF_HARM_PRESENT } from "../../../engine/instruments/definitions";
import type { Instrument, InstrumentId, Item } from "../../../engine/instruments/instrument";

export interface Edition {
  readonly instrument: InstrumentId;
  readonly form: Sitting["form"];
}

/** What a question in a record turned out to be. An item's `instrument` is its long form. */
export type Target = Edition & {
  /** A site's own answer codes and their scores. */
  readonly answers?: Readonly<Record<string, number>> | undefined;
} & (
    | { readonly kind: "item"; readonly item: Item }
    /** The MDS form asks whether a symptom is present, then how often. */
    | { readonly kind: "presence"; readonly item: Item }
    /** Also a panel, which some charts give the total as its value. */
    | { readonly kind: "total" }
  );

/** A short form and its long form are one family, named for the long one. */
export function familyOf(instrument: InstrumentId): Instrument {
  return INSTRUMENTS[INSTRUMENTS[instrument].shortFormOf ?? instrument];
}

export function totalKey(instrument: InstrumentId): string {
  return `${instrument}.total`;
}

const names = new Map<string, Target>();
const codes = new Map<string, Target>();

for (const { id, items, unscored, panelLoinc, totalLoinc, shortFormOf } of Object.values(INSTRUMENTS)) {
  const total: Target = { kind: "total", instrument: id, form: "standard" };
  names.set(totalKey(id), total);
  for (const code of [...panelLoinc, ...totalLoinc]) codes.set(code, total);
  if (shortFormOf !== undefined) continue;
  for (const item of [...items, ...unscored]) {
    const target: Target = { kind: "item", item, instrument: id, form: "standard" };
    names.set(item.id, target);
    for (const code of item.loinc) codes.set(code, target);
  }
}

const MDS: Edition = { instrument: "phq9", form: "mds" };
const MDS_TOTAL: Target = { kind: "total", ...MDS };

/** The presence and frequency codes of items 1 to 9. */
const MDS_CODES = [
  ["54636-6", "54637-4"],
  ["54638-2", "54639-0"],
  ["54640-8", "54641-6"],
  ["54642-4", "54643-2"],
  ["54644-0", "54645-7"],
  ["54646-5", "54647-3"],
  ["54648-1", "54649-9"],
  ["54650-7", "54651-5"],
  [...SELF_HARM_PRESENT.loinc, "54653-1"],
];

/** The form's own item numbers: D0200 and D0300 became D0150 and D0160 in later editions. */
const mdsNumbers = new Map<string, Target>().set("D0300", MDS_TOTAL).set("D0160", MDS_TOTAL);

INSTRUMENTS.phq9.items.forEach((item, index) => {
  MDS_CODES[index]?.forEach((code, column) => {
    const target: Target = { kind: column === 0 ? "presence" : "item", item, ...MDS };
    codes.set(code, target);
    const suffix = `${"ABCDEFGHI".charAt(index)}${column + 1}`;
    mdsNumbers.set(`D0200${suffix}`, target).set(`D0150${suffix}`, target);
  });
});
for (const code of ["54635-8", "54654-9"]) codes.set(code, MDS_TOTAL);
for (const code of ["89206-7", "89204-2"])
  codes.set(code, { kind: "total", instrument: "phq9", form: "teen" });

/** By item id, or by `totalKey`. */
export const TARGETS: ReadonlyMap<string, Target> = names;
export const TARGET_BY_LOINC: ReadonlyMap<string, Target> = codes;
export const TARGET_BY_MDS_NUMBER: ReadonlyMap<string, Target> = mdsNumbers;
