import type { Bin } from "../metrics";
import type { Table } from "../tables";

export interface Plot {
  /** Unique in a card, and safe as a file's name. */
  readonly id: string;
  readonly title: string;
  /** At most two. None where the plot is not estimable. */
  readonly series: readonly { readonly label: string; readonly bins: readonly Bin[] }[];
}

/** A string is a paragraph. All text is plain. */
export type Block =
  string | { readonly table: Table } | { readonly caption: string; readonly plots: readonly Plot[] };

export interface Attribute {
  readonly name: string;
  readonly blocks: readonly Block[];
}

export interface Card {
  readonly title: string;
  readonly summary: readonly Block[];
  readonly sections: readonly { readonly title: string; readonly attributes: readonly Attribute[] }[];
}
