import { expect, test } from "vitest";
import { People } from "./people";
import { reasonsOf } from "./reasons";

const UNKNOWN = [NaN, NaN, NaN, NaN, NaN];

test.each([
  [
    "any of three reasons",
    "H",
    [
      [1, "I10", "F32.9", ""],
      [1, "G47.0", "", ""],
    ],
    [1, 0, 1, 0, 0],
  ],
  ["sleep apnea, which is not insomnia", "I", [[1, "G47.30", "", ""]], [0, 0, 0, 0, 0]],
  [
    "a drug with no known reason",
    "I",
    [
      [1, "F31.9", "", ""],
      [1, "99999", "", ""],
    ],
    [NaN, NaN, NaN, 1, NaN],
  ],
  ["no prescription", "I", [[2, "", "", ""]], UNKNOWN],
  ["a cycle that did not ask", "G", [[1, "", "", ""]], UNKNOWN],
])("reads %s", (_, cycle, rows, expected) => {
  const header = ["SEQN", "RXDUSE", "RXDRSC1", "RXDRSC2", "RXDRSC3"];
  const medicines = new People("RXQ_RX", { header, rows: rows.map((row) => [7, ...row]) }, []);
  expect(reasonsOf(medicines, 7, cycle)).toEqual(expected);
});
