import { InputError } from "../../engine/input-error";
import type { Table } from "./table";

// SAS transport, version 5: records of 80 bytes, holding headers, a descriptor a variable, then packed rows.
const RECORD = 80;
const MEMBER_HEADER = 3 * RECORD;
const VARIABLES_HEADER = 7 * RECORD;
const DESCRIPTORS = 8 * RECORD;

const headerOf = (kind: string) => `HEADER RECORD*******${kind.padEnd(8)}HEADER RECORD!!!!!!!`;

/** Reads a transport file of one data set. `name` is for messages. */
export function parseXpt(bytes: Buffer, name: string): Table {
  const text = (from: number, length: number) => bytes.toString("latin1", from, from + length);
  const hasHeader = (kind: string, at: number) => text(at, RECORD).startsWith(headerOf(kind));
  const damaged = () => new InputError(`${name} is cut short or damaged. Download it again.`);

  if (!hasHeader("LIBRARY", 0)) {
    const found = /^\W*<(!doctype|html|head|\?xml)/i.test(text(0, RECORD)) ? "a web page, " : "";
    throw new InputError(`${name} is ${found}not a SAS transport (XPT) file. Check where it came from.`);
  }
  const descriptorSize = Number(text(MEMBER_HEADER + 74, 4));
  const count = Number(text(VARIABLES_HEADER + 54, 4));
  const rowsHeader = DESCRIPTORS + Math.ceil((count * descriptorSize) / RECORD) * RECORD;
  if (bytes.length % RECORD !== 0 || ![136, 140].includes(descriptorSize) || !hasHeader("OBS", rowsHeader)) {
    throw damaged();
  }

  const variables = Array.from({ length: count }, (_, index) => {
    const at = DESCRIPTORS + index * descriptorSize;
    return {
      numeric: bytes.readUInt16BE(at) === 1,
      length: bytes.readUInt16BE(at + 4),
      name: text(at + 8, 8).trim(),
      offset: bytes.readUInt32BE(at + 84),
    };
  });
  const width = variables.reduce((sum, { length }) => sum + length, 0);
  if (width === 0 || variables.some(({ offset, length }) => offset + length > width)) throw damaged();

  // The file states no row count. Blanks fill its last record, and can be longer than a row.
  const isPadding = (at: number) => bytes.length - at < RECORD && /^ *$/.test(text(at, RECORD));
  const rows = [];
  for (let at = rowsHeader + RECORD; !isPadding(at); at += width) {
    if (at + width > bytes.length) throw damaged();
    rows.push(
      variables.map(({ numeric, offset, length }) =>
        numeric ? ibmFloat(bytes, at + offset, length) : text(at + offset, length).trim(),
      ),
    );
  }
  return { header: variables.map((variable) => variable.name), rows };
}

/** A sign bit, a power of 16 biased by 64, and a fraction. */
function ibmFloat(bytes: Buffer, at: number, length: number): number {
  const first = bytes.readUInt8(at);
  let fraction = 0;
  for (let index = length - 1; index > 0; index--) fraction = (fraction + bytes.readUInt8(at + index)) / 256;
  // SAS marks its missing values (., ._ and .A to .Z) with that character and no fraction.
  if (fraction === 0) return first % 128 === 0 ? 0 : NaN;
  const value = (first < 128 ? fraction : -fraction) * 16 ** ((first % 128) - 64);
  // Base 16 leaves noise past the 15th digit, where CDC's value was a short decimal.
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}
