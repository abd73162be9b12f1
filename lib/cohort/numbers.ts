import { InputError } from "../engine/input-error";

const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
/** Thousands that can't be decimals: they are set off by a space, or a different mark follows. */
const GROUPED =
  /^[+-]?\d{1,3}(?:( )\d{3}(?: \d{3})*(?:[.,]\d+)?|(,)\d{3}(?:,\d{3})*\.\d+|(\.)\d{3}(?:\.\d{3})*,\d+)$/;

function plain(text: string): string {
  const ascii = text.normalize("NFKC").replace("−", "-");
  const separator = GROUPED.exec(ascii)?.slice(1).join("");
  return separator ? ascii.replaceAll(separator, "") : ascii;
}

/** Reads the numbers of one table, whose decimal mark is a point or a comma. */
export class NumberReader {
  private readonly point = { isDecimal: false, doubt: "" };
  private readonly comma = { isDecimal: false, doubt: "" };

  constructor(private readonly path: string) {}

  /** NaN when the text is no number, or too large for a column. */
  read(cell: string, column: string, row: number): number {
    const isPlain = DECIMAL.test(cell);
    const text = isPlain ? cell : plain(cell);
    if (!isPlain && !DECIMAL.test(text)) return NaN;
    const mark = text.includes(",") ? this.comma : text.includes(".") ? this.point : null;
    if (mark && !mark.isDecimal) {
      if (MAYBE_THOUSANDS.test(cell)) mark.doubt ||= `row ${row}, column "${column}": "${text}"`;
      else mark.isDecimal = true;
    }
    const value = Number(mark === this.comma ? text.replace(",", ".") : text);
    return Number.isFinite(Math.fround(value)) ? value : NaN;
  }

  /** `1,234` is read as a decimal, which only the rest of the table can confirm. */
  checkMarks(): void {
    const { point, comma } = this;
    const doubt = (!comma.isDecimal && comma.doubt) || (comma.isDecimal && !point.isDecimal && point.doubt);
    if (doubt) {
      throw new InputError(
        `${this.path}, ${doubt} could be a decimal or thousands. ` +
          "Save numbers with a decimal point and no thousands separator.",
      );
    }
  }
}
