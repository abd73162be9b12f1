import fc from "fast-check";
import { expect, test } from "vitest";
import { xptFile } from "../testing/xpt-file";
import { parseXpt } from "./xpt";

test("reads IBM's own example, exact zero, and each kind of missing value", () => {
  const file = xptFile([{ A: 1, B: 1, C: 1, D: 1, E: 1 }]);
  const cells = ["c276a", "00", "2e", "41", "5f"].map((hex) => hex.padEnd(16, "0"));
  file.write(cells.join(""), file.length - 80, "hex");
  expect(parseXpt(file, "t").rows).toEqual([[-118.625, 0, NaN, NaN, NaN]]);
});

test("gives back any rows, and takes no padding for a row", () => {
  const number = fc.oneof(
    fc.constant(NaN),
    fc.integer().map((n) => n / 1000),
  );
  fc.assert(
    fc.property(fc.array(fc.record({ SEQN: fc.nat(), X: number }), { minLength: 1 }), (records) => {
      expect(parseXpt(xptFile(records), "t").rows).toEqual(records.map(Object.values));
    }),
    { seed: 1 },
  );
});

test("refuses a file that stops anywhere but between rows", () => {
  const file = xptFile([1, 2, 3].map((SEQN) => ({ SEQN, RXDDRUG: "SERTRALINE" })));
  const rowsStart = file.length - 240;
  for (let length = 80; length < file.length; length++) {
    if (length !== rowsStart) expect(() => parseXpt(file.subarray(0, length), "t")).toThrow("cut short");
  }
});
